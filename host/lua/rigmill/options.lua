-- Checks options against a schema, and merges the places in which they can be set.
local assignments = require "rigmill.assignments"
local errors = require "rigmill.errors"
local values = require "rigmill.values"

local options = {}

---@class rigmill.Option
---@field type? string string, number, integer, boolean, list, table, step or any; several between "|"
---@field summary? string
---@field default? any
---@field choices? string[] of a string, or of the strings in a list
---@field min? number
---@field max? number
---@field check? fun(value: any): string|false|nil of a wrong value, what it must be: "two numbers"
---@field holds? "path"|"patterns" what its text names, for rigmill.json to keep in the project
---@field for_file? fun(file: rigmill.File, options: table): string[] the key of the table in which it
---is set for one file alone
---@field is_late? boolean it bears only on what is done with a finished rig, and so on no guess
---@field stage? rigmill.Stage of a list of steps: what each is given, for `rigmill run` to do likewise
---@field of? string the type of a list's items; by default "string"
---@field fields? rigmill.Schema for a table: its only legal keys
---@field each? rigmill.Option for a table with keys of the user's choice: what each value must be

---@alias rigmill.Stage "frame"|"part"|"rig"

---@alias rigmill.Schema table<string, rigmill.Option>

---One place in which options were set.
---@class rigmill.Layer
---@field values table
---@field origin string in words
---@field site? rigmill.Site

