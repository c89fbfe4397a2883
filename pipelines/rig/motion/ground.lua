-- Keeps art out of the ground. A drawing is thicker than a skeleton, and may hold a long sword.
local Puppet = require "pipelines.rig.motion.puppet"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local runs_of = require("pipelines.verify.series").runs

local ground = {}

local STEP = 2 -- degrees between the turns that are tried
local EASING = 0.06 -- seconds

---Where some bones' art is, from a pivot.
---@param art table<string, number[][]> by bone, at rest
---@return number[][] points
local function placed(puppet, art, sample, pivot_x, pivot_y)
  local points = {}
  for bone, rim in pairs(art) do
    local x, y, turn = puppet:place(bone, sample, { 0, 0 })
    local moved = matrix.of { x = x - pivot_x, y = y - pivot_y, rotation = turn }
    for _, point in ipairs(rim) do
      table.insert(points, { matrix.apply(moved, point[1], point[2]) })
    end
  end
  return points
end

---@param points number[][]
---@param turn? number degrees by which they are first turned about 0, 0
---@return number y of the lowest
---@return number x
function ground.lowest(points, turn)
  local sine, cosine = math.sin(math.rad(turn or 0)), math.cos(math.rad(turn or 0))
  local lowest, aside = -math.huge, 0
  for _, point in ipairs(points) do
    local y = sine * point[1] + cosine * point[2]
    if y > lowest then
      lowest, aside = y, cosine * point[1] - sine * point[2]
    end
  end
  return lowest, aside
end

---@param puppet motion.Puppet
---@param art table<string, number[][]>
---@param sample integer
---@return number y of its lowest point
function ground.underside(puppet, art, sample)
  local lowest = -math.huge
  for bone, rim in pairs(art) do
    local _, y, turn = puppet:place(bone, sample, { 0, 0 })
    lowest = math.max(lowest, y + ground.lowest(rim, turn))
  end
  return lowest
end

---@class motion.Prop
---@field art table<string, number[][]> that must stay out of the ground
---@field bone? string that it turns about; by default the pelvis
---@field joint number[] of that bone, at rest
---@field floor number a y
---@field most number degrees

---@param prop motion.Prop
local function about_joint(puppet, prop, sample)
  local x, y = puppet:place(prop.bone or Puppet.PELVIS, sample, prop.joint)
  return placed(puppet, prop.art, sample, x, y), prop.floor - y
end

local function turn_to_clear(points, floor, way, most)
  local best, least = 0, math.huge
  for turn = 0, most, STEP do
    local depth = math.max(ground.lowest(points, way * turn), floor)
    if depth < least then
      best, least = turn, depth
    end
  end
  return best
end

---The turns about a joint that lift some art out of the ground. For as long as it is down, it is
---lifted to one side: that on which it is deepest.
---@param puppet motion.Puppet
---@param prop motion.Prop
---@param performance motion.Performance
---@return number[] degrees by sample
function ground.lifts(puppet, prop, performance)
  local count, by_way = #performance.moments, {}
  for _, way in ipairs { 1, -1 } do
    by_way[way] = series.constant(count, 0)
  end
  local function depth_at(sample)
    local depth = ground.underside(puppet, prop.art, sample) - prop.floor
    return depth > 0 and depth
  end
  for _, run in ipairs(runs_of(count, depth_at)) do
    local _, aside = ground.lowest((about_joint(puppet, prop, run.at)))
    local way = aside > 0 and -1 or 1
    for sample = run.first, run.last do
      local points, floor = about_joint(puppet, prop, sample)
      by_way[way][sample] = turn_to_clear(points, floor, way, prop.most)
    end
  end
  local width = EASING * performance.rate
  local one, other = series.envelope(by_way[1], width), series.envelope(by_way[-1], width)
  return series.make(count, function(sample)
    return one[sample] - other[sample]
  end)
end

return ground
