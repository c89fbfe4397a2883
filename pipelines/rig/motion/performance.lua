-- Makes of an actor's moments a performance that never turns away: a drawing has only one side to
-- show.
local angles = require "pipelines.rig.motion.angles"
local find_footings = require "pipelines.rig.motion.footings"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local space = require "pipelines.rig.motion.space"

---A loop is laid end to end, so that whatever is smoothed comes round to meet itself.
---@class motion.Performance
---@field moments motion.Moment[] whose directions count from the way that the body faces
---@field rate number samples a second
---@field first integer the samples that the clip takes
---@field last integer
---@field period? integer of a loop, in samples
---@field steps number[][] how far the pelvis has gone over the floor since the sample before
---@field heights number[] of the pelvis
---@field travel? number[] the direction of a gait
---@field left motion.Footing
---@field right motion.Footing

local UP = { 0, 1, 0 }
local RUN_UP = 2 -- seconds of a loop before and after the cycle that is taken
local LEASH = { steady = 80, drifting = 50 } -- degrees that the body turns before the camera follows
local TWIST, DRIFT = 0.1, 1.5 -- seconds, over which the body's heading and the camera's are smoothed
local BRIEF = 5 -- seconds; a shorter take that starts facing about ahead was made to
local ABOUT = 60 -- degrees
local JOURNEY = 1 -- legs of travel that show which way a take goes
local LEVEL_HIPS = 0.5 -- the least of the line across the body that must be level to give a heading
local FLICKER = 0.02 -- seconds

local function heading_of(way)
  return math.deg(math.atan2(way[1], way[3]))
end

local function is_ahead(heading)
  return math.abs(matrix.shortest(heading)) < ABOUT
end

---The heading that the take as a whole has, if it keeps one.
local function steady_heading(moments, headings, take)
  local mean = series.mean(headings)
  local gone = space.without(space.way(moments[1].pelvis, moments[#moments].pelvis), UP)
  local aside = matrix.shortest(2 * (heading_of(gone) - mean)) / 2 -- backwards is as good
  if not take.loop and take.duration > BRIEF then
    return nil
  elseif not take.is_gait and space.length(gone) > JOURNEY and math.abs(aside) < ABOUT then
    return mean + aside
  elseif is_ahead(mean) or not take.loop and is_ahead(headings[1]) then
    return 0
  end
  return take.loop and mean or nil
end

---@return number[] headings of the camera, which lets a twist show but goes round with a spin
local function camera_headings(moments, take, rate)
  local raw = lists.map(moments, function(moment)
    return heading_of(space.cross(moment.across, UP))
  end)
  local headings = series.unwrap(raw, function(index)
    return space.length(space.without(moments[index].across, UP)) > LEVEL_HIPS
  end)
  headings = series.blur(headings, TWIST * rate)
  local steady = steady_heading(moments, headings, take)
  local slow = not steady and series.blur(headings, DRIFT * rate) or {}
  local leash = LEASH[steady and "steady" or "drifting"]
  local leashed = series.make(#headings, function(index)
    local twist = angles.eased(headings[index] - (steady or slow[index]), leash)
    return take.is_gait and steady or headings[index] - twist
  end)
  return series.blur(series.unwrap(leashed), TWIST * rate)
end

local function axes_at(heading)
  local sine, cosine = math.sin(math.rad(heading)), math.cos(math.rad(heading))
  return { { cosine, 0, -sine }, UP, { sine, 0, cosine } }
end

local function turn(vectors, axes)
  for name, value in pairs(vectors) do
    if value[1] then
      vectors[name] = space.into(axes, value)
    else
      turn(value, axes)
    end
  end
end

---@return integer[] samples of a loop, repeated
local function laid_out(count, rate)
  local period = count - 1
  local before = math.ceil(RUN_UP * rate)
  return series.make(2 * before + 2 * period + 1, function(index)
    return (index - 1 - before) % period + 1
  end)
end

local function pick(values, samples)
  return lists.map(samples, function(sample)
    return values[sample]
  end)
end

local function pelvis_steps(moments, belt)
  return series.make(#moments, function(index)
    local later = math.min(math.max(index, 2), #moments)
    local from, to = moments[math.max(later - 1, 1)].pelvis, moments[later].pelvis
    return space.add(space.without(space.way(from, to), UP), belt)
  end)
end

---@param moments motion.Moment[] evenly spaced, with both ends; they are changed in place
---@param take motion.Take
---@param belt number[] legs a second that a gait on the spot stands for
---@return motion.Performance
return function(moments, take, belt)
  local count, rate = #moments, (#moments - 1) / take.duration
  local gone = space.way(moments[1].pelvis, moments[count].pelvis)
  local travel = space.add(space.without(gone, UP), belt, take.duration)
  local velocity = space.scaled(travel, take.is_gait and 1 / take.duration or 0)
  belt = space.scaled(belt, 1 / rate)
  local footings, floor = find_footings(moments, belt, velocity, rate)
  local steps, headings = pelvis_steps(moments, belt), camera_headings(moments, take, rate)
  steps[1] = take.loop and steps[count] or steps[1]
  local samples = take.loop and laid_out(count, rate) or series.make(count, tonumber)
  ---@type table<string, any>
  local performance = { rate = rate, first = 1, last = count, period = take.loop and count - 1 }
  if take.loop then
    performance.first = math.ceil(RUN_UP * rate) + 1
    performance.last = performance.first + count - 1
  end
  local heights = {}
  for index, moment in ipairs(moments) do
    local axes = axes_at(headings[index])
    steps[index], heights[index] = space.into(axes, steps[index]), moment.pelvis[2] - floor
    turn(moment, axes)
  end
  performance.moments, performance.steps = pick(moments, samples), pick(steps, samples)
  performance.heights = pick(heights, samples)
  performance.travel = take.is_gait and space.unit(space.into(axes_at(headings[1]), travel)) or nil
  for side, footing in pairs(footings) do
    footing.planted = series.blur(pick(footing.planted, samples), FLICKER * rate)
    footing.clearance = pick(footing.clearance, samples)
    performance[side] = footing
  end
  return performance
end
