-- A project's steps, as `run` and `test` name them.
local projects = require "rigmill.projects"
local rm = require "rigmill"

local steps = {}

---@param name string a Lua step's, or PLUGIN.STEP
---@param pipeline? string
---@return any step
function steps.find(name, pipeline)
  local names = {}
  for _, step in ipairs(rm.steps(pipeline)) do
    if step.name == name then
      return step
    elseif step.source then
      table.insert(names, step.name)
    end
  end
  local plugin, step = name:match "^(.-)%.(.+)$"
  if not plugin then
    local MESSAGE = 'there is no step "%s" (a plugin\'s is named PLUGIN.STEP); %s'
    rm.fail { code = "usage", message = MESSAGE:format(name, rm.suggest(name, names)) }
  end
  return rm[plugin][step]
end

---@param given any an option's value: a step, or a list of them
---@param step rigmill.Step
local function holds(given, step)
  for _, each in ipairs(rm.type(given) == "table" and given or { given }) do
    if rm.type(each) == "step" and tostring(each) == tostring(step) then
      return true
    end
  end
  return false
end

---What the project's pipeline gives a step, if it has it at one of its stages.
---@param step rigmill.Step
---@param pipeline? string
---@return rigmill.Stage?
function steps.stage_of(step, pipeline)
  local file = pipeline and pipeline:find "[./]" and pipeline or "pipeline.lua"
  local project = rm.exists(file) and projects.load(file) or { targets = {} }
  for _, plan in pairs(project.targets) do
    local schema = type(plan) == "table" and plan.pipeline.schema or {}
    for key, option in pairs(schema) do
      if option.stage and holds(plan.layer.values[key] or project.defaults.values[key], step) then
        return option.stage
      end
    end
  end
end

return steps
