-- Finds how a figure comes to rest as it dies, by trying its last pose at each angle. One that is too
-- low to fall over or to sink is thrown on to its back.
local clearance = require "pipelines.rig.moves.clearance"
local shapes = require "pipelines.rig.moves.shapes"

local arc, pulse, ramp = shapes.arc, shapes.pulse, shapes.ramp

local falls = {}

-- In degrees. Pixel art turns in tens.
local LYING = { from = 60, to = 90, flat = 90, tucks = { 0, 10, 20 } }
local OVERTURNED = { from = 140, to = 220, flat = 180, tucks = { 0, 10, 20 } }
local DROOPS = { 6, 12, 18 }
local LIMP = 85 -- by which even a stiff arm turns, rather than hold the body up
local STEP = 5
local PER_DEGREE = 0.0012 -- heights in the air that are as bad as a degree of tilt or tuck
local RELUCTANCE = { stiff = 0.08, kneed = 0.2 } -- the same, as bad as falling the other way
local STANDING = 1.45 -- times its height: a biped that is longer would only stand on its end
local LEAST_SINKING = 0.1 -- of its height, for a beast to be seen to go down

local THROWN, DOWN = 0.14, 0.56

---@type moves.Move
local overturn = { duration = 1.5, events = { { 0, "hit" }, { DOWN, "land" } } }
function overturn.motion(share)
  local blow, flight = pulse(share, 0, 0.1, 0.3), ramp(share, THROWN - 0.06, DOWN + 0.04)
  return {
    fall = flight,
    flight = arc(share, THROWN, DOWN),
    rise = 0.04 * arc(share, DOWN, 0.72),
    is_limp = true,
    nod = -9 * blow + 8 * pulse(share, DOWN - 0.06, 0.66, 0.86),
    arm = function()
      return { swing = 28 * blow }
    end,
    foot = function()
      return { is_free = share > 0 }
    end,
  }
end

---@param figure moves.Figure
---@return number[] box left, top, right and bottom of it at ease, without what it holds
local function box_of(figure)
  local box, values, is_held = { 0, -figure.height, 0, 0 }, figure:place {}, {}
  for _, arm in ipairs(figure.arms) do
    is_held[arm.hand or arm.upper] = arm.holds
  end
  for bone in pairs(figure.roles.outlines or {}) do
    for _, point in ipairs(is_held[bone] and {} or figure:outline(values, bone)) do
      box[1], box[2] = math.min(box[1], point[1]), math.min(box[2], point[2])
      box[3], box[4] = math.max(box[3], point[1]), math.max(box[4], point[2])
    end
  end
  return box
end

---@return table values of the last pose, with all that hangs turned aside
local function last_pose(figure, move)
  local stance = move.motion(1, nil, figure)
  stance.turns = clearance.at_once(figure, figure:place(stance))
  return figure:place(stance)
end

---@return number heights by which its two ends are left in the air
local function airiness(figure, values)
  local head = figure:lowest(values, figure.roles.head or figure.roles.hips)
  return (math.max(-head, 0) + math.max(-figure:lower_body(values), 0)) / figure.height
end

---Sets the lean and the tuck of the head that leave the least of it in the air.
---@return number cost in heights
local function lay_down(figure, move, range)
  local best, least = { range.flat, 0 }, math.huge
  for _, tuck in ipairs(range.tucks) do
    for lean = range.from, range.to, figure.roles.pixel and 2 * STEP or STEP do
      local tilt = PER_DEGREE * (math.abs(lean - range.flat) + tuck)
      if tilt < least then
        figure.lying, figure.tuck = lean, tuck
        local cost = tilt + airiness(figure, last_pose(figure, move))
        if cost < least then
          best, least = { lean, tuck }, cost
        end
      end
    end
  end
  figure.lying, figure.tuck = unpack(best)
  return least
end

local function turn_about(figure)
  figure.forward = -figure.forward
  if figure.is_frontal then
    figure:bend_knees_forwards()
  end
end

---It goes over backwards, unless something there would prop it up.
local function topple(figure, move)
  figure:bend_knees_forwards()
  local backwards = lay_down(figure, move, LYING)
  local has_knees = not figure.is_frontal and figure.legs[1] and figure.legs[1].shin
  local reluctance = RELUCTANCE[has_knees and "kneed" or "stiff"]
  if backwards > reluctance then
    local lying, tuck = figure.lying, figure.tuck
    turn_about(figure)
    if lay_down(figure, move, LYING) + reluctance > backwards then
      turn_about(figure)
      figure.lying, figure.tuck = lying, tuck
    end
  end
end

---Lowers a beast's head as far as it goes without propping up the chest.
---@return number heights by which the middle of its back has sunk
local function sink(figure, move)
  local level = last_pose(figure, move)
  local hips = figure:posed(level, figure.roles.hips)[6]
  for _, droop in ipairs(DROOPS) do
    local before = figure.droop
    figure.droop = droop
    if figure:posed(last_pose(figure, move), figure.roles.hips)[6] < hips - 1 then
      figure.droop = before
      break
    end
  end
  return (hips - figure:posed(figure:place {}, figure.roles.hips)[6]) / figure.height
end

---@param figure moves.Figure for this clip alone; it is told how to lie
---@param move moves.Move its plan's way to die
---@return moves.Move move the same or another that suits it better
function falls.fitted(figure, move)
  local box = box_of(figure)
  for _, hanger in ipairs(figure.hangers) do
    hanger.most = math.max(hanger.most, LIMP)
  end
  if figure.roles.plan == "quadruped" then
    if sink(figure, move) >= LEAST_SINKING then
      return move
    end
  elseif box[3] - box[1] < STANDING * -box[2] then
    topple(figure, move)
    return move
  end
  figure.middle, figure.droop = { (box[1] + box[3]) / 2, (box[2] + box[4]) / 2 }, 0
  figure.leap = math.max(box[3] - box[1], box[4] - box[2]) / 2
  lay_down(figure, overturn, OVERTURNED)
  return overturn
end

return falls
