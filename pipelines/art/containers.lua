-- Opens the files of a source that are not plain images, and weighs what they say together: which
-- images they describe, whose frames their animations play, and which of them repeat each other.
local Source = require "pipelines.art.source"
local animations = require "pipelines.art.animations"
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local multipacks = require "pipelines.art.multipacks"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local tags = require "pipelines.art.tags"
local vocabulary = require "pipelines.base.vocabulary"

local containers = {}

local LONGEST_CLIP = 16 -- frames: more, with no name, are seldom one action
local TWIN_SHARE = 0.9

---A page of an atlas brings its other pages with it.
---@return art.Container[]
local function read_all(files, options)
  local opened, read, seen = {}, {}, {}
  local function open(file)
    if
      not seen[Source.tidy(file.path)]
      and readers.kind_of(file)
      and not readers.is_image(file)
    then
      seen[Source.tidy(file.path)] = true
      table.insert(opened, readers.open(file, options))
    end
  end
  lists.map(files, open)
  for _, container in ipairs(opened) do
    container.reel = rm.get(container.reel)
    if container.reel then
      table.insert(read, container)
      lists.map(container.reel.related or {}, open)
    end
  end
  return read
end

---A scene that only divides a sheet yields to any file that says more of it, and to the first such.
local function without_fallbacks(all)
  local described = {}
  for _, container in ipairs(all) do
    for _, path in ipairs(not container.reel.is_fallback and container.reel.sheets or {}) do
      described[path] = true
    end
  end
  return lists.filter(all, function(container)
    local path = container.reel.is_fallback and container.reel.sheets[1]
    local is_needed = not described[path]
    described[path or ""] = true
    return is_needed
  end)
end

---A file that only goes with one image is left out with it.
local function without_orphans(all, files)
  local paths = lists.set(lists.pluck(files, "path"))
  return lists.filter(all, function(container)
    local reel = container.reel
    return #files == 1 or reel.family or not reel.stands_for or paths[reel.stands_for]
  end)
end

local function mark_of(picture)
  return rm.hash { picture.source and picture.source.path or picture.image or false }
end

