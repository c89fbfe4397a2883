-- All that a project can call: plugins' steps, its own Lua steps, and the stock pipelines.
local auto = require "pipelines.auto"
local native = require "rigmill.native"
local planner = require "rigmill.planner"
local rm = require "rigmill"
local steps = require "rigmill.steps"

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
---@field fields? catalogue.Parameter[]

---@class catalogue.Entry
---@field name string
---@field kind "plugin"|"lua"|"pipeline"
---@field summary? string
---@field returns? string
---@field parameters catalogue.Parameter[]

---A plugin that cannot be loaded is a warning, and the others are still listed.
---@return catalogue.Entry[]
function catalogue.plugin_steps()
  local entries, names = {}, {}
  for _, name in ipairs(native.plugins()) do
    names[name] = true
  end
  for name in pairs(names) do
    local plugin, problem = native.describe(name)
    if not plugin then
      rm.finding { code = "plugin", message = ('plugin "%s": %s'):format(name, problem) }
    end
    for _, step in ipairs(plugin and plugin.steps or {}) do
      step.name, step.kind = name .. "." .. step.name, "plugin"
      table.insert(entries, step)
    end
  end
  return entries
end

---The steps that loading the project's pipeline defines, stock ones included.
---@param pipeline? string a file
---@return rigmill.Step[]
function catalogue.lua_steps(pipeline)
  local file = pipeline and pipeline:find "[./]" and pipeline or planner.PIPELINE_FILE
  if pipeline == file or rm.exists(file) then
    require("rigmill.loader").module(file)
  end
  return steps.defined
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
    entries[index].summary = ('A stock pipeline: require "pipelines.%s" { ... }'):format(name)
  end
  return entries
end

return catalogue
