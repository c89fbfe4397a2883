-- What `--set KEY=VALUE` gave. Dots in a key nest, and commas in a value make a list.
local assignments = {}

---For each table made here, the text as typed, by key: "007" may be meant as a name.
local typed = setmetatable({}, { __mode = "k" })

---@param text string
---@return string|number|boolean
function assignments.scalar(text)
  if text == "true" or text == "false" then
    return text == "true"
  end
  return text:find "^[-+]?%.?%d" and not text:find "[xX]" and tonumber(text) or text
end

---@param text string
---@return any[]
function assignments.split(text)
  local items = {}
  for item in text:gmatch "[^,]+" do
    items[#items + 1] = item:match "^%s*(.-)%s*$"
  end
  return items
end

---What text means where no option says what it takes.
---@param text string
---@return any
function assignments.convert(text)
  if text ~= "" and not text:find "," then
    return assignments.scalar(text)
  end
  local items = assignments.split(text)
  for index, item in ipairs(items) do
    items[index] = assignments.scalar(item)
  end
  return items
end

---@param options table
---@param key any
---@return string?
function assignments.typed(options, key)
  return typed[options] and typed[options][key]
end

local function assign(options, key, text)
  local head, rest = key:match "^([^.]+)%.(.+)$"
  typed[options] = typed[options] or {}
  if not head then
    options[key], typed[options][key] = assignments.convert(text), text
    return
  end
  if type(options[head]) ~= "table" or typed[options][head] then
    options[head], typed[options][head] = {}, nil
  end
  assign(options[head], rest, text)
end

---A target may be named like an option, such as "atlas". Then `atlas.size` is still that option.
---@param key string
---@param schema? rigmill.Schema
---@return boolean
local function is_field(key, schema)
  local head, field = key:match "^([^.]+)%.([^.=]+)"
  local option = schema and schema[head]
  return option ~= nil and option.fields ~= nil and option.fields[field] ~= nil
end

---The target that a key begins with, if any.
---@param key string
---@param targets string[]
---@param schema? rigmill.Schema the options that are known
---@return string?
function assignments.owner(key, targets, schema)
  local owner
  for _, name in ipairs(targets) do
    owner = key:sub(1, #name + 1) == name .. "." and name or owner
  end
  return not is_field(key, schema) and owner or nil
end

---The options of one target: `TARGET.key` counts for that target alone, and wins over `key`.
---@param list string[] as KEY=VALUE
---@param target? string
---@param targets? string[] all of them
---@param schema? rigmill.Schema the options that are known
---@return table
function assignments.parse(list, target, targets, schema)
  local options, own = {}, {}
  for _, assignment in ipairs(list) do
    local key, text = assignment:match "^(.-)=(.*)$"
    local owner = assignments.owner(key, targets or {}, schema)
    if not owner then
      assign(options, key, text)
    elseif owner == target then
      table.insert(own, { key:sub(#owner + 2), text })
    end
  end
  for _, pair in ipairs(own) do
    assign(options, pair[1], pair[2])
  end
  return options
end

return assignments
