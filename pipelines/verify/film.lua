-- In a step: draws a take, and runs on it the checks that suit it.
local Subject = require "pipelines.verify.subject"
local canvas = require "pipelines.pack.canvas"
local changes = require "pipelines.verify.changes"
local details = require "pipelines.verify.details"
local figure = require "pipelines.verify.figure"
local joints = require "pipelines.verify.joints"
local keys = require "pipelines.verify.keys"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local openings = require "pipelines.verify.openings"
local parts = require "pipelines.verify.parts"
local pixels = require "pipelines.verify.pixels"
local rm = require "rigmill"
local swings = require "pipelines.verify.swings"
local timing = require "pipelines.pack.timing"

-- No jump of a bone or a part is reported below this, whatever the character's size.
local LEAST_SHIFT_PIXELS = 1.5

-- At fewer frames a second, a fast swing cannot be told from a jump.
local LEAST_RATE = 24

local CHANGE_DECIMALS = 4

---@class verify.Film
---@field take pack.Take
---@field pack rigmill.Blob
---@field poses table
---@field canvas pack.Canvas
---@field baked? boolean whether these very frames are the output

---@class verify.Verdict
---@field measures? verify.Measures none if the frames are too far apart to judge the motion by
---@field sheets? rigmill.Image[] if the film is baked
---@field losses? verify.Loss[]

---What the report draws of a take. The lists have a number for each frame.
---@class verify.Measures
---@field clip? string
---@field variant? string
---@field skin? string
---@field loop boolean
---@field times number[] seconds
---@field coverage integer[] opaque pixels
---@field change number[] from the frame before, 0 to 1; a one-shot's first is 0
---@field height integer[] pixels
---@field swings? { bone: string, degrees: number, x: number, y: number }[] of a clip's first take
---@field losses? verify.Loss[] only if `every` check is run

local function never_changes(subject)
  for _, frame in ipairs(subject.frames) do
    if frame.change > subject.settings.stall then
      return false
    end
  end
  return subject.count > 1 and subject.frames[1].shown
end

local function check_bones(subject, film, measured, meant)
  local rig, times = film.take.rig, film.poses.times
  local first_pose = { clip = film.poses.clip, skin = film.poses.skin, times = { 0 } }
  local size = canvas.longer_side(rm.bake.bounds(film.pack, first_pose) or { 0, 0, 0, 0 })
  local least_shift = math.max(subject.settings.joint_shift * size, LEAST_SHIFT_PIXELS)
  local paths = rm.verify.motion(film.pack, film.poses)
  local rest_pose = { skin = film.poses.skin, variant = film.poses.variant, times = { 0 } }
  joints.check(subject, {
    rig = rig,
    paths = paths,
    rest = rm.verify.motion(film.pack, rest_pose),
    counts = measured.parts,
    meant = meant,
    least_shift = least_shift,
    fps = 1 / (times[2] or 1),
  })
  parts.handovers(subject, film, least_shift)
  if keys.move_bones(rig.clips[1]) and never_changes(subject) then
    local message = "the clip moves bones, yet nothing that shows moves; see which bones it keys"
    local limit = subject.settings.stall
    subject:report(2, { code = "stall", message = message, value = 0, threshold = limit })
  end
  return swings(rig.bones, paths)
end

local function check_rig(subject, film, measured)
  local rig, clip = film.take.rig, film.take.rig.clips[1]
  local meant = keys.steps(clip, film.poses.times)
  pixels.empty(subject, "warning")
  pixels.coverage(subject, "warning", parts.steady_coverage(subject, measured.parts))
  changes.pop(subject, "warning", meant)
  parts.missing(subject, rig.slots, measured.parts)
  return film.take.first and check_bones(subject, film, measured, meant) or nil
end

---Drawn frames squash, smear and hold on purpose, so most of what the pixel pass sees is no fault.
local function check_flipbook(subject)
  pixels.empty(subject, "warning")
  figure(subject)
  if subject.settings.every then
    pixels.coverage(subject, "note")
    changes.pop(subject, "note")
  end
  changes.stall(subject, "note", not subject.settings.every)
end

---@param subject verify.Subject
---@return verify.Measures
local function measures_of(subject, times)
  local measures = { loop = subject.loop or false, times = times, change = {} }
  for key, name in pairs(subject.names) do
    measures[key] = name
  end
  measures.coverage = lists.pluck(subject.frames, "coverage")
  measures.height = lists.pluck(subject.frames, "height")
  for index, frame in ipairs(subject.frames) do
    local counts = index > 1 or subject.loop
    measures.change[index] = counts and matrix.round(frame.change, CHANGE_DECIMALS) or 0
  end
  return measures
end

local function is_too_coarse(clip, count)
  return count < timing.count(clip, math.min(timing.fps(clip), LEAST_RATE))
end

---@param film verify.Film
---@param settings verify.Settings
---@return verify.Verdict
return function(film, settings)
  local take, clip = film.take, film.take.rig.clips[1]
  local is_flipbook = clip and clip.frames > 0
  local is_coarse = film.baked and not is_flipbook and is_too_coarse(clip, #film.poses.times)
  local wanted = { sheets = film.baked, openings = not (is_flipbook or is_coarse) }
  local measured = rm.verify.film(film.pack, film.poses, film.canvas, wanted)
  local subject = Subject {
    frames = measured.frames,
    loop = clip and clip.loop,
    settings = settings,
    names = { clip = take.clip, variant = take.variant, skin = take.skin },
  }
  local verdict = { sheets = measured.sheets }
  if film.baked then
    pixels.clipped(subject, "error")
  end
  if clip and not is_flipbook then
    verdict.losses = details.losses(subject, take.rig.slots, measured.lost)
  end
  if is_coarse then
    return verdict
  end
  verdict.measures = measures_of(subject, film.poses.times)
  if is_flipbook then
    check_flipbook(subject)
  else
    verdict.measures.swings = clip and check_rig(subject, film, measured)
    openings.check(subject, measured)
  end
  return verdict
end
