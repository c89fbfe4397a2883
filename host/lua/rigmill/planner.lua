-- The job that plans one target, by running its pipeline.
local assignments = require "rigmill.assignments"
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local native = require "rigmill.native"
local options = require "rigmill.options"
local outputs = require "rigmill.outputs"
local pipelines = require "rigmill.pipelines"
local projects = require "rigmill.projects"

local planner = {}

---@class rigmill.Target
---@field name string the project folder's name, if the project is one plain pipeline
---@field all string[] the names of all targets of the project
---@field at_end fun()[] add to it; each is called once the plan has returned, and may still write

---Each of several characters has its own part of the source, which must not be overruled.
---@param set string[]
---@param found? auto.Character[]
---@return string[]
local function left_for_targets(set, found)
  local left = {}
  for _, assignment in ipairs(set) do
    if not (found and #found > 1 and assignment:find "^source=") then
      table.insert(left, assignment)
    end
  end
  return left
end

---What a plain function finds in its options where nothing stronger was given.
local function choice_of(name)
  local chosen
  for _, layer in ipairs(choices.layers()) do
    if layer.values[name] ~= nil then
      choices.confine(layer, { [name] = {} })
      chosen = layer.values[name]
    end
  end
  return chosen
end

---A function shows only by its reads which options it has.
---@param asked string[]
---@param set table what beat the choices
local function check_choices_were_read(asked, set)
  local is_asked, chosen = {}, context.choices or {}
  for _, name in ipairs(asked) do
    is_asked[name] = true
  end
  for name in pairs((context.is_single and chosen.shared or chosen.own) or {}) do
    if not is_asked[name] and rawget(set, name) == nil then
      local MESSAGE = 'the pipeline has no use for the choice "%s"; %s'
      local message = MESSAGE:format(name, errors.suggest(name, asked))
      errors.raise { code = "option", file = choices.FILE, message = message }
    end
  end
end

---A plain function declares no options, but shows by its reads which it would have liked.
local function run_function(plan, set)
  local missed = {}
  local function note_miss(_, name)
    missed[#missed + 1] = tostring(name)
    return choice_of(name)
  end
  for _, layer in ipairs(choices.layers()) do
    choices.warn_of_overrides(layer, context.defaults.values, { context.defaults })
  end
  for name, value in pairs(context.defaults.values) do
    if set[name] == nil then
      set[name] = value
    end
  end
  local given = {}
  for name, value in pairs(set) do
    local origin = assignments.typed(set, name) and "--set" or context.defaults.origin
    given[#given + 1] = { name = name, value = value, origin = origin }
  end

  local returned = pipelines.runnable(plan(setmetatable(set, { __index = note_miss })))
  if returned and type(returned) ~= "function" then
    returned(set)
  end
  local explained = {}
  for _, option in ipairs(pipelines.explained) do
    explained[option.name] = true
    table.insert(missed, option.name)
  end
  check_choices_were_read(missed, set)
  for _, option in ipairs(given) do
    local meant = not explained[option.name] and native.suggest(option.name, missed)
    if meant and option.origin == "--set" then
      local MESSAGE = '--set: the pipeline asked for "%s" and was given "%s"; did you mean "%s"?'
      local message = MESSAGE:format(meant, option.name, meant)
      table.insert(context.findings, { severity = "warning", code = "option", message = message })
    end
    if not explained[option.name] and pcall(native.check_data, option.value) then
      table.insert(pipelines.explained, option)
    end
  end
end

---@class rigmill.PlanRequest
---@field pipeline string
---@field named_pipeline? string what --pipeline gave
---@field found? auto.Character[]
---@field target string
---@field set string[]
---@field choices? rigmill.TargetChoices

---@param request rigmill.PlanRequest
---@return table
function planner.plan(request)
  local project, single = projects.load(request.pipeline, request.found)
  local names, plan = projects.names(project), project.targets[request.target]
  if not plan then
    errors.misuse('target "%s" has just left the project; build again', request.target)
  end
  context.planning, context.defaults = true, project.defaults
  context.target = { name = request.target, all = names, at_end = {} }
  context.is_single, context.choices = single, request.choices
  context.given = { pipeline = request.named_pipeline, set = request.set }
  local schema = type(plan) ~= "function" and plan.pipeline.schema or nil
  if schema and request.choices then
    options.check_names(schema, choices.layer(request.choices.own or {}))
  end
  local typed = left_for_targets(request.set, request.found)
  local set = assignments.parse(typed, request.target, not single and names or nil, schema)
  if type(plan) == "function" then
    run_function(plan, set)
  else
    plan(set)
  end
  for _, finish in ipairs(context.target.at_end) do
    finish()
  end
  return { outputs = outputs.collect(), options = pipelines.explained }
end

return planner
