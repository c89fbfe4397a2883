-- In a step: draws a take, and runs on it the checks in pipelines/verify/checks.
local Subject = require "pipelines.verify.subject"
local details = require "pipelines.verify.details"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local modules_in = require "pipelines.base.modules"
local pixels = require "pipelines.verify.pixels"
local rm = require "rigmill"
local swings = require "pipelines.verify.swings"
local timing = require "pipelines.pack.timing"

-- At fewer frames a second, a fast swing cannot be told from a jump.
local LEAST_RATE = 24

local CHANGE_DECIMALS = 4

---@class verify.Film
---@field take pack.Take
---@field pack rigmill.Blob
---@field poses table
---@field canvas pack.Canvas
---@field baked? boolean whether these very frames are the output
---@field kept? rigmill.Finding[] takes the findings, which are then not told

---A module in pipelines/verify/checks. It is called for every take, and tells of faults with
---`subject:report`. `measured` is what rm.verify.film gave; for a clip's first take it also has
---`paths`, from rm.verify.motion.
---@alias verify.Check fun(subject: verify.Subject, film: verify.Film, measured: table)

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
---@field findings? rigmill.Finding[] of a take in one of several skins, which are yet to be told
---@field losses? verify.Loss[] only if `every` check is run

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
  wanted.islands = clip and take.first and wanted.openings
  local measured = rm.verify.film(film.pack, film.poses, film.canvas, wanted)
  local subject = Subject {
    frames = measured.frames,
    loop = clip and clip.loop,
    settings = settings,
    kept = film.kept,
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
  if clip and not is_flipbook and take.first then
    measured.paths = rm.verify.motion(film.pack, film.poses)
    verdict.measures.swings = swings(take.rig.bones, measured.paths)
  end
  for _, name in ipairs(modules_in "pipelines.verify.checks") do
    require("pipelines.verify.checks." .. name)(subject, film, measured)
  end
  return verdict
end