local function mark_of_list(reel, list)
  local marks = { list.name }
  for _, place in ipairs(list) do
    local mark = mark_of(reel.frames[place])
    if mark ~= marks[#marks] then
      table.insert(marks, mark)
    end
  end
  return table.concat(marks, " ")
end

---A scene repeats the clips of the resource that it uses, and a sheet is often described once for
---each engine.
local function drop_repeated_lists(described)
  local seen = {}
  for _, container in ipairs(described) do
    local reel = container.reel
    for _, list in ipairs(tags.play(reel.tags or {}, #reel.frames, container.file)) do
      seen[mark_of_list(reel, list)] = true
    end
  end
  for _, container in ipairs(described) do
    local reel = container.reel
    local listed = reel.lists or {}
    reel.lists = lists.filter(listed, function(list)
      local mark = mark_of_list(reel, list)
      local is_new = not seen[mark]
      seen[mark] = true
      return is_new
    end)
    if #listed > 0 and #reel.lists == 0 then
      reel.frames = {}
    elseif #reel.lists < #listed then
      reel.is_listed, reel.is_partly_repeated = true, true
    end
  end
end

local function spells_out_clips(container)
  return #container.reel.lists + #(container.reel.tags or {}) > 0
end

---Of the files that describe one sheet, one that only has rectangles adds nothing to the others.
local function drop_repeated_frames(described)
  local seen = {}
  for _, has_clips in ipairs { true, false } do
    for _, container in ipairs(described) do
      local reel, is_new = container.reel, false
      if spells_out_clips(container) == has_clips then
        local marks = lists.map(reel.frames, function(picture)
          return reel.sheets[1] and reel.sheets[1] .. mark_of(picture) or ""
        end)
        for _, mark in ipairs(marks) do
          is_new = is_new or not seen[mark]
        end
        for _, mark in ipairs(marks) do
          seen[mark] = true
        end
        reel.frames = (is_new or has_clips) and reel.frames or {}
      end
    end
  end
end

---"hero2.json" is "hero.json" saved again if it has nearly all the same frames, by the same names.
local function drop_twins(described)
  local first_of = {}
  for _, container in ipairs(described) do
    local reel, family = container.reel, animations.family_of(container.file.stem)
    local repeated, twin = 0, nil
    for _, picture in ipairs(spells_out_clips(container) and {} or reel.frames) do
      local mark = ("%s/%s/%s"):format(family, picture.label, mark_of(picture))
      first_of[mark] = first_of[mark] or container
      if first_of[mark] ~= container then
        repeated, twin = repeated + 1, first_of[mark]
      end
    end
    if twin and repeated >= TWIN_SHARE * #reel.frames then
      local option = ('exclude="%s.*"'):format(twin.file.stem)
      rm.finding {
        severity = "note",
        code = "ignored",
        file = container.file,
        message = "left out: it repeats " .. twin.file.name,
        settle = { { option = option, lead = "to use it instead" } },
      }
      reel.frames = {}
    end
  end
end

---Rectangles with no names are the cells of a sheet, which is then named as any other.
local function as_grid(container)
  local reel = container.reel
  container.kind, container.file = "grid", rm.file(reel.stands_for)
  reel.frames = reel.cells
  for _, picture in ipairs(reel.frames) do
    picture.label = nil
  end
end

local function family_of(file)
  return file.folder .. "/" .. animations.family_of(file.stem)
end

---@return table<string, true> sheets by path
---@return table<string, true> props by path
---@return table<string, true> families of the whole images that a clip plays
local function claims_of(all)
  local sheets, props, families = {}, {}, {}
  for _, container in ipairs(all) do
    local reel = container.reel
    for _, path in ipairs(reel.sheets or {}) do
      sheets[Source.tidy(path)] = true
    end
    for _, path in ipairs(reel.props or {}) do
      props[Source.tidy(path)] = true
    end
    for _, picture in ipairs(#(reel.lists or {}) > 0 and reel.frames or {}) do
      if picture.source then
        families[family_of(picture.source)] = true
      end
    end
  end
  return sheets, props, families
end

---The images that no data file speaks for.
local function loose_images(files, all, source)
  local sheets, props, families = claims_of(all)
  local paths, unplayed = lists.set(lists.pluck(files, "path")), {}
  local loose = lists.filter(files, function(file)
    local path = Source.tidy(file.path)
    if not readers.is_image(file) or sheets[path] then
      return false
    elseif source.included[file.path] then
      return true
    elseif props[path] or next(families) and families[family_of(file)] then
      table.insert(unplayed, file)
      return false
    end
    local better = readers.FORMATS:by_name_of(file).second_to
    return not (better and paths[(file.path:gsub("[^.]*$", better, 1))])
  end)
  if #unplayed > 0 then
    source:set_aside_all(unplayed, "no clip of the game's own plays it")
  end
  return loose
end

---Only the game's code knows where the clips start among many frames that are merely numbered.
---@param container art.Container
function containers.warn_if_unnamed(container)
  local reel, families = container.reel, {}
  local is_divided = #(reel.lists or {}) + #(reel.tags or {}) > 0 or next(container.ranges or {})
  if container.kind ~= "atlas" or is_divided or #reel.frames <= LONGEST_CLIP then
    return
  end
  for _, picture in ipairs(reel.frames) do
    families[animations.family_of(picture.label or "")] = true
  end
  local family = next(families)
  if
    not next(families, family) and not vocabulary.names_a_clip(container.file.path .. " " .. family)
  then
    local MESSAGE = "nothing names its clips, and its %d frames may be more than one; divide it "
      .. "with ranges.idle=0-5, or name the file for its action"
    local message, settle = MESSAGE:format(#reel.frames), { decisions.keeping() }
    rm.finding { code = "rows", file = container.file, message = message, settle = settle }
  end
end

local function is_firm(container)
  return not container.reel.is_tentative
end

---In a plan.
---@param files rigmill.File[] of known formats
---@param options table
---@param source? art.Source with none, no image is loose
---@return art.Container[] containers with their reels read
---@return rigmill.File[] loose the images that are not their sheets
---@return table<string, art.Fact> facts by path, of those images
function containers.open(files, options, source)
  local all, facts = without_orphans(read_all(files, options), files), {}
  multipacks.match_scales(all)
  all = multipacks.join(all)
  animations.resolve(all)
  for _, container in ipairs(all) do
    if container.reel.fact then
      facts[container.reel.stands_for] = container.reel.fact
    end
  end
  all = without_fallbacks(lists.filter(all, is_firm))
  local loose = source and loose_images(files, all, source) or {}
  local described = lists.filter(all, function(container)
    return container.kind == "atlas" and container.reel.sheets
  end)
  if #described > 1 then
    drop_repeated_lists(described)
    drop_repeated_frames(described)
    drop_twins(described)
  end
  all = lists.filter(all, function(container)
    return #container.reel.frames > 0 or container.kind ~= "atlas"
  end)
  for _, container in ipairs(all) do
    if container.reel.is_unnamed then
      as_grid(container)
    end
  end
  return all, loose, facts
end

---Gives loose images the pivots that their data files have, where all of a run have one.
---@param runs art.Run[] changed in place
---@param facts table<string, art.Fact>
function containers.add_pivots(runs, facts)
  for _, run in ipairs(next(facts) and runs or {}) do
    local pivoted = lists.filter(run.frames, function(frame)
      return (facts[frame.file] or {}).pivot
    end)
    for _, frame in ipairs(#pivoted == #run.frames and pivoted or {}) do
      frame.pivot = facts[frame.file].pivot
    end
  end
end

return containers
