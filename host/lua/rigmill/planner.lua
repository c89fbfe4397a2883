-- The two jobs of a build that run the pipeline: finding its targets, and planning one of them.
local assignments = require "rigmill.assignments"
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local errors = require "rigmill.errors"
local keys = require "rigmill.keys"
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

---What every stock pipeline has, and the search of a folder needs before there is a pipeline.
---@type rigmill.Schema
local SOURCE = { source = { holds = "path" } }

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

---@param project rigmill.Project
---@param single boolean
---@return rigmill.Outline
local function outline_of(project, single)
  local outline = { names = names_of(project), single = single, schemas = {}, known = {} }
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
  local project, single = load_project(pipeline, found)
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
    choices = edits.by_target(edited.chosen, loaded.outline),
  }
  return description
end

---@param request { pipeline: string?, set: string[], edit: rigmill.Edit? }
---@return table
function planner.project(request)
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
  local project, single = load_project(request.pipeline, request.found)
  local names, plan = names_of(project), project.targets[request.target]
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
