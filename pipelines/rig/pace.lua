-- Compiles a rig file's `walk`: the pace by which the runtime moves the feet, and the same steps as
-- keys of the clip "walk", for whatever plays plain clips. runtime/walk.c is the other half.
local check = require "pipelines.rig.check"
local events = require "pipelines.rig.events"
local keys = require "pipelines.rig.keys"
local matrix = require "pipelines.pack.matrix"
local source = require "pipelines.rig.source"

local pace = {}

local FIELDS = {
  feet = "table",
  stride = "size",
  scale = "size",
  planted = "size",
  lift = "size",
  settle = "size",
}
local DEFAULTS = { stride = 40, scale = 1, planted = 0.15, lift = 1.5, settle = 0.2 }
local MOST_PLANTED, LEAST_SIZE = 0.95, 0.01
local EASE = 0.15 -- of a swing, at each end
local DURATION, SAMPLES = 0.5, 120
local TIME_DECIMALS = 5

local function read(written, skeleton)
  local walk = source.copy(DEFAULTS, check.fields(written, FIELDS, "`walk`"))
  if not walk.feet or #walk.feet ~= 2 or walk.feet[1] == walk.feet[2] then
    check.mistake(written, "feet", 'name the two bones that walk: feet = { "left", "right" }')
  elseif walk.planted > MOST_PLANTED then
    check.mistake(written, "planted", "planted is a share of a step, from 0 to %g", MOST_PLANTED)
  end
  for _, field in ipairs { "stride", "scale" } do
    if walk[field] < LEAST_SIZE then
      check.mistake(written, field, "%s must be at least %g", field, LEAST_SIZE)
    end
  end
  for index, foot in ipairs(walk.feet) do
    if skeleton:bone(walk.feet, index).parent then
      local MESSAGE = '"%s" would be carried off the ground by its parent; give a foot none'
      check.mistake(walk.feet, index, MESSAGE, foot)
    end
  end
  walk.stride = walk.stride / walk.scale
  return walk
end

---A foot's offset from rest, at a share of the step that begins as it lands.
local function foot_at(walk, way, share)
  local swing = math.max(share - walk.planted, 0) / (1 - walk.planted)
  local edge = math.min(swing, 1 - swing)
  local covered = (edge < EASE and edge * edge / (2 * EASE) or edge - EASE / 2) / (1 - EASE)
  local eased = swing < 0.5 and covered or 1 - covered
  local ahead = (walk.planted / 2 - share + eased) * walk.stride
  return { x = ahead * way.x, y = ahead * way.y - walk.lift * 4 * swing * (1 - swing) }
end

---`start` is the share of its step that the foot has made as the clip begins.
local function add_foot(clip, walk, way, foot, start)
  local landing = -start % 1
  local phases = { landing, (landing + walk.planted) % 1 }
  for sample = 0, SAMPLES do
    table.insert(phases, sample / SAMPLES)
  end
  table.sort(phases)
  for _, channel in ipairs { "y", way.x ~= 0 and "x" or nil } do
    local samples = {}
    for _, phase in ipairs(phases) do
      local time = matrix.round(phase * clip.duration, TIME_DECIMALS)
      local offset = foot_at(walk, way, (phase + start) % 1)
      if #samples == 0 or time > samples[#samples].time then
        table.insert(samples, { time = time, value = offset[channel] })
      end
    end
    table.insert(clip.tracks, { bone = foot, channel = channel, keys = keys.fit(samples, channel) })
  end
  local time = matrix.round(landing * clip.duration, TIME_DECIMALS)
  events.insert(clip.events, { name = "step", time = time, text = foot })
end

local function find(clips, name)
  for _, clip in ipairs(clips) do
    if clip.name == name then
      return clip
    end
  end
end

local function add_feet(clip, walk, way)
  for index, foot in ipairs(walk.feet) do
    add_foot(clip, walk, way, foot, (walk.planted + index - 1) / 2)
  end
end

---A rig with facings also gets the walk down the screen, and up it.
local function add_ways(rig, walk, clip)
  local face = (rig.optional.face or {})[1] or {}
  for facing, y in pairs(face.up and { down = 1, up = -1 } or {}) do
    local copy = source.copy(clip, { name = "walk-" .. facing })
    copy.tracks, copy.events = source.copy(clip.tracks), source.copy(clip.events)
    add_feet(copy, walk, { x = 0, y = y })
    if not find(rig.clips, copy.name) then
      table.insert(rig.clips, copy)
    end
  end
  add_feet(clip, walk, { x = 1, y = 0 })
end

---@param rig pack.Rig
---@param written table? the rig file's `walk`
---@param skeleton rig.Skeleton
function pace.add(rig, written, skeleton)
  if not written then
    return
  end
  local walk, clip = read(written, skeleton), find(rig.clips, "walk")
  if not clip then
    clip = { name = "walk", duration = DURATION, tracks = {}, events = {} }
    table.insert(rig.clips, clip)
  end
  for _, track in ipairs(clip.tracks) do
    local is_foot = track.bone == walk.feet[1] or track.bone == walk.feet[2]
    if is_foot and (track.channel == "x" or track.channel == "y") then
      local MESSAGE = '`walk` moves "%s", so remove its x and y from the clip "walk"'
      check.mistake(written, "feet", MESSAGE, track.bone)
    end
  end
  clip.loop, clip.stride = true, walk.stride
  add_ways(rig, walk, clip)
  walk.first_foot, walk.second_foot = unpack(walk.feet)
  walk.walk, walk.idle = "walk", find(rig.clips, "idle") and "idle"
  rig.optional.pace = { walk }
end

return pace
