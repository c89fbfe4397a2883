-- Measures the limbs of a figure as they were drawn, and finds how each stands or hangs at ease.
-- Lengths are in the rig's space. A heading is in degrees from straight down, towards the right.
local matrix = require "pipelines.pack.matrix"
local shapes = require "pipelines.rig.moves.shapes"

local anatomy = {}

---@class moves.Leg
---@field thigh string
---@field shin? string
---@field foot string
---@field hip number[]
---@field knee number[]
---@field ankle number[]
---@field length number
---@field shrink number the most by which it shortens, to spare its knee
---@field folded number from hip to ankle, at the least
---@field crook number degrees by which the knee was drawn bent, clockwise
---@field level number the turn that lays the sole flat
---@field heel number[] from the ankle, once it is flat
---@field toe number[]
---@field rim number[][] points round the foot, likewise
---@field home number the x of its ankle, standing
---@field track number the same, walking
---@field drop number by which its hip is let down, if it is the shorter leg
---@field depth number by which its ground is above the nearest, since it stands further back
---@field side number 1 if the knee bends clockwise, else -1
---@field is_near boolean
---@field slides? boolean whether it shifts, and does not swing from its hip
---@field rolls? boolean whether its foot may turn
---@field is_fore? boolean
---@field acts? boolean

---@class moves.Arm
---@field upper string
---@field lower? string
---@field hand? string
---@field drawn { upper: number, bend: number }
---@field ease { upper: number, bend: number }
---@field outward number 1 if it is on the picture's right, else -1
---@field give number the share of each turn that it makes
---@field holds? boolean
---@field is_near boolean
---@field acts? boolean whether it waves and strikes

local SHORTEST = 1e-3
local TIGHTEST = 0.3 -- of a leg: how near its ankle may come to its hip
local NUB = 0.075 -- of the figure's height
local WIDEST_STANCE = 0.3 -- legs by which a standing foot is to one side of its hip
local RAISED = 0.25 -- legs off the ground, from which a foot is set down under its hip
local SPREAD = 50 -- an arm that was drawn further out than this is lowered; a leg with no knee is not
local HANGING = { front = 36, other = 14 }
local CROWDED_DROP = 20 -- but by no more than this, if it has others below it
local LADEN_DROP = 40 -- or this, if it holds a thing
local LOWERED = 0.5 -- the give of an arm that is brought from its pose to hang at ease
local EASY_BEND = 25

---@return number
function anatomy.sign(number)
  return number < 0 and -1 or 1
end

---@return number
function anatomy.heading(from, to)
  return math.deg(math.atan2(to[1] - from[1], to[2] - from[2]))
end

---@return number[] offset turned clockwise
function anatomy.turned(offset, degrees)
  return { matrix.turn(matrix.of { rotation = degrees }, offset[1], offset[2]) }
end

---With no sole given, the foot was drawn flat on the ground.
local function measure_sole(figure, leg, sole)
  local left, right = { 0, -leg.ankle[2] }, { 0, -leg.ankle[2] }
  local x, y = leg.ankle[1] + figure.skeleton.origin[1], leg.ankle[2] + figure.skeleton.origin[2]
  if sole then
    left, right = { sole[1][1] - x, sole[1][2] - y }, { sole[2][1] - x, sole[2][2] - y }
  end
  leg.level = -matrix.angle(right[1] - left[1], right[2] - left[2])
  leg.heel, leg.toe = anatomy.turned(left, leg.level), anatomy.turned(right, leg.level)
  leg.rim = {}
  for index, point in ipairs(leg.shin and (figure.roles.outlines or {})[leg.foot] or {}) do
    leg.rim[index] = anatomy.turned({ point[1] - x, point[2] - y }, leg.level)
  end
  if figure.forward < 0 then
    leg.heel, leg.toe = leg.toe, leg.heel
  end
end

