-- What rigmill itself writes with export=json.
local atlas_data = require "pipelines.art.atlas_data"
local atlases = require "pipelines.art.atlases"
local rm = require "rigmill"

local numbers, refuse = atlas_data.numbers, atlas_data.refuse
local table_in, text_of = atlas_data.table_in, atlas_data.text_of

local SAME_TIME = 1e-4 -- seconds; the export rounds its times

---@return art.Region
local function read_region(label, frame, canvas)
  local what = ('frame "%s"'):format(label)
  local origin = numbers(table_in(canvas, "origin"), { 1, 2 }, "its canvas")
  local size = numbers(canvas, { "width", "height" }, "its canvas")
  local offset = numbers(table_in(frame, "offset"), { 1, 2 }, what)
  local stored = numbers(frame, { "x", "y", "width", "height" }, what)
  local left, is_mirrored = origin[1] + offset[1], frame.mirror == true
  if is_mirrored then -- the offset is where it is seen, and a region is mirrored with its canvas
    left = size[1] - left - stored[3]
  end
  return {
    label = label,
    stored = stored,
    place = { left, origin[2] + offset[2], size[1], size[2] },
    is_mirrored = is_mirrored,
    pivot = origin,
    duration = atlas_data.seconds(frame.duration),
  }
end

---By label, the names of the events that fall within each frame.
local function add_events(events, clip, regions)
  for index in ipairs(table_in(clip, "events")) do
    local event, place = table_in(clip.events, index), 1
    local left = (atlas_data.seconds(event.time) or 0) + SAME_TIME
    while regions[place + 1] and left >= (regions[place].duration or 0) do
      left, place = left - (regions[place].duration or 0), place + 1
    end
    if regions[place] and text_of(event.name) then
      local label = regions[place].label
      events[label] = events[label] or {}
      table.insert(events[label], text_of(event.name))
    end
  end
end

local function add_clip(atlas, clip, canvas, events)
  local animation = { name = text_of(clip.name) or "", keys = {}, loop = clip.loop == true }
  local regions = {}
  for index in ipairs(table_in(clip, "frames")) do
    local frame, label = table_in(clip.frames, index), ("%s/%d"):format(animation.name, index - 1)
    local page = atlas.pages[numbers(frame, { "page" }, "a frame")[1] + 1]
      or refuse('frame "%s" is on no page', label)
    animation.keys[index], regions[index] = label, read_region(label, frame, canvas)
    table.insert(page.regions, regions[index])
  end
  add_events(events, clip, regions)
  table.insert(atlas.animations, animation)
end

local function recognises(file)
  local text = rm.read(file)
  return text:find '^[^"]*"canvas"%s*:' and text:find '"origin"' and text:find '"clips"%s*:'
end

local function read(file)
  local data, atlas, events = rm.json.decode(file), { pages = {}, animations = {} }, {}
  for index in ipairs(table_in(data, "pages")) do
    atlas.pages[index] = { image = text_of(table_in(data.pages, index).file), regions = {} }
  end
  for index in ipairs(table_in(data, "clips")) do
    add_clip(atlas, table_in(data.clips, index), table_in(data, "canvas"), events)
  end
  local reel = atlases.cut(file, atlas)
  for _, picture in ipairs(reel and reel.frames or {}) do
    picture.events = events[picture.label]
  end
  return reel
end

---@type art.Format
return {
  title = "rigmill's JSON",
  extensions = { "json" },
  kind = "atlas",
  recognises = recognises,
  read = read,
}
