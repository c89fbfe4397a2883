-- Keeps hands, held things and tails above the ground. A whole clip is looked at first, so that each
-- is turned one way only, and starts to turn before it would land.
local anatomy = require "pipelines.rig.moves.anatomy"
local shapes = require "pipelines.rig.moves.shapes"

local clearance = {}

---Art that may be turned out of the ground.
---@class moves.Hanger
---@field pivot string the bone that is turned
---@field bone string the one with the outline
---@field most number degrees

local SAMPLES, WARNING = 40, 7 -- in a clip; and those for which a turn is seen coming
local STEP = 1 -- degrees
local GRAZE = 0.008 -- of the figure's height, by which art may be in the ground

---@return number degrees the least that clear the floor that way, or else that come nearest to it
---@return number depth that is left
local function needed(points, pivot, floor, way, most)
  local best, least = 0, math.huge
  for degrees = 0, most, STEP do
    local sine, cosine = math.sin(math.rad(way * degrees)), math.cos(math.rad(degrees))
    local lowest = -math.huge
    for _, point in ipairs(points) do
      lowest = math.max(lowest, (point[1] - pivot[1]) * sine + (point[2] - pivot[2]) * cosine)
    end
    local depth = pivot[2] + lowest - floor
    if depth <= 0 then
      return degrees, 0
    elseif depth < least then
      best, least = degrees, depth
    end
  end
  return best, least
end

local function floor_for(figure, hanger)
  return math.max(figure:lowest({ bones = {} }, hanger.bone), 0) + GRAZE * figure.height
end

local function cost_of(figure, degrees, depth)
  return degrees / 360 + depth / figure.height * 2
end

---@return number[] turns by sample, from 0
---@return number cost
local function turns_one_way(figure, hanger, poses, way)
  local floor, turns, cost = floor_for(figure, hanger), {}, 0
  for sample = 0, SAMPLES do
    local pose = poses[sample]
    local degrees, depth = needed(pose.points, pose.pivot, floor, way, hanger.most)
    local weight = sample == SAMPLES and figure.lying > 0 and SAMPLES or 1 -- it is left lying so
    turns[sample], cost = degrees, cost + weight * cost_of(figure, degrees, depth)
  end
  return turns, cost
end

---A one-shot's ends are left as they are, since it begins and ends as `idle` begins.
local function foreseen(turns, is_loop)
  local eased = {}
  for sample = 0, SAMPLES do
    local most = 0
    for offset = -WARNING, WARNING do
      local other = turns[is_loop and (sample + offset) % SAMPLES or sample + offset] or 0
      most = math.max(most, other * shapes.ramp(math.abs(offset), WARNING + 1, 0))
    end
    local inside = is_loop and 1 or shapes.ramp(math.min(sample, SAMPLES - sample), 0, WARNING)
    eased[sample] = turns[sample] + (most - turns[sample]) * inside
  end
  return eased
end

local function turner(figure, hanger, placed, is_loop)
  local poses = {}
  for sample = 0, SAMPLES do
    local pivot = figure:posed(placed[sample], hanger.pivot)
    poses[sample] = { pivot = { pivot[5], pivot[6] } }
    poses[sample].points = figure:outline(placed[sample], hanger.bone)
  end
  local turns, cost = turns_one_way(figure, hanger, poses, 1)
  local others, other_cost = turns_one_way(figure, hanger, poses, -1)
  local way = anatomy.sign(other_cost - cost)
  turns = foreseen(way > 0 and turns or others, is_loop)
  return function(share)
    local before = math.min(math.floor(share * SAMPLES), SAMPLES - 1)
    return way * (turns[before] + (turns[before + 1] - turns[before]) * (share * SAMPLES - before))
  end
end

---@param figure moves.Figure
---@param values table of one pose; changed in place
---@return table<string, number> turns by bone, that best clear the ground in it
function clearance.at_once(figure, values)
  local turns = {}
  for _, hanger in ipairs(figure.hangers) do
    local posed, points = figure:posed(values, hanger.pivot), figure:outline(values, hanger.bone)
    local pivot, floor, least = { posed[5], posed[6] }, floor_for(figure, hanger), math.huge
    for way = -1, 1, 2 do
      local degrees, depth = needed(points, pivot, floor, way, hanger.most)
      if cost_of(figure, degrees, depth) < least then
        turns[hanger.pivot], least = way * degrees, cost_of(figure, degrees, depth)
      end
    end
    figure:turn(values, hanger.pivot, turns[hanger.pivot])
  end
  return turns
end

---@param figure moves.Figure
---@param motion fun(share: number): moves.Stance
---@param is_loop? boolean
---@return fun(share: number): moves.Stance motion the same, with `turns`
function clearance.added(figure, motion, is_loop)
  local placed, turners = {}, {}
  for sample = 0, figure.hangers[1] and SAMPLES or -1 do
    placed[sample] = figure:place(motion(sample / SAMPLES))
  end
  for _, hanger in ipairs(figure.hangers) do
    turners[hanger.pivot] = turner(figure, hanger, placed, is_loop)
    for sample = 0, SAMPLES do
      figure:turn(placed[sample], hanger.pivot, turners[hanger.pivot](sample / SAMPLES))
    end
  end
  return function(share)
    local stance = motion(share)
    stance.turns = {}
    for bone, turn_at in pairs(turners) do
      stance.turns[bone] = turn_at(share)
    end
    return stance
  end
end

return clearance
