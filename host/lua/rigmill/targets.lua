-- The first job of a build: finds the targets, and gives each its choices. For `rigmill set` and
-- the page, it does so as if an edit of those had been made.
local assignments = require "rigmill.assignments"
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local keys = require "rigmill.keys"
local loader = require "rigmill.loader"
local native = require "rigmill.native"
local options = require "rigmill.options"
local projects = require "rigmill.projects"

local targets = {}

---What every stock pipeline has, and the search of a folder needs before there is a pipeline.
---@type rigmill.Schema
local SOURCE = { source = { holds = "path" } }

---@param project rigmill.Project
---@param single boolean
---@return rigmill.Outline
local function outline_of(project, single)
  local outline = { names = projects.names(project), single = single, schemas = {}, known = {} }
  for name, target in pairs(project.targets) do
    if type(target) == "function" then
      outline.is_open = true
    else
      outline.schemas[name] = target.pipeline.schema
    end
    for key, option in pairs(outline.schemas[name] or {}) do
      outline.known[key] = option
    end
  end
  return outline
end

---@param outline rigmill.Outline
---@param set string[]
local function check_typed_names(outline, set)
  local known, names, single = outline.known, outline.names, outline.single
  for _, name in ipairs(#set > 0 and names or {}) do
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

---What steers the search of a folder: the choices for all, under what was typed. A source that
---leaves the project is not searched, and is refused with the other choices.
---@param typed string[]
---@param chosen rigmill.Choices
local function search_options(typed, chosen)
  local given = assignments.parse(typed)
  for name, value in pairs(chosen.shared) do
    local is_barred = name == "source" and choices.leaves_project(tostring(value), SOURCE.source)
    if given[name] == nil and not is_barred then
      given[name] = value
    end
  end
  return given
end

---@class rigmill.Loaded
---@field pipeline string
---@field found? auto.Character[]
---@field project rigmill.Project
---@field outline rigmill.Outline

---@param request { pipeline: string?, set: string[] }
---@param chosen rigmill.Choices
---@return rigmill.Loaded
local function load_targets(request, chosen)
  local pipeline = request.pipeline
    or native.look("F", loader.PIPELINE_FILE) and loader.PIPELINE_FILE
  local found
  if not pipeline then
    found = loader.require("pipelines.auto").find(search_options(request.set, chosen))
    pipeline = found[1].pipeline
  end
  local project, single = projects.load(pipeline, found)
  if next(project.targets) == nil then
    local message = "the project has no targets; add one, or the art that it makes them from"
    errors.raise { code = "empty", file = pipeline, message = message }
  end
  local outline = outline_of(project, single)
  return { pipeline = pipeline, found = found, project = project, outline = outline }
end

---An option that no target knows is a mistake, unless a target is a function, which may know any.
---@param loaded rigmill.Loaded
---@param chosen rigmill.Choices
local function check_names(loaded, set, chosen)
  local outline = loaded.outline
  choices.confine(choices.layer(chosen.shared), SOURCE)
  choices.check_targets(chosen, loaded.project.targets, outline.names)
  if not outline.is_open then
    options.check_names(outline.known, loaded.project.defaults)
    options.check_names(outline.known, choices.layer(chosen.shared))
    check_typed_names(outline, set)
  end
end

---Each plan is handed its own choices, so that a choice plans no other target again.
---@param loaded rigmill.Loaded
---@param chosen rigmill.Choices
local function description_of(loaded, chosen)
  local names, by_target = loaded.outline.names, {}
  for _, name in ipairs(names) do
    by_target[name] = choices.of_target(chosen, name, loaded.found and #loaded.found > 1)
  end
  local description = { targets = names, single = loaded.outline.single, choices = by_target }
  description.pipeline, description.found = loaded.pipeline, loaded.found
  return description
end

---A new source may bring another pipeline, and with it other options.
---@param edit rigmill.Edit
---@param chosen rigmill.Choices
local function with_new_source(edit, chosen)
  local source = assignments.typed(assignments.parse(edit.assignments or {}), "source")
  return source and { shared = keys.with(chosen.shared, { "source" }, source) } or chosen
end

---The project as it would be after an edit of its choices, with the targets that this changes.
---@param request { pipeline: string?, set: string[], edit: rigmill.Edit }
---@param chosen rigmill.Choices
---@param before? string the file's text
local function project_after_edit(request, chosen, before)
  local edits = require "rigmill.edits"
  local loaded = load_targets(request, with_new_source(request.edit, chosen))
  local edited = edits.apply(request.edit, chosen, loaded.outline)
  if native.hash(edited.chosen.shared) ~= native.hash(chosen.shared) then
    loaded = load_targets(request, edited.chosen)
  end
  if edited.sets then -- unsetting is how a wrong name is mended, one at a time
    check_names(loaded, request.set, edited.chosen)
  end
  local description, old = description_of(loaded, edited.chosen), description_of(loaded, chosen)
  description.targets = {}
  for _, name in ipairs(loaded.outline.names) do
    if native.hash(description.choices[name]) ~= native.hash(old.choices[name]) then
      table.insert(description.targets, name)
    end
  end
  local is_same = native.hash(edited.chosen) == native.hash(chosen)
  description.edited = {
    before = before,
    after = not is_same and choices.encode(edited.chosen) or nil,
    undo = edited.undo,
    told = edited.told,
    sets = edited.sets,
    names = edited.names,
    choices = edits.by_target(edited.chosen, loaded.outline),
  }
  return description
end

---@param request { pipeline: string?, set: string[], edit: rigmill.Edit? }
---@return table
function targets.find(request)
  context.given = request
  local chosen, text = choices.read()
  if request.edit then
    return project_after_edit(request --[[@as any]], chosen, text)
  end
  local loaded = load_targets(request, chosen)
  check_names(loaded, request.set, chosen)
  require("rigmill.repeats").warn()
  return description_of(loaded, chosen)
end

return targets
