-- The key of an option, as a list of names such as { "clips", "walk", "fps" }: how it is read from
-- text, and how it leads into a table of options.
local keys = {}

---@alias rigmill.Key string[]

local split_within

---A name of the user's choice may hold dots, so it ends where the rest makes sense.
---@param each rigmill.Option
---@param text string
---@return rigmill.Key?
local function split_named(each, text)
  for dot in text:gmatch "()%." do
    local rest = split_within(each, text:sub(dot + 1))
    if rest then
      return { text:sub(1, dot - 1), unpack(rest) }
    end
  end
  return not each.fields and { text } or nil
end

---@param option? rigmill.Option
---@param text string
---@return rigmill.Key? none if the option has no such key
function split_within(option, text)
  if option and option.each then
    return split_named(option.each, text)
  end
  local fields = option and option.fields or {}
  if fields[text] then
    return { text }
  end
  local head, tail = text:match "^([^.]+)%.(.+)$"
  local rest = head and split_within(fields[head], tail)
  return rest and { head, unpack(rest) }
end

---@param schema rigmill.Schema
---@param text string such as "clips.walk.01.fps"
---@return rigmill.Key key, boolean is_known
function keys.split(schema, text)
  local key = split_within({ fields = schema }, text)
  if key then
    return key, true
  end
  key = {}
  for name in (text .. "."):gmatch "([^.]*)%." do
    table.insert(key, name)
  end
  return key, false
end

---Splits KEY=VALUE. Both may hold "=", so it is split after the first key that is known.
---@param schema rigmill.Schema
---@param text string
---@return rigmill.Key key, string value, string? sign the "+" or "-" of `+=` or `-=`
function keys.assignment(schema, text)
  local first
  for equals in text:gmatch "()=" do
    local left, sign = text:sub(1, equals - 1), nil
    local key, is_known = keys.split(schema, left)
    if not is_known and left:find "[+-]$" then
      sign = left:sub(-1)
      key, is_known = keys.split(schema, left:sub(1, -2))
    end
    first = first or { key, text:sub(equals + 1), sign }
    if is_known then
      return key, text:sub(equals + 1), sign
    end
  end
  return first[1], first[2], first[3]
end

---@param option? rigmill.Option
---@param name any
---@return rigmill.Option?
function keys.inner(option, name)
  return option and (option.each or option.fields and option.fields[name])
end

---@param schema rigmill.Schema
---@param key rigmill.Key
---@return rigmill.Option?
function keys.option(schema, key)
  ---@type rigmill.Option?
  local option = { fields = schema }
  for _, name in ipairs(key) do
    option = keys.inner(option, name)
  end
  return option
end

---Whether a part of the key is of the user's choice, such as a clip's name.
---@param schema rigmill.Schema
---@param key rigmill.Key
---@return boolean
function keys.has_name(schema, key)
  for length = 1, #key - 1 do
    if (keys.option(schema, { unpack(key, 1, length) }) or {}).each then
      return true
    end
  end
  return false
end

---Whether a value holds others by name. An empty table counts, and a list does not.
---@param value any
---@return boolean
function keys.is_holder(value)
  return type(value) == "table" and #value == 0
end

---Follows a key as far as it leads. JSON spells a frame's number as text, and Lua as a number.
---@param values table
---@param key rigmill.Key
---@return any value, integer depth how many of its names led there
function keys.follow(values, key)
  ---@type any
  local value = values
  for depth, name in ipairs(key) do
    local number = tonumber(name)
    if type(value) ~= "table" then
      return value, depth - 1
    elseif rawget(value, name) == nil and number then
      value = rawget(value, number)
    else
      value = rawget(value, name)
    end
  end
  return value, #key
end

---@param values table
---@param key rigmill.Key
---@return any
function keys.get(values, key)
  local value, depth = keys.follow(values, key)
  if depth == #key then
    return value
  end
end

---A copy that has this value at the key. Nil removes it, with each table that is then empty.
---@param values table
---@param key rigmill.Key
---@param value any
---@return table
function keys.with(values, key, value)
  local copy, name = {}, key[1]
  for own, item in pairs(values) do
    copy[own] = item
  end
  if #key == 1 then
    copy[name] = value
  elseif keys.is_holder(copy[name]) or value ~= nil then
    local holder = keys.is_holder(copy[name]) and copy[name] or {}
    holder = keys.with(holder, { unpack(key, 2) }, value)
    copy[name] = next(holder) ~= nil and holder or nil
  end
  return copy
end

---The keys of all that a table sets. A list is one value.
---@param values table
---@return rigmill.Key[]
function keys.all(values)
  local all = {}
  for name, value in pairs(values) do
    local is_branch = keys.is_holder(value) and next(value) ~= nil
    for _, rest in ipairs(is_branch and keys.all(value) or { {} }) do
      table.insert(all, { name, unpack(rest) })
    end
  end
  return all
end

return keys
