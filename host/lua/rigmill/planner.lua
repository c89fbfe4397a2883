-- The two jobs of a build that run the pipeline: finding its targets, and planning one of them.
local assignments = require "rigmill.assignments"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local options = require "rigmill.options"
local outputs = require "rigmill.outputs"
local pipelines = require "rigmill.pipelines"

local planner = {}

---@class rigmill.Target
---@field name string the project folder's name, if the project is one plain pipeline
---@field all string[] the names of all targets of the project
---@field at_end fun()[] add to it; each is called once the plan has returned, and may still write

local function load_stock(name)
  local stock = loader.find("pipelines." .. name)
  if getmetatable(stock) == pipelines.metatables.pipeline then
    return stock
  end
  local mend = errors.suggest(name, loader.require("pipelines.auto").NAMES)
  local message = ('--pipeline: there is no stock pipeline "%s"; %s'):format(name, mend)
  errors.raise { code = "usage", message = message }
end

---What a folder with no pipeline was found to hold: one character with no name, or several.
---@param found auto.Character[]
---@return rigmill.Plan|rigmill.Project
local function load_found(found)
  local targets = {}
  for _, character in ipairs(found) do
    local plan = load_stock(character.pipeline)(character.options)
    plan.layer.origin, plan.layer.site = "found in the folder", nil
    if not character.name then
      return plan
    end
    targets[character.name == "defaults" and "defaults/" or character.name] = plan
  end
  return pipelines.project(targets)
end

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

---@param pipeline string a file, or a stock pipeline's name
---@param found? auto.Character[]
---@return rigmill.Project project, boolean single
local function load_project(pipeline, found)
  local returned = found and load_found(found)
    or (pipeline:find "[./]" and loader.module or load_stock)(pipeline)
  if getmetatable(returned) == pipelines.metatables.project then
    return returned, false
  end
  local target = pipelines.runnable(returned)
  if not target then
    local message = "it returns no plan; end it with `return function(options) ... end`, a stock "
      .. "pipeline or rm.project { ... }"
    errors.raise { code = "lua", file = pipeline, message = message }
  end
  local name = native.project:match "[^/]+$" or "root"
  return { targets = { [name] = target }, defaults = { values = {}, origin = "" } }, true
end

local function names_of(project)
  local names = {}
  for name in pairs(project.targets) do
    names[#names + 1] = name
  end
  return names
end

---An option that no target knows is a mistake, unless a target is a function, which may know any.
local function check_option_names(project, set, single)
  local known, names = {}, names_of(project)
  for _, target in pairs(project.targets) do
    if type(target) == "function" then
      return
    end
    for name, option in pairs(target.pipeline.schema) do
      known[name] = option
    end
  end
  options.check_names(known, project.defaults)
  for _, name in ipairs(names) do
    local values = assignments.parse(set, name, not single and names or nil, known)
    local layer = { values = values, origin = "--set" }
    for key, value in pairs(single and {} or values) do
      if not known[key] and type(value) == "table" and native.suggest(key, names) then
        local message = ('--set: there is no target "%s"; %s'):format(
          key,
          errors.suggest(key, names)
        )
        errors.raise { code = "usage", message = message }
      end
    end
    options.check_names(known, layer)
  end
end

---@param request { pipeline: string?, set: string[] }
---@return { targets: string[], single: boolean, pipeline: string, found: auto.Character[]? }
function planner.project(request)
  local pipeline = request.pipeline
    or native.look("F", loader.PIPELINE_FILE) and loader.PIPELINE_FILE
  local found
  if not pipeline then
    found = loader.require("pipelines.auto").find(assignments.parse(request.set))
    pipeline = found[1].pipeline
  end
  local project, single = load_project(pipeline, found)
  if next(project.targets) == nil then
    local message = "the project has no targets; add one, or the art that it makes them from"
    errors.raise { code = "empty", file = pipeline, message = message }
  end
  check_option_names(project, request.set, single)
  return { targets = names_of(project), single = single, pipeline = pipeline, found = found }
end

---A plain function declares no options, but shows by its reads which it would have liked.
local function run_function(plan, set)
  local missed = {}
  local function note_miss(_, name)
    missed[#missed + 1] = tostring(name)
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
  end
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

---@param request { pipeline: string, found: auto.Character[]?, target: string, set: string[] }
---@return table
function planner.plan(request)
  local project, single = load_project(request.pipeline, request.found)
  local names, plan = names_of(project), project.targets[request.target]
  if not plan then
    errors.misuse('target "%s" has just left the project; build again', request.target)
  end
  context.planning, context.defaults = true, project.defaults
  context.target = { name = request.target, all = names, at_end = {} }
  local schema = type(plan) ~= "function" and plan.pipeline.schema or nil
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