local function keys_of(schema)
  local keys = {}
  for key in pairs(schema) do
    keys[#keys + 1] = key
  end
  return keys
end

---The table may span many lines, so the option is looked for in the text, part by part.
---@param site rigmill.Site
---@param name string
---@return integer
function options.line_of(site, name)
  local line, after = site.line, site.file:find "%.json$" and '"%s*:' or "%s*="
  for part in name:gmatch "[%a_][%w_]*" do
    line = errors.find_line(site.file, line, "%f[%w_]" .. part .. after) or line
  end
  return line
end

---@param layer rigmill.Layer
---@param format string about the option, whose name comes first
---@param name string
function options.refuse(layer, format, name, ...)
  local failure = { code = "option", message = format:format(name, ...) }
  if layer.origin == "--set" then
    failure.code, failure.message = "usage", "--set: " .. failure.message
  elseif layer.origin == "set" then
    failure.code = "usage"
  elseif layer.site then
    failure.file, failure.line = layer.site.file, options.line_of(layer.site, name)
  end
  errors.raise(failure)
end

local refuse = options.refuse

---@param layer rigmill.Layer
---@param name string
---@param names string[]
---@param prefix? string
function options.refuse_unknown(layer, name, names, prefix)
  local mend = errors.suggest(name, names)
  refuse(layer, 'there is no option "%s"; %s', (prefix or "") .. tostring(name), mend)
end

local function types_of(option)
  local types = {}
  for name in (option.type or (option.fields or option.each) and "table" or "any"):gmatch "%a+" do
    types[name] = true
  end
  return types
end

local function has_type(value, types)
  local kind = values.type(value)
  local is_list = kind == "table" and (#value > 0 or next(value) == nil)
  local is_integer = kind == "number" and value % 1 == 0
  return types.any or types[kind] or (types.list and is_list) or (types.integer and is_integer)
end

---Tables are typed as JSON. Where text is wanted, a pattern such as "[12]" stays text.
local function as_json(text, wants_text)
  if text:find(wants_text and '^%[%s*["%]]' or "^[[{]") then
    local is_json, value = pcall(require("rigmill.steps").call_plugin, "json", "decode", text)
    return is_json and value or nil
  end
end

---One item of a list.
---@param text string
---@param option? rigmill.Option of the list
---@return any
function options.item_from_text(text, option)
  if option and option.type and (option.of or "string") == "string" then
    return text
  end
  return as_json(text) or assignments.scalar(text)
end

---Text from the command line means whatever the option can take.
---@param text string
---@param option rigmill.Option
---@return any
function options.from_text(text, option)
  local scalar, types = assignments.scalar(text), types_of(option)
  local wants_text = not (types.table or types.any) and (option.of or "string") == "string"
  local decoded = (types.list or types.table or types.any) and as_json(text, wants_text)
  if decoded then
    return decoded
  elseif types.any then
    return assignments.convert(text)
  elseif type(scalar) ~= "string" and has_type(scalar, types) then
    return scalar
  elseif types.list and not (types.string and text:find "^[^,]+$") then
    local items = assignments.split(text)
    for index, item in ipairs(items) do
      items[index] = options.item_from_text(item, option)
    end
    return items
  end
  return text
end

local function show(value)
  local kind = values.type(value)
  if kind == "function" then
    return "a function (wrap it in rm.step)"
  elseif kind == "string" then
    return ('"%s"'):format(value)
  end
  return (kind == "number" or kind == "boolean") and tostring(value) or "a " .. kind
end

local function check_bounds(layer, name, option, value)
  if type(value) == "number" then
    local low, high = option.min or -math.huge, option.max or math.huge
    if not (value >= low and value <= high) or math.abs(value) == math.huge then
      refuse(layer, 'option "%s" is %s; it must be from %g to %g', name, show(value), low, high)
    end
  elseif type(value) == "string" and option.choices then
    for _, choice in ipairs(option.choices) do
      if choice == value then
        return
      end
    end
    refuse(
      layer,
      'option "%s" cannot be "%s"; %s',
      name,
      value,
      errors.suggest(value, option.choices)
    )
  end
end

local merge

local function merge_table(layer, name, option, given, earlier)
  local merged = {}
  for key, value in pairs(values.type(earlier) == "table" and earlier or {}) do
    merged[key] = value
  end
  for key in pairs(given) do
    local inner = option.each or option.fields[key]
    if not inner then
      options.refuse_unknown(layer, key, keys_of(option.fields), name .. ".")
    end
    if type(key) == "number" then
      merged[tostring(key)] = nil -- as JSON spells it
    end
    merged[key] = merge(layer, name .. "." .. tostring(key), inner, given, key, merged[key])
  end
  return merged
end

local function check_list(layer, name, option, list)
  local item_option = { type = option.of or "string", choices = option.choices }
  item_option.min, item_option.max, item_option.fields = option.min, option.max, option.fields
  local checked = {}
  for index in ipairs(list) do
    checked[index] = merge(layer, ("%s[%d]"):format(name, index), item_option, list, index)
  end
  return checked
end

local function merge_by_type(layer, name, option, holder, key, earlier)
  local types, value, text = types_of(option), holder[key], assignments.typed(holder, key)
  if text and not types.any then
    value = options.from_text(text, option)
  end
  if types.list and not has_type(value, types) then
    local single = has_type(value, types_of { type = option.of or "string" })
    value = single and { value } or value
  end
  if not has_type(value, types) then
    local wanted = table.concat(keys_of(types), " or ")
    refuse(layer, 'option "%s" is %s; it must be of type %s', name, show(value), wanted)
  elseif values.type(value) ~= "table" then
    check_bounds(layer, name, option, value)
  elseif types.list and has_type(value, { list = true }) then
    return check_list(layer, name, option, value)
  elseif option.fields or option.each then
    return merge_table(layer, name, option, value, earlier)
  end
  return value
end

---The checked value of `holder[key]`, laid over an earlier one.
function merge(layer, name, option, holder, key, earlier)
  local value = merge_by_type(layer, name, option, holder, key, earlier)
  local wanted = option.check and option.check(value)
  if wanted then
    local is_list = has_type(value, { list = true })
    refuse(
      layer,
      'option "%s" is %s; it must be %s',
      name,
      is_list and "a list of " .. #value or show(value),
      wanted
    )
  end
  return value
end

local function default_of(option)
  if option.default ~= nil or not option.fields or not types_of(option).table then
    return option.default
  end
  local defaults = {}
  for key, field in pairs(option.fields) do
    defaults[key] = default_of(field)
  end
  return defaults
end

---Later layers win. Keys that the schema lacks are passed over: they may be another pipeline's.
---@param schema rigmill.Schema
---@param layers rigmill.Layer[]
---@return table options, table<string, string> origins
function options.resolve(schema, layers)
  local resolved, origins = {}, {}
  for name, option in pairs(schema) do
    resolved[name], origins[name] = default_of(option), "default"
    for _, layer in ipairs(layers) do
      if rawget(layer.values, name) ~= nil then
        resolved[name] = merge(layer, name, option, layer.values, name, resolved[name])
        origins[name] = layer.origin
      end
    end
  end
  return resolved, origins
end

---@param schema rigmill.Schema
---@param layer rigmill.Layer
function options.check_names(schema, layer)
  for name in pairs(layer.values) do
    if not schema[name] then
      options.refuse_unknown(layer, name, keys_of(schema))
    end
  end
end

---Checks a table against a schema, and gives a copy with the defaults filled in.
---@param schema rigmill.Schema
---@param given? table
---@return table
function options.check(schema, given)
  local layer = { values = given or {}, origin = "given" }
  options.check_names(schema, layer)
  return (options.resolve(schema, { layer }))
end

return options