---@param figure moves.Figure
---@param limb table as written: its bones from the hip down, and its `sole`
---@return moves.Leg
function anatomy.leg(figure, limb)
  local leg = { thigh = limb[1], shin = limb[3] and limb[2], foot = limb[3] or limb[2] }
  leg.hip, leg.ankle = figure:joint(leg.thigh), figure:joint(leg.foot)
  local knee = figure:joint(leg.shin) or leg.hip
  local thigh, shin = matrix.distance(leg.hip, knee), matrix.distance(knee, leg.ankle)
  leg.length = math.max(thigh + shin, SHORTEST)
  leg.knee, leg.shrink = knee, math.min((limb.shrink or 0) * leg.length, thigh / 2, 1.5 * shin)
  leg.folded = math.max(leg.shin and math.abs(thigh - shin) or 0, TIGHTEST * leg.length)
  leg.crook = matrix.shortest(anatomy.heading(leg.hip, knee) - anatomy.heading(knee, leg.ankle))
  local is_splayed = math.abs(anatomy.heading(leg.hip, leg.ankle)) > SPREAD
  local is_nub = leg.length < NUB * figure.height -- it would spin to follow its foot
  leg.drop, leg.depth = 0, 0
  leg.slides = not leg.shin and (figure.roles.pixel ~= nil or is_splayed or is_nub or limb.rigid)
  leg.rolls = not leg.slides or limb.rigid and not figure.roles.pixel
  measure_sole(figure, leg, leg.rolls and limb.sole)

  local is_raised = -(leg.ankle[2] + leg.heel[2]) > RAISED * leg.length
  local widest = is_raised and 0 or WIDEST_STANCE * leg.length
  widest = leg.shin and widest or leg.length -- with no knee, it stands as it was drawn
  leg.home = leg.hip[1] + shapes.clamp(leg.ankle[1] - leg.hip[1], -widest, widest)
  return leg
end

---@param figure moves.Figure
---@param limb table as written: its bones from the shoulder out, and whether it `holds` a thing
---@return moves.Arm
function anatomy.arm(figure, limb)
  local arm = { upper = limb[1], lower = limb[3] and limb[2], hand = limb[3], holds = limb.holds }
  local shoulder, elbow = figure:joint(limb[1]), figure:joint(limb[2])
  local upper = anatomy.heading(shoulder, elbow)
  local lower = arm.hand and anatomy.heading(elbow, figure:joint(arm.hand)) or upper
  arm.give = limb.give or 1
  arm.drawn = { upper = upper, bend = matrix.shortest(lower - upper) }
  local near_root = shoulder[1] + (elbow[1] - shoulder[1]) / 8 -- a shoulder may be on the spine
  arm.outward = anatomy.sign(near_root - figure:joint(figure.roles.chest or figure.roles.hips)[1])
  arm.ease = { upper = upper, bend = arm.drawn.bend }
  if arm.give < LOWERED or arm.holds and not arm.lower then -- the latter would tip what it holds
    return arm
  end
  local is_spread = math.abs(upper) > SPREAD
  if is_spread then
    local hanging = HANGING[figure.is_frontal and "front" or "other"]
    local most = #figure.roles.arms > 2 and CROWDED_DROP or arm.holds and LADEN_DROP or math.huge
    arm.ease.upper = anatomy.sign(upper) * math.max(hanging, math.abs(upper) - most)
  end
  if is_spread and arm.holds then -- the forearm keeps a held thing nearly as it was drawn
    arm.ease.bend = shapes.clamp(matrix.shortest(lower - arm.ease.upper), -90, 90)
  elseif is_spread then
    local inward = figure.is_frontal and -arm.outward or figure.forward
    arm.ease.bend = inward * EASY_BEND / 2
  elseif math.abs(lower) > 90 and not arm.holds then
    arm.ease.bend = anatomy.sign(arm.drawn.bend) * EASY_BEND
  end
  return arm
end

return anatomy
