-- Loads a project: its pipeline file, a stock pipeline, or what was found in its folder.
local errors = require "rigmill.errors"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local pipelines = require "rigmill.pipelines"

local projects = {}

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
    plan.layer.origin, plan.layer.site, plan.is_guessed = "found in the folder", nil, true
    if not character.name then
      return plan
    end
    targets[character.name == "defaults" and "defaults/" or character.name] = plan
  end
  return pipelines.project(targets)
end

---@param pipeline string a file, or a stock pipeline's name
---@param found? auto.Character[]
---@return rigmill.Project project, boolean single
function projects.load(pipeline, found)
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

---@param project rigmill.Project
---@return string[] names of its targets
function projects.names(project)
  local names = {}
  for name in pairs(project.targets) do
    names[#names + 1] = name
  end
  return names
end

return projects
