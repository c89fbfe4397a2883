-- Finds the floor under an actor, and when each foot is planted on it.
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"
local space = require "pipelines.rig.motion.space"

---@class motion.Footing
---@field clearance number[] of the sole, in legs
---@field planted number[] from 0 to 1

local UP = { 0, 1, 0 }
local FLOOR_SHARE = 0.1 -- of the time, the lower foot is at the floor or below it
local UNEVEN = 0.06 -- legs by which one foot's floor may be above the other's
local DOWN, LIFTED = 0.025, 0.07 -- legs
local STILL, MOVING = 0.3, 0.8 -- legs a second, over the floor
local SLOPPY = 0.35 -- of a gait's speed, by which a planted foot may slide besides

local function low_end(numbers)
  local sorted = lists.append({}, numbers)
  table.sort(sorted)
  return sorted[math.ceil(FLOOR_SHARE * #sorted)]
end

local function sole_heights(moments, side)
  return lists.map(moments, function(moment)
    return math.min(moment[side].heel[2], moment[side].ball[2])
  end)
end

---A gait's foot that goes back too fast is sloppy keying, and still bears the weight.
---@return number[] speeds over the floor, of the stiller end of a sole
local function sole_speeds(moments, side, belt, velocity, rate)
  local ahead = space.unit(velocity)
  return series.make(#moments, function(index)
    local later = math.min(index + 1, #moments)
    local from, to, least = moments[math.max(later - 1, 1)][side], moments[later][side], math.huge
    for _, part in ipairs { "heel", "ball" } do
      local moved = space.without(space.add(space.way(from[part], to[part]), belt), UP)
      moved = space.add(moved, ahead, -math.min(space.dot(moved, ahead), 0))
      least = math.min(least, space.length(moved) * rate)
    end
    return least
  end)
end

---@return motion.Footing
local function footing_of(heights, speeds, floor, pace)
  local own_floor = shapes.clamp(low_end(heights), floor - UNEVEN, floor + UNEVEN)
  local footing = { clearance = {}, planted = {} }
  for index, height in ipairs(heights) do
    local is_slow = 1 - shapes.ramp(speeds[index] - SLOPPY * pace, STILL, MOVING)
    footing.planted[index] = is_slow * (1 - shapes.ramp(height - own_floor, DOWN, LIFTED))
    footing.clearance[index] = math.max(height - own_floor, 0)
  end
  return footing
end

---@param moments motion.Moment[]
---@param belt number[] how far the floor goes back in a sample, under a gait on the spot
---@param velocity number[] of a gait; else zero
---@param rate number samples a second
---@return table<string, motion.Footing> footings by side
---@return number floor
return function(moments, belt, velocity, rate)
  local heights = { left = sole_heights(moments, "left"), right = sole_heights(moments, "right") }
  local floor = low_end(series.make(#moments, function(index)
    return math.min(heights.left[index], heights.right[index])
  end))
  local footings = {}
  for _, side in ipairs(humanoid.SIDES) do
    local speeds = sole_speeds(moments, side, belt, velocity, rate)
    footings[side] = footing_of(heights[side], speeds, floor, space.length(velocity))
  end
  return footings, floor
end
