-- Sorts plain images into frames, sheets and animated PNGs. Of a numbered series it opens only one,
-- unless that is a sheet.
local background = require "pipelines.art.sheets.background"
local cells = require "pipelines.art.sheets.cells"
local glance = require "pipelines.art.sheets.glance"
local grids = require "pipelines.art.grids"
local hints = require "pipelines.art.sheets.hints"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local numbering = require "pipelines.art.numbering"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"
local survey = require "pipelines.art.sheets.survey"
local vocabulary = require "pipelines.base.vocabulary"

local images = {}

---"Attack1.png" and "Attack2.png" are as likely strips as frames, if they are this much longer
---than they are wide.
local STRIP_ASPECT = 3

---This many numbered images of one action are its frames, so no grid is sought unless they are long.
local LONG_SERIES = 8

---So few may as well be numbered clips: "Attack_1" to "Attack_4".
local SHORT_SERIES = 4

---Frames that were cropped one by one differ in width and height by no more than this factor.
local FELLOW_FACTOR = 1.25

---What an image in another folder counts for, beside one in the same.
local DISTANT_VOTE = 0.5

---Images that are read in one way: a numbered series, or one image alone.
---@class images.Family: { [integer]: rigmill.File }
---@field folder string
---@field sample rigmill.File the one that speaks for them all
---@field way? art.Way if its content or an option gives one
---@field is_one_figure? boolean a data file says so
---@field is_a_clip? boolean its number is a clip's, as that of a sheet beside it is
---@field fellows? images.Family[] those of its series, itself among them, if each is looked at
---@field among_frames? number how surely those are single pictures
---@field survey? sheets.Survey
---@field decision? art.Decision of its grid

local function size_of(file)
  return rm.image.size(file)
end

