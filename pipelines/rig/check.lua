-- Checks the tables of a rig file. Every mistake names its file and line.
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local check = {}

local NUMBER_LIMIT = 1e6

---Ends the step over the field `key` of `subject`, or with no key over the whole table.
---@param subject table
---@param key any
---@param format string
---@return any never
function check.mistake(subject, key, format, ...)
  local site = source.site(subject, key)
  return rm.fail { code = "rig", file = site.file, line = site.line, message = format:format(...) }
end

---Like `mistake`, but the build goes on.
---@param finding rigmill.Finding
---@param subject table
---@param key? any
function check.warn(finding, subject, key)
  local site = source.site(subject, key)
  finding.file, finding.line = site.file, site.line
  rm.finding(finding)
end

local function is_number(value)
  return type(value) == "number" and math.abs(value) <= NUMBER_LIMIT
end

check.is_number = is_number

---A test for lists of so many numbers, and nothing else.
local function numbers(least, most)
  return function(value)
    local count = 0
    for key, item in pairs(rm.type(value) == "table" and value or {}) do
      count = count + 1
      if key ~= count or not is_number(item) then
        return false
      end
    end
    return count >= least and count <= most
  end
end

local function of_type(name)
  return function(value)
    return rm.type(value) == name
  end
end

local function is_text(value)
  return type(value) == "string" and value ~= "" and not value:find "%z"
end

local function is_size(value)
  return is_number(value) and value >= 0
end

local function is_false(value)
  return value == false
end

local function is_colour(value)
  if type(value) == "string" then
    return value:find "^#%x%x%x%x%x%x$" or value:find "^#%x%x%x%x%x%x%x%x$"
  end
  return numbers(3, 4)(value) and math.min(unpack(value)) >= 0 and math.max(unpack(value)) <= 1
end

local KINDS = {
  boolean = { of_type "boolean", "true or false" },
  colour = { is_colour, 'a colour: "#rrggbb", "#rrggbbaa", or { r, g, b } from 0 to 1' },
  curve = { numbers(4, 4), "a curve, { x1, y1, x2, y2 }" },
  ["false"] = { is_false, "false" },
  ["function"] = { of_type "function", "a function" },
  number = { is_number, "a number within a million of 0" },
  point = { numbers(2, 2), "a pair of numbers, { x, y }" },
  size = { is_size, "a number from 0 to a million" },
  string = { is_text, "a name in quotes" },
  table = { of_type "table", "a table" },
}

local function show(value)
  if type(value) == "string" then
    return ('"%s"'):format(value)
  elseif type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  end
  return value == nil and "missing" or "a " .. rm.type(value)
end

---The value of a field, which must be of a kind: boolean, colour, curve, false, function, number,
---point, size, string or table; or of one of several, between "|".
---@param subject table
---@param key any
---@param kinds string
---@param label? string what to call the field; by default its key
---@return any
function check.value(subject, key, kinds, label)
  local value = subject[key]
  if KINDS[kinds] and KINDS[kinds][1](value) then
    return value
  end
  local wanted = {}
  for kind in kinds:gmatch "%a+" do
    if KINDS[kind][1](value) then
      return value
    end
    wanted[#wanted + 1] = KINDS[kind][2]
  end
  label = label or (type(key) == "number" and "item " .. key or show(key))
  local MESSAGE = "%s is %s; it must be %s"
  return check.mistake(subject, key, MESSAGE, label, show(value), table.concat(wanted, ", or "))
end

---The keys of a table that are names.
---@param named table
---@return string[]
function check.names(named)
  local names = {}
  for name in pairs(named) do
    if type(name) == "string" then
      table.insert(names, name)
    end
  end
  return names
end

---What `name` stands for in `named`. The name is written at `subject[key]`, as its key or value.
---@param subject table
---@param key any
---@param name any
---@param named table<string, any>
---@param what string such as "bone"
---@return any
function check.known(subject, key, name, named, what)
  if type(name) ~= "string" or named[name] == nil then
    local mend = rm.suggest(name, check.names(named))
    check.mistake(subject, key, "there is no %s %s; %s", what, show(name), mend)
  end
  return named[name]
end

---Checks that a table has no fields but these, each of its kind. All are optional.
---@param subject table
---@param fields table<string|integer, string> kinds as for `value`, or "any"
---@param what string such as "a bone"
---@return table subject
function check.fields(subject, fields, what)
  for key in pairs(subject) do
    if not fields[key] and type(key) == "number" then
      local MESSAGE = "%s has a value with no name, %s; write it as name = value"
      check.mistake(subject, key, MESSAGE, what, show(subject[key]))
    elseif not fields[key] then
      local mend = rm.suggest(key, check.names(fields))
      check.mistake(subject, key, "%s has no field %s; %s", what, show(key), mend)
    elseif fields[key] ~= "any" then
      check.value(subject, key, fields[key])
    end
  end
  return subject
end

---The items of a list, which may be absent. It may have no gaps and no named fields.
---@param list table?
---@param form string how an item is written
---@return table[]
function check.list(list, form)
  local count = 0
  for key, item in pairs(list or {}) do
    count = count + 1
    if key ~= count or rm.type(item) ~= "table" then
      check.mistake(list or {}, key, "this must be a list, with each item written as %s", form)
    end
  end
  return list or {}
end

---Iterates over a table, which may be absent, whose keys must be names and its values of a kind.
---@param named table?
---@param kinds string
---@return fun(): string, any
function check.named(named, kinds)
  named = named or {}
  for name in pairs(named) do
    if not is_text(name) then
      check.mistake(named, name, "this needs a name; write it as name = ...")
    end
    check.value(named, name, kinds)
  end
  return (pairs(named))
end

---Checks a list of tables that each begin with a name of their own.
---@param list table?
---@param fields table<string|integer, string>
---@param what string such as "bone"
---@return table[] list, table<string, table> by_name
function check.entries(list, fields, what)
  local by_name = {}
  list = check.list(list, '{ "name", ... }')
  for _, entry in ipairs(list) do
    local name = check.value(entry, 1, "string", ("the name of this %s"):format(what))
    check.fields(entry, fields, "a " .. what)
    if by_name[name] then
      check.mistake(entry, 1, 'two %ss are named "%s"; rename one', what, name)
    end
    by_name[name] = entry
  end
  return list, by_name
end

---Refuses a table that has the field `key` together with any of the others.
---@param subject table
---@param key string
---@param ... string
function check.alone(subject, key, ...)
  for _, other in ipairs { ... } do
    if subject[key] ~= nil and subject[other] ~= nil then
      check.mistake(subject, other, '"%s" and "%s" say the same thing; remove one', key, other)
    end
  end
end

---A checked colour as r, g, b, a from 0 to 1.
---@param colour string|number[]|nil
---@return number[]
function check.rgba(colour)
  local rgba = { 1, 1, 1, 1 }
  for index = 1, #rgba do
    if type(colour) == "string" then
      rgba[index] = (tonumber(colour:sub(2 * index, 2 * index + 1), 16) or 255) / 255
    elseif colour then
      rgba[index] = colour[index] or 1
    end
  end
  return rgba
end

return check
