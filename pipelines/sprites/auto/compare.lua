-- Compares a clip with one pose of a clip that is already placed.
local mean = require "pipelines.sprites.mean"
local names = require "pipelines.sprites.names"
local poses = require "pipelines.sprites.auto.poses"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"

local compare = { SAME_POSE = 0.85 } -- the likeness, from 0 to 1, of one drawing to itself resampled

local MOST_SAMPLES = 5
local MIGHT_BE_SAME = 0.7
local MIRROR_MARGIN = 0.08
local END_BONUS = 0.08

---A clip that has been placed, and the pose of it that others are compared with.
---@class sprites.Fixed
---@field name string
---@field place sprites.Placement
---@field list sprites.Pose[]
---@field pose sprites.Pose
---@field height number
---@field is_upright boolean

---Where a match puts the origin, by each of three parts of the body.
---@class sprites.Match
---@field pose sprites.Pose
---@field x number
---@field hips_x number
---@field feet_x number
---@field y number
---@field whole number the share of the fixed figure that was found
---@field likeness number the same, with hips and feet counting as much again

---@class sprites.Comparison
---@field sizing sprites.Sizing
---@field mirrored boolean
---@field matches sprites.Match[]
---@field best sprites.Match

---@param fixed sprites.Fixed
---@param sample sprites.Pose[]
---@param settings { size: number, mirrored: boolean, precise: boolean }
---@return sprites.Match[]
local function match_all(fixed, sample, settings)
  local across = settings.mirrored and -settings.size or settings.size
  local x, y = fixed.place.x - fixed.pose.dx, fixed.place.y - fixed.pose.dy
  local matches = rm.align.register(fixed.pose.figure, poses.figures(sample), settings)
  for index, match in ipairs(matches) do
    local pose = sample[index]
    match.pose, match.likeness = pose, (match.whole + match.hips + match.feet) / 3
    match.x, match.hips_x = match.x + x * across + pose.dx, match.hips_x + x * across + pose.dx
    match.y = match.y + y * settings.size + pose.dy
    match.feet_x = pose.feet_x + (fixed.place.x - fixed.pose.feet_x) * across
  end
  return matches
end

---An action usually begins and ends near the idle, so its ends are favoured.
---@return sprites.Match
local function best_of(matches)
  local best, best_score = matches[1], -1
  for index, match in ipairs(matches) do
    local score = match.likeness + ((index == 1 or index == #matches) and END_BONUS or 0)
    if score > best_score then
      best, best_score = match, score
    end
  end
  return best
end

local function faces_away(fixed, list, guess)
  local ends, wholes = poses.sample(list, 2), {}
  for index, mirrored in ipairs { false, true } do
    local settings = { size = guess, mirrored = mirrored }
    wholes[index] =
      mean.of_field(rm.align.register(fixed.pose.figure, poses.figures(ends), settings), "whole")
    if wholes[1] >= compare.SAME_POSE then
      return false
    end
  end
  return wholes[2] > wholes[1] + MIRROR_MARGIN
end

---In a step: finds the clip's facing, then its size, then the fixed pose in a few of its frames.
---@param clip sprites.Measured
---@param list sprites.Pose[] the clip's
---@param fixed sprites.Fixed
---@param pixel_size? integer
---@return sprites.Comparison
function compare.clip(clip, list, fixed, pixel_size)
  local guess = pixel_size and 1 or size.guess(fixed.pose, list)
  local mirrored, sizing = faces_away(fixed, list, guess), { size = 1, is_known = true }
  if not pixel_size then
    local is_upright = fixed.is_upright and names.is_upright(clip.name)
    local hints =
      { guess = guess, mirrored = mirrored, height = is_upright and fixed.height or nil }
    sizing = size.find(fixed.pose, list, hints)
  end
  local settings = { size = sizing.size, mirrored = mirrored, precise = pixel_size ~= nil }
  local matches = match_all(fixed, poses.sample(list, MOST_SAMPLES), settings)
  return { sizing = sizing, mirrored = mirrored, matches = matches, best = best_of(matches) }
end

local function fits_roughly(fixed, other)
  local ratio = size.within_reason((other.bottom - other.top) / (fixed.bottom - fixed.top))
  for _, mirrored in ipairs { false, true } do
    local settings = { size = ratio, mirrored = mirrored }
    if rm.align.register(fixed, { other }, settings)[1].whole >= MIGHT_BE_SAME then
      return true
    end
  end
  return false
end

---A quick look at whether a figure might be among others, at any size and either way round.
---@param fixed sprites.Figure
---@param others sprites.Figure[]
---@return boolean
function compare.might_be_same(fixed, others)
  for _, other in ipairs(others) do
    if poses.have_one_shape(fixed, other) and fits_roughly(fixed, other) then
      return true
    end
  end
  return false
end

return compare