---The images that share a label in one folder. The middle one speaks for them, as the first of an
---effect is often blank.
---@return images.Family[]
local function families_of(files, source)
  local families, by_key = {}, {}
  local entries = lists.map(files, function(file)
    return { folder = source:folder_of(file), stem = (grids.parse_name(file.stem)) }
  end)
  for index, reading in ipairs(numbering.read_all(entries)) do
    local file, folder = files[index], entries[index].folder
    local key = reading.number and folder .. "/" .. names.key(reading.label) or file.path
    if not by_key[key] then
      by_key[key] = { folder = folder }
      table.insert(families, by_key[key])
    end
    table.insert(by_key[key], file)
  end
  for _, family in ipairs(families) do
    family.sample = family[math.ceil(#family / 2)]
  end
  return families
end

---Of a few numbered images one may be a strip and the others single poses, so the longest speaks.
local function choose_long_samples(families)
  local sizes = {}
  for index, family in ipairs(families) do
    sizes[index] = #family > 1 and #family <= SHORT_SERIES and lists.map(family, size_of) or {}
  end
  for index, own in ipairs(rm.get(sizes)) do
    local family = families[index]
    local usual = own[math.ceil(#own / 2)]
    for place, size in ipairs(own) do
      if size.width / size.height >= 2 * usual.width / usual.height then
        family.sample, usual = family[place], size
      end
    end
  end
end

---The way to read an image that its content or an option gives it.
local function stated_way(file, size, options)
  local cell = grids.stated_cell(file, options)
  if size.animated then
    return "apng"
  elseif options.cell == "uneven" or cell and cells.key(cell) ~= cells.key(size) then
    return "grid"
  end
end

local function hint_of(file, options)
  return not options.cell and select(2, grids.parse_name(file.stem)) or nil
end

---@return sheets.Context
local function context_of(family, options)
  local found, file = family.survey, family.sample
  local is_long = math.max(found.width / found.height, found.height / found.width) >= STRIP_ASPECT
  local is_named = options.cell == "auto" or grids.is_named_as_sheet(file.stem)
  return {
    is_sheet = is_named and #family == 1,
    series = not is_long and #family or 1,
    count = #family == 1 and not family.fellows and hints.lone_count(file.stem) or nil,
  }
end

local function may_be_split(family, options)
  return not options.cell and not family.is_one_figure or options.cell == "auto" and #family == 1
end

local function is_surely_frames(family, size, options)
  local is_long = math.max(size.width / size.height, size.height / size.width) >= 2
  local is_action = vocabulary.says(family.folder .. "/" .. family.sample.stem, "action")
  return #family >= LONG_SERIES and is_action and not (is_long or hint_of(family.sample, options))
end

---Gives each family its way, or else its survey and what it would be on its own.
local function look_at(families, options)
  local sizes = {}
  for index, family in ipairs(families) do
    sizes[index] = rm.image.size(family.sample)
  end
  for index, size in ipairs(rm.get(sizes)) do
    local family = families[index]
    family.way = stated_way(family.sample, size, options)
    if not family.way and is_surely_frames(family, size, options) then
      family.survey = glance(family.sample, options.background)
    elseif not family.way then
      family.survey = survey.of(family.sample, options.background, hint_of(family.sample, options))
    end
  end
  for _, family in ipairs(families) do
    family.survey = rm.get(family.survey)
    if family.survey and may_be_split(family, options) then
      local context = context_of(family, options)
      family.decision = cells.decide(family.sample, family.survey.readings, context)
    end
  end
end

local function is_sheet(family)
  return family.decision ~= nil and not family.decision.chosen.value.is_whole
end

---Numbered sheets need not share a grid, so each is looked at.
local function with_sheets_apart(families, options)
  local all, apart = {}, {}
  for _, family in ipairs(families) do
    if #family > 1 and is_sheet(family) then
      local fellows = {}
      for index, file in ipairs(family) do
        fellows[index] = { file, folder = family.folder, sample = file, fellows = fellows }
        fellows[index].is_a_clip = #family <= SHORT_SERIES
      end
      lists.append(all, fellows)
      lists.append(apart, fellows)
    else
      table.insert(all, family)
    end
  end
  look_at(apart, options)
  return all
end

local function add_vote(votes, decision, weight)
  local key = cells.key(decision.chosen.value)
  votes[key] = (votes[key] or 0) + weight * cells.vote(decision)
end

local function is_near(length, other)
  return math.max(length, other) <= FELLOW_FACTOR * math.min(length, other)
end

---How surely the others of its series and of much its size are single pictures, from 0 to 1.
local function share_of_frames(family)
  local sum, count = 0, 0
  for _, other in ipairs(family.fellows or {}) do
    local is_alike = other ~= family
      and other.decision
      and is_near(other.survey.width, family.survey.width)
      and is_near(other.survey.height, family.survey.height)
    if is_alike then
      sum, count = sum + (is_sheet(other) and 0 or cells.vote(other.decision)), count + 1
    end
  end
  return sum / math.max(count, 1)
end

---The canvases of the animated files whose names an image's begins with, by cells.key.
---@param animations art.Container[]
local function previews_of(file, animations)
  local canvases = {}
  for _, animation in ipairs(animations) do
    if names.after(file.stem, animation.file.stem) then
      canvases[cells.key(rm.get(animation.reel))] = true
    end
  end
  return canvases
end

---Decides each again, now knowing what the others came to on their own.
local function weigh_together(families, options, described)
  local everywhere, by_folder, animations = {}, {}, {}
  for _, container in ipairs(described) do
    if container.kind == "grid" then
      local key = cells.key(rm.get(container.reel))
      everywhere[key] = (everywhere[key] or 0) + 1
    elseif container.kind == "animation" then
      table.insert(animations, container)
    end
  end
  for _, family in ipairs(families) do
    by_folder[family.folder] = by_folder[family.folder] or {}
    if family.decision then
      family.among_frames = share_of_frames(family)
      add_vote(everywhere, family.decision, DISTANT_VOTE)
      add_vote(by_folder[family.folder], family.decision, 1 - DISTANT_VOTE)
    end
  end
  for _, family in ipairs(families) do
    if family.decision then
      local context, votes = context_of(family, options), {}
      for _, reading in ipairs(family.survey.readings) do
        local key = cells.key(reading.grid)
        votes[key] = (everywhere[key] or 0) + (by_folder[family.folder][key] or 0)
      end
      add_vote(votes, family.decision, -1)
      context.votes, context.among_frames = votes, family.among_frames
      context.previews = previews_of(family.sample, animations)
      family.decision = cells.decide(family.sample, family.survey.readings, context)
    end
  end
end

---@return art.Container
local function open_sheet(family, options)
  local file, decision = family.sample, family.decision
  cells.check_name(file, decision, family.survey, options)
  local used = { background = options.background, steady = options.steady }
  used.grid = decision.chosen.value
  local container = readers.open(file, used, "grid")
  container.decision = decision
  return container
end

---@return art.Entry
local function entry_of(file, family, source)
  local frame = { file = file.path, name = source:relative(file):match "^(.*)%.", source = file }
  frame.background = family.survey.background
  return { folder = family.folder, stem = grids.parse_name(file.stem), frame = frame }
end

---Gives each run what was decided about its images, to be told if it is used.
local function attach_decisions(all, families)
  local by_path = {}
  for _, family in ipairs(families) do
    by_path[family.sample.path] = family
  end
  for _, run in ipairs(all) do
    for _, frame in ipairs(run.frames) do
      local family = by_path[frame.file]
      if family then
        run.size, run.decisions = family.survey, {}
        table.insert(run.decisions, family.survey.decision)
        table.insert(run.decisions, family.decision)
        run.is_scattered = family.survey.is_scattered and family.decision and #run.frames == 1
        run.change = frame.background and background.note(frame.background)
      end
    end
  end
  return all
end

---@param files rigmill.File[]
---@param source art.Source
---@param options table
---@param described art.Container[] the sheets beside them whose cells a data file gives
---@param facts table<string, art.Fact> by path
---@return art.Run[] of plain images
---@return art.Container[] sheets and animations
function images.sort(files, source, options, described, facts)
  local families, entries, containers, poses = families_of(files, source), {}, {}, {}
  for _, family in ipairs(families) do
    family.is_one_figure = (facts[family.sample.path] or {}).is_one_figure
  end
  choose_long_samples(families)
  look_at(families, options)
  families = with_sheets_apart(families, options)
  weigh_together(families, options, described)
  for _, family in ipairs(families) do
    for _, file in ipairs(family) do
      if family.way then
        table.insert(containers, readers.open(file, options, family.way))
      elseif is_sheet(family) then
        table.insert(containers, open_sheet(family, options))
      elseif family.is_a_clip then
        local entry = entry_of(file, family, source)
        local pose = { folder = entry.folder, label = entry.stem, numbered = true }
        pose.frames = { entry.frame }
        table.insert(poses, pose)
      else
        table.insert(entries, entry_of(file, family, source))
      end
    end
  end
  return attach_decisions(lists.append(runs.gather(entries), poses), families), containers
end

---An artist may draw a whole sheet in one frame of a working file.
---@param container art.Container with its reel read
---@param options table
---@return art.Container sheet or else the same
function images.as_sheet(container, options)
  local reel, file = container.reel, container.file
  local is_plain = #(reel.tags or {}) + #(reel.slices or {}) == 0
    and not (options.hide_layers or options.show_layers)
  if container.kind ~= "source" or #reel.frames ~= 1 or not is_plain or options.cell == "none" then
    return container
  elseif stated_way(file, reel, options) then
    return readers.open(file, options, "grid")
  end
  local family = { file, sample = file }
  family.survey = rm.get(survey.of(file, options.background, hint_of(file, options)))
  family.decision = cells.decide(file, family.survey.readings, context_of(family, options))
  return is_sheet(family) and open_sheet(family, options) or container
end

---The way to read one image, going only by what is stated.
---@param file rigmill.File
---@param options table
---@return art.Way? way nil for a plain image
function images.way_of(file, options)
  if options.parts then
    return "islands"
  end
  local size, hint = rm.get(rm.image.size(file)), hint_of(file, options)
  local is_one_cell = hint and hint.width and cells.key(hint) == cells.key(size)
  local is_named = not options.cell and grids.is_named_as_sheet(file.stem) and not is_one_cell
  return stated_way(file, size, options) or (is_named or options.cell == "auto") and "grid" or nil
end

return images
