-- Measures 2D clips: a rig's from its foot bones, and frames from their silhouettes.
local canvas = require "pipelines.pack.canvas"
local feet_of = require "pipelines.gait.feet"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local takes = require "pipelines.pack.takes"
local vocabulary = require "pipelines.base.vocabulary"

local flat = { FRAME_LIMIT = 120 } -- far more than a cycle has

local FRONT_VIEW = 30 -- degrees from straight up or down
local FPS = 12 -- of frames that have no duration

local function completed(gait, duration, loops, rate)
  gait.duration_s, gait.key_rate_hz = duration, rate and rate > 0 and rate or nil
  gait.loop, gait.cycle_s = loops and "closed" or "no", loops and duration or nil
  gait.speed = gait.speed or gait.stride and gait.stride / duration
  gait.stride = gait.speed and gait.speed * duration
  return gait
end

local function no_gait()
  return { in_place = true, confidence = 0 }
end

---Call it in a step.
---@param name string the clip's
---@param images rigmill.Image[]|atlas.Piece[] on one canvas
---@param starts number[] in seconds
---@param duration number
---@return gait.Gait
function flat.from_silhouettes(name, images, starts, duration)
  local phases, heading = {}, vocabulary.heading(name, true)
  for index, start in ipairs(starts) do
    phases[index] = math.min(start / duration, 1)
  end
  local from_front = heading ~= nil and math.abs(math.abs(heading) - 90) > 90 - FRONT_VIEW
  local gait = rm.phase.measure_frames(images, phases, from_front)
  -- A silhouette tells only left from right, so a name that says more is believed.
  if gait.left and heading and (math.abs(heading) ~= 90 or not gait.heading_deg) then
    gait.stride = gait.stride and gait.stride / math.abs(math.sin(math.rad(heading)))
    gait.heading_deg, gait.heading_from = heading, "name"
  end
  return gait
end

local function from_flipbook(take, clip)
  local starts, middles, keys = {}, {}, clip.tracks[1].keys
  for index, key in ipairs(keys) do
    starts[index] = key.time
    middles[index] = (key.time + (keys[index + 1] and keys[index + 1].time or clip.duration)) / 2
  end
  local packed, poses = takes.open(take, middles)
  local view = canvas.around(rm.bake.bounds(packed, poses), {})
  view.columns, view.rows = 1, 1
  return flat.from_silhouettes(clip.name, rm.bake.draw(packed, poses, view), starts, clip.duration)
end

---By the first of a rig's ways to find its feet that shows a gait; else the surest of them.
local function from_bones(take, clip, feet)
  local surest, packed = no_gait(), takes.open(take, {})
  for _, way in ipairs(feet_of(take.rig, clip, feet)) do
    local wanted = way.bones
    wanted.clip, wanted.heading = clip.name, vocabulary.heading(clip.name, true)
    local gait = rm.phase.measure_bones(way.pack or packed, wanted)
    if gait.left then
      return gait
    end
    surest = gait.confidence >= surest.confidence and gait or surest
  end
  return surest
end

---@type fun(take: pack.Take, feet: string[]?): gait.Gait
flat.measure_take = rm.step("gait.measure", function(take, feet)
  local clip, gait = take.rig.clips[1], no_gait()
  local moves = clip.loop and clip.duration > 0 and #clip.tracks > 0
  if moves and clip.frames > 0 and clip.frames <= flat.FRAME_LIMIT then
    gait = from_flipbook(take, clip)
  elseif moves and clip.frames == 0 then
    gait = from_bones(take, clip, feet)
  end
  return completed(gait, clip.duration, clip.loop, clip.fps)
end, "Measures the gait in one clip of a 2D rig.") --[[@as function]]

---Every clip of a pack.
---@param file rigmill.File
---@param feet? string[]
---@return locomotion.Clip[]
function flat.measure_pack(file, feet)
  local rig, clips = rm.get(pack.read(file)), {}
  for index, clip in ipairs(rig.clips) do
    local gait = flat.measure_take(takes.plain(rig, clip), feet)
    clips[index] = { name = clip.name, gait = gait, source = { file = file } }
  end
  return rm.get(clips)
end

---Every clip in a folder of frames, each taken as a loop. Call it in a step.
---@param path string
---@return locomotion.Clip[]
function flat.measure_frames(path)
  local art, clips = require "pipelines.art", {}
  for index, clip in ipairs(art.find(path).clips) do
    local images, starts, duration, fits = {}, {}, 0, #clip.frames <= flat.FRAME_LIMIT
    for number, frame in ipairs(clip.frames) do
      if fits then
        images[number] = art.load(frame)
      end
      starts[number] = duration
      duration = duration + (frame.duration and frame.duration > 0 and frame.duration or 1 / FPS)
    end
    local gait = fits and flat.from_silhouettes(clip.name, images, starts, duration) or no_gait()
    completed(gait, duration, true, #starts / duration)
    clips[index] = { name = clip.name, gait = gait, source = { file = rm.file(path) } }
  end
  return clips
end

return flat
