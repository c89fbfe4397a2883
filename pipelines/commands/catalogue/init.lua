-- All that a project can call: plugins' steps, its own Lua steps, and the stock pipelines.
local auto = require "pipelines.auto"
local formats = require "pipelines.base.formats"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local catalogue = {}

---@class catalogue.Parameter
---@field name string
---@field type string
---@field summary? string
---@field default? any
---@field optional? boolean
---@field choices? string[]
---@field item? string the type of a list's items
---@field each? boolean its keys are the user's, and `fields` are those of each value
---@field each_type? string the type of each value, if it need not be a table
---@field fields? catalogue.Parameter[]

---@class catalogue.Entry
---@field name string
---@field kind "plugin"|"lua"|"pipeline"
---@field summary? string
---@field returns? string
---@field formats? { title: string, extensions: string[] }[] what a pipeline reads
---@field parameters catalogue.Parameter[]

---@return catalogue.Entry[]
function catalogue.plugin_steps()
  local entries = {}
  for name, plugin in pairs(rm.plugins()) do
    for _, step in ipairs(plugin.steps) do
      step.name, step.kind = name .. "." .. step.name, "plugin"
      table.insert(entries, step)
    end
  end
  return entries
end

---@param pipeline string the name of a stock one
---@return { title: string, extensions: string[] }[]
function catalogue.formats(pipeline)
  local entries = {}
  for _, format in ipairs(formats.of(unpack(auto.READS[pipeline]))) do
    if not format.refused then
      table.insert(entries, { title = format.title, extensions = format.extensions })
    end
  end
  return entries
end

---Lines that say what a pipeline reads.
---@param pipeline string
---@return string[]
function catalogue.format_lines(pipeline)
  return lists.map(catalogue.formats(pipeline), function(format)
    return ("%s (.%s)"):format(format.title, table.concat(format.extensions, ", ."))
  end)
end

---@param schema rigmill.Schema
---@return catalogue.Parameter[]
local function parameters_of(schema)
  local parameters = {}
  for name, option in pairs(schema) do
    local fields = option.fields or option.each and option.each.fields
    table.insert(parameters, {
      name = name,
      type = option.type or (fields or option.each) and "table" or "any",
      choices = option.choices,
      item = (option.type or ""):find "list" and (option.of or "string") or nil,
      each = option.each and true,
      each_type = option.each and option.each.type,
      summary = option.summary,
      default = option.default,
      optional = true,
      fields = fields and parameters_of(fields),
    })
  end
  return parameters
end

---@return catalogue.Entry[]
function catalogue.pipelines()
  local entries = {}
  for index, name in ipairs(auto.NAMES) do
    local parameters = parameters_of(require("pipelines." .. name).schema)
    entries[index] = { name = name, kind = "pipeline", parameters = parameters }
    entries[index].formats = catalogue.formats(name)
    entries[index].summary = ('A stock pipeline: require "pipelines.%s" { ... }'):format(name)
  end
  return entries
end

return catalogue
