-- The characters that lie side by side in a folder, where names alone show them: rigs, and
-- subfolders that repeat each other's clips. Each becomes a target, so that one may fail and the
-- rest be built. Frames that need a closer look are left to the sprites pipeline.
local Source = require "pipelines.art.source"
local copy = require "pipelines.base.copy"
local find = require "pipelines.rig.find"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local rooms_of = require "pipelines.auto.rooms"
local vocabulary = require "pipelines.base.vocabulary"

local neighbours = {}

---Beside a rig, art is frames and not its parts if this share of it names an action.
local ACTING_SHARE = 0.5

---The files in which a game lists clips whose images lie anywhere.
local SCENES = { tscn = true, tres = true, anim = true }

local function is_art(file)
  return (readers.kind_of(file) or "atlas") ~= "atlas"
end

local function is_working_file(file)
  return readers.kind_of(file) == "source"
end

---@return auto.Character
local function of_frames(name, path, exclude)
  local options = { source = path, characters = true, exclude = exclude }
  return { name = name, pipeline = "sprites", options = options }
end

local function repeats_a_clip(room, rooms)
  for _, other in ipairs(rooms) do
    for clip in pairs(other ~= room and room.clips or {}) do
      if other.clips[clip] then
        return true
      end
    end
  end
  return false
end

local function is_a_character(room, rooms)
  local is_companion = vocabulary.says(room.name, "backup") or vocabulary.says(room.name, "normals")
  return repeats_a_clip(room, rooms) and not is_companion
end

---Only where every subfolder is a character, and what lies loose is pictures of them.
---@return auto.Character[]
local function among_frames(rooms, loose)
  for _, file in ipairs(loose.art) do
    if not vocabulary.says(file.stem, "copy") then
      return {}
    end
  end
  local found = {}
  for index, room in ipairs(rooms) do
    if not is_a_character(room, rooms) then
      return {}
    end
    found[index] = of_frames(room.name, room.path)
  end
  return found
end

local function stem_of(rig)
  return (rig.stem:gsub("%.rig$", ""))
end

local function holds_frames(room)
  local names_clips = next(room.clips) ~= nil and room.acting >= ACTING_SHARE * #room.art
  return names_clips or #lists.filter(room.art, is_working_file) > 0
end

---A folder of parts lies beside its rig, and is often called after it.
local function may_hold_parts(room, loose)
  for _, rig in ipairs(loose.rigs) do
    local has_pages = find.FORMATS:find(rig).beside
    if not has_pages or names.letters(stem_of(rig)) == names.letters(room.name or "") then
      return true
    end
  end
  return false
end

---The frames that lie loose among rigs and subfolders, without those.
---@return auto.Character?
local function loose_frames(rooms, loose)
  local exclude, own = {}, copy(loose)
  for _, room in ipairs(rooms) do
    table.insert(exclude, "/" .. rm.escape(room.name))
  end
  for _, rig in ipairs(loose.rigs) do
    table.insert(exclude, "/" .. rm.escape(stem_of(rig)) .. ".*")
    own.art = lists.filter(own.art, function(file)
      return not names.after(file.stem, stem_of(rig))
    end)
  end
  if #own.art > 0 and holds_frames(own) and not may_hold_parts(loose, loose) then
    local lead = names.lead(own.art[1].stem) or own.art[1].stem
    return of_frames(lead ~= "" and lead or "sprites", loose.path, exclude)
  end
end

---What is no rig: frames, and clips of motion that no rig lies beside.
---@return auto.Character[]
local function beside_rigs(rooms, loose)
  local found = { loose_frames(rooms, loose) }
  for _, room in ipairs(rooms) do
    local is_free = #room.rigs == 0 and not may_hold_parts(room, loose)
    if is_free and #room.motion > 0 and #loose.rigs == 0 then
      table.insert(
        found,
        { name = room.name, pipeline = "locomotion", options = { source = room.path } }
      )
    elseif is_free and holds_frames(room) and not vocabulary.is_filler(room.name) then
      table.insert(found, of_frames(room.name, room.path))
    end
  end
  return found
end

local function are_distinct(texts)
  local seen = {}
  for _, text in ipairs(texts) do
    if seen[text:lower()] then
      return false
    end
    seen[text:lower()] = true
  end
  return true
end

---Rigs go by their files' names, unless those are alike or other characters lie beside them.
---@return auto.Character[]
local function among_rigs(rooms, loose, rigs)
  local found = beside_rigs(rooms, loose)
  local goes_by_folder = #found > 0 or not are_distinct(lists.map(rigs, stem_of))
  for _, room in ipairs(lists.append({ loose }, rooms)) do
    for _, rig in ipairs(room.rigs) do
      local name = goes_by_folder and #room.rigs == 1 and room.name or stem_of(rig)
      table.insert(found, { name = name, pipeline = "rig", options = { source = rig.path } })
    end
  end
  local taken = {}
  for index, character in ipairs(found) do
    character.name = character.name .. (taken[character.name:lower()] and "_" .. index or "")
    taken[character.name:lower()] = true
  end
  return found
end

---The search for rigs ends at the first kind that it finds, so each other subfolder gets its own.
local function all_rigs(first, art)
  local rooms, loose = rooms_of { art = art, rigs = first, motion = {} }
  local rigs = lists.append({}, first)
  for _, room in ipairs(#loose.rigs == 0 and rooms or {}) do
    lists.append(rigs, #room.rigs == 0 and find.rigs(room.path) or {})
  end
  return rigs
end

local function is_only_motion(found)
  return #lists.filter(found, function(character)
    return character.pipeline ~= "locomotion"
  end) == 0
end

---A scene that lies outside all the subfolders may make one character of them.
---@param files rigmill.File[]
---@param rooms auto.Room[]
local function has_common_scene(files, rooms)
  for _, file in ipairs(files) do
    local holders = SCENES[file.extension]
      and lists.filter(rooms, function(room)
        return file.path:sub(1, #room.path + 1) == room.path .. "/"
      end)
    if holders and #holders == 0 then
      return true
    end
  end
  return false
end

---@param path string a folder
---@param options table what --set gave
---@param rigs rigmill.File[] those that the search of the whole folder found
---@param motion rigmill.File[] likewise
---@return auto.Character[] fewer than two if it is one character, or if names cannot tell
function neighbours.find(path, options, rigs, motion)
  local files = Source.open(path, {}).files
  local art = lists.filter(files, is_art)
  if #rigs + #motion > 0 then
    rigs = #rigs > 0 and all_rigs(rigs, art) or rigs
    local rooms, loose = rooms_of { art = art, rigs = rigs, motion = motion }
    local found = among_rigs(rooms, loose, rigs)
    local is_one_mover = #rigs == 0 and (#loose.motion > 0 or is_only_motion(found))
    return is_one_mover and {} or found
  end
  local is_locked = rm.exists(require("pipelines.sprites.lock").path(path, true))
  if #art == 0 or is_locked or options.include or options.exclude then
    return {}
  end
  local rooms, loose = rooms_of { art = art, rigs = {}, motion = {} }
  return has_common_scene(files, rooms) and {} or among_frames(rooms, loose)
end

return neighbours
