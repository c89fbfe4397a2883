-- Pipelines with declared options, and projects made of several.
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local findings = require "rigmill.findings"
local options = require "rigmill.options"

local pipelines = {}

---Call it with options to get a plan.
---@class rigmill.Pipeline
---@field name string
---@field schema rigmill.Schema
---@field body fun(options: table): any
---@operator call: rigmill.Plan

---A pipeline with its options. Return it from pipeline.lua, or call it from a plan of your own.
---@class rigmill.Plan
---@field pipeline rigmill.Pipeline
---@field layer rigmill.Layer
---@field is_guessed? boolean its options are rigmill's own idea, so any choice beats them
---@field choose? fun(): rigmill.Pipeline in place of `pipeline`, until that is asked for
---@operator call: any

---@class rigmill.Project
---@field targets table<string, rigmill.Plan|function>
---@field defaults rigmill.Layer

pipelines.metatables = { pipeline = {}, plan = {}, project = {} }

---@type { name: string, value: any, origin: string }[] for --explain
pipelines.explained = {}

local ACCEPT = {
  type = "list",
  of = "table",
  default = {},
  summary = 'Findings to turn into notes: { { code = "pop", clip = "hit", reason = "..." } }.',
}

---@param values table
---@param label? string
---@return rigmill.Layer
local function layer_here(values, label)
  local site = errors.site()
  local place = site and ("%s:%d"):format(site.file, site.line) or "the pipeline"
  return { values = values, site = site, origin = (label or "") .. place }
end

---Declares a pipeline. Its options are checked, can be set in a project's defaults and with --set,
---and are shown by --explain and `rigmill steps`. All have `accept`.
---@param name string
---@param schema rigmill.Schema
---@param body fun(options: table): any
---@return rigmill.Pipeline
function pipelines.define(name, schema, body)
  local full = { accept = ACCEPT }
  for key, option in pairs(schema) do
    full[key] = option
  end
  return setmetatable({ name = name, schema = full, body = body }, pipelines.metatables.pipeline)
end

function pipelines.metatables.pipeline.__call(pipeline, given)
  if given ~= nil and type(given) ~= "table" then
    errors.misuse('pipeline "%s" takes a table of options', pipeline.name)
  end
  local layer = layer_here(given or {})
  options.check_names(pipeline.schema, layer)
  return setmetatable({ pipeline = pipeline, layer = layer }, pipelines.metatables.plan)
end

---A plan whose pipeline is chosen only when it is needed. What `choose` reads is then an input of
---that one target, and not of all in the project.
---@param choose fun(): rigmill.Pipeline
---@param given? table its options
---@return rigmill.Plan
function pipelines.choose(choose, given)
  if type(choose) ~= "function" or type(given or {}) ~= "table" then
    errors.misuse "rm.choose takes a function that returns a pipeline, and a table of options"
  end
  local plan = { choose = choose, layer = layer_here(given or {}) }
  return setmetatable(plan, pipelines.metatables.plan)
end

function pipelines.metatables.plan.__index(plan, key)
  if key ~= "pipeline" then
    return nil
  end
  local pipeline = plan.choose()
  if getmetatable(pipeline) ~= pipelines.metatables.pipeline then
    errors.misuse "the function that rm.choose is given must return a pipeline, without options"
  end
  options.check_names(pipeline.schema, plan.layer)
  plan.pipeline = pipeline
  return pipeline
end

local function explain(resolved, origins)
  for name, origin in pairs(origins) do
    local value = resolved[name]
    if not pcall(require("rigmill.native").check_data, value) then
      value = "(not plain data)"
    end
    table.insert(pipelines.explained, { name = name, value = value, origin = origin })
  end
end

---Every place in which a plan's options can be set, the weakest first.
---@param plan rigmill.Plan
---@param set table
---@return rigmill.Layer[]
local function layers_of(plan, set)
  local schema, weaker, stronger = plan.pipeline.schema, choices.layers(), { context.defaults }
  if not plan.is_guessed then
    table.insert(stronger, plan.layer)
  end
  for _, layer in ipairs(weaker) do
    choices.confine(layer, schema)
    choices.warn_of_overrides(layer, schema, stronger)
  end
  if plan.is_guessed then
    table.insert(weaker, 1, plan.layer)
  end
  table.insert(stronger, { values = set, origin = "--set" })
  context.schema, context.weaker, context.stronger = schema, weaker, stronger
  local layers = { unpack(weaker) }
  for _, layer in ipairs(stronger) do
    table.insert(layers, layer)
  end
  return layers
end

---What rigmill.json accepts counts beside what the pipeline does.
local function accept_all(resolved)
  local lists = { resolved.accept }
  for _, layer in ipairs(choices.layers()) do
    table.insert(lists, options.resolve({ accept = ACCEPT }, { layer }).accept)
  end
  for _, list in ipairs(lists) do
    for _, acceptance in ipairs(list) do
      findings.accept(acceptance)
    end
  end
end

---@param plan rigmill.Plan
---@param set? table what --set gave
function pipelines.metatables.plan.__call(plan, set)
  local resolved, origins = options.resolve(plan.pipeline.schema, layers_of(plan, set or {}))
  context.options = resolved
  explain(resolved, origins)
  accept_all(resolved)
  choices.warn_of_stray_file(resolved.source)
  return (plan.pipeline.body(resolved))
end

---A project of named targets, each a plan or a function. The key `defaults` holds options for all,
---so a target of that name has the key "defaults/".
---@param targets table<string, any>
---@return rigmill.Project
function pipelines.project(targets)
  if type(targets) ~= "table" or type(targets.defaults or {}) ~= "table" then
    errors.misuse "rm.project takes a table: rm.project { hero = sprites { ... }, defaults = {} }"
  end
  local project = { targets = {}, defaults = layer_here(targets.defaults or {}, "defaults at ") }
  for key, target in pairs(targets) do
    local name = key == "defaults/" and "defaults" or key
    if type(name) ~= "string" or not name:find "^[^/%z]+$" or name:find "^%.%.?$" then
      local MESSAGE = 'a target needs a name that a folder could have, unlike "%s": hero = ...'
      errors.misuse(MESSAGE, tostring(name))
    elseif key ~= "defaults" then
      project.targets[name] = pipelines.runnable(target)
        or errors.misuse('target "%s" must be a pipeline or a function', name)
    elseif pipelines.runnable(target) then
      errors.misuse '`defaults` holds options; write a target of that name as ["defaults/"] = ...'
    end
  end
  return setmetatable(project, pipelines.metatables.project)
end

---@param value any
---@return rigmill.Plan|function|nil
function pipelines.runnable(value)
  if getmetatable(value) == pipelines.metatables.pipeline then
    return value {}
  elseif getmetatable(value) == pipelines.metatables.plan or type(value) == "function" then
    return value
  end
end

return pipelines
