-- What the page lists of a rig. Its poses come from the pack, which the page's runtime opens.
local lists = require "pipelines.base.lists"
local pictures = require "pipelines.report.pictures"

local CUTOUT =
  { "name", "page", "x", "y", "width", "height", "left", "top", "full_width", "full_height" }

local function pick(list, ...)
  local picked = {}
  for index, entry in ipairs(list) do
    picked[index] = {}
    for _, field in ipairs { ... } do
      picked[index][field] = entry[field]
    end
  end
  return picked
end

local function first_ring(tables)
  local ring, spokes = (tables.ring or {})[1], {}
  for index = 1, ring and ring.spokes or 0 do
    local spoke = tables.spoke[index]
    spokes[index] =
      { clip = spoke.clip, heading_deg = spoke.heading, speed = spoke.speed, offset = spoke.offset }
  end
  return spokes[1] and { cycle_s = ring.cycle, spokes = spokes }
end

local function holders(clip)
  local keys = {}
  for _, track in ipairs(clip.tracks) do
    for _, key in ipairs(track.channel == "holder" and track.keys or {}) do
      table.insert(keys, { slot = track.slot, time = key.time, bone = key.value })
    end
  end
  return keys
end

local function shape_of(page)
  return pictures.shape(page.png)
end

local function outline_clip(clip)
  local starts = clip.frames > 0 and lists.pluck(clip.tracks[1].keys, "time") or nil
  local events = pick(clip.events, "name", "time")
  return {
    name = clip.name,
    duration = clip.duration,
    loop = clip.loop,
    events = events,
    starts = starts,
    fps = starts and clip.fps,
    holders = holders(clip),
  }
end

---Its shape is `Outline`, in page/types.d.ts.
---@param rig pack.Rig complete
---@return table
return function(rig)
  return {
    pixel_art = rig.pixel_art,
    bones = pick(rig.bones, "name", "parent", "length"),
    slots = pick(rig.slots, "name", "bone"),
    skins = pick(rig.skins, "name"),
    faces = rig.optional.face or {},
    ring = first_ring(rig.optional),
    variants = rig.variants,
    marks = pick(rig.marks, "name", "shape", "width", "height"),
    images = pick(rig.images, unpack(CUTOUT)),
    pages = pick(rig.pages, "width", "height"),
    shapes = #rig.bones > 1 and lists.map(rig.pages, shape_of) or {},
    clips = lists.map(rig.clips, outline_clip),
  }
end
