-- The scan of every frame of every clip, summed up by clip.
local check_backdrop = require "pipelines.sprites.backdrop"
local frames = require "pipelines.sprites.frames"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local measure = {}

---What a clip's name says of it. The plan reads that, so that no step has to load the vocabulary.
---@class sprites.Manner
---@field is_airborne boolean
---@field is_cycle boolean
---@field is_upright boolean
---@field is_running boolean
---@field is_tumbling boolean
---@field is_a_thing boolean it shows an effect or a prop, and not the figure

---@class sprites.Measured
---@field name string
---@field key string what the option `clips` calls it
---@field override sprites.Override
---@field manner sprites.Manner
---@field frames sprites.Scan[]
---@field pivots table<integer, number[]> by frame, those that the art carries
---@field feet_y? number the mean over the frames that have a solid row, if any has
---@field height? number likewise
---@field file? string the path of the one file that holds or lists its frames
---@field is_centred? boolean the game draws each of its frames about the middle of the canvas
---@field keeps_size? boolean it is known to be at the reference's scale

---@param clip sprites.Clip
---@return sprites.Manner
local function manner_of(clip)
  local name, is_airborne = clip.name, clip.override.airborne
  return {
    is_airborne = is_airborne or is_airborne == nil and vocabulary.says(name, "airborne"),
    is_cycle = vocabulary.is_cycle(name),
    is_upright = vocabulary.is_upright(name),
    is_running = vocabulary.says(name, "running"),
    is_tumbling = vocabulary.says(name, "tumbling"),
    is_a_thing = vocabulary.says(name, "thing")
      and not (vocabulary.names_a_clip(name) or vocabulary.says(name, "manner")),
  }
end

---@param clip sprites.Clip
---@param scans sprites.Scan[]
---@return sprites.Measured
local function sum_up(clip, scans)
  local measured = { name = clip.name, override = clip.override, frames = scans, pivots = {} }
  measured.key, measured.manner = clip.key or clip.name, manner_of(clip)
  local container = clip.container
  measured.is_centred = container and container.reel.is_centred
  measured.file = container and container.file.path
  for index, frame in ipairs(clip.frames) do
    measured.pivots[index] = frame.pivot
  end
  measured.feet_y = lists.mean(scans, function(scan)
    return scan.feet_y
  end)
  measured.height = lists.mean(scans, function(scan)
    return scan.feet_y and scan.feet_y - scan.head_y
  end)
  return measured
end

---In a plan: scans every frame, and waits.
---@param clips sprites.Clip[]
---@param options table
---@param factor_of? fun(clip: sprites.Clip): number if given, frames are cut too, at this correction
---@return sprites.Measured[]
---@return sprites.Cut[][] cuts by clip and frame
function measure.clips(clips, options, factor_of)
  local futures, measured, cuts = {}, {}, {}
  for number, clip in ipairs(clips) do
    futures[number] = {}
    local settings = { alpha = options.feet_alpha, share = options.feet_share }
    if factor_of then
      settings.scale, settings.factor = options.scale, factor_of(clip)
      settings.pixel_art = options.pixel_art
    end
    for index in ipairs(clip.frames) do
      futures[number][index] = frames.scan(frames.job(clip, index, options.before_scan), settings)
    end
  end
  for number, results in ipairs(rm.get(futures)) do
    local scans = {}
    cuts[number] = {}
    for index, result in ipairs(results) do
      scans[index], cuts[number][index] = result.scan, result.cut
    end
    measured[number] = sum_up(clips[number], scans)
  end
  if #(options.before_scan or {}) == 0 then -- such a step may be there to take it away
    check_backdrop(clips, measured)
  end
  return measured, cuts
end

---The side of the artist's pixel, or nil for painted art. Most frames decide, so that one blurred
---effect does not.
---@param clips sprites.Measured[]
---@param pixel_art? boolean the option
---@return integer?
function measure.pixel_size(clips, pixel_art)
  local balance, size = 0, nil
  for _, clip in ipairs(clips) do
    for _, scan in ipairs(clip.frames) do
      if scan.pixel_size == 0 then
        balance = balance - 1
      elseif scan.pixel_size then
        balance, size = balance + 1, math.min(size or math.huge, scan.pixel_size)
      end
    end
  end
  if pixel_art == nil then
    pixel_art = balance > 0
  end
  return pixel_art and (size or 1) or nil
end

return measure
