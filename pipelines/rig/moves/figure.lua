-- Fits stances to a figure of any build, from the pose that it was drawn in. Every foot is given a
-- place that it can reach, so the pins that carry it never miss.
local Body = require "pipelines.rig.body"
local anatomy = require "pipelines.rig.moves.anatomy"
local matrix = require "pipelines.pack.matrix"
local shapes = require "pipelines.rig.moves.shapes"
local source = require "pipelines.rig.source"

---One instant. Lengths are in legs, forwards and down; angles are degrees, forwards. All that is
---left out is 0, which is standing at ease.
---@class moves.Stance
---@field x? number of the hips
---@field y? number
---@field breath? number from 0 to 1, as the hips sink with it
---@field rise? number of the whole figure, in its own heights
---@field lean? number of the whole trunk
---@field curl? number of the chest on it
---@field nod? number
---@field fall? number from 0 to 1: how far it has tipped on to its back
---@field is_limp? boolean whether the ground holds the trunk up, and not the legs
---@field arm? fun(arm: moves.Arm): moves.Reach
---@field foot? fun(leg: moves.Leg): moves.Foot

---@class moves.Reach
---@field swing? number from where it hangs
---@field bend? number
---@field wrist? number
---@field aims? { weight: number, upper: number, bend: number, is_outward: boolean? }[] from down

---@class moves.Foot
---@field x? number
---@field lift? number
---@field roll? number on to the toes; below 0, on to the heel
---@field is_free? boolean whether it gives way to the hips, and not they to it

---@class moves.Figure: rig.Body
---@field height number
---@field energy number
---@field travels? boolean whether the clip being made is a gait
---@field stand number how far the hips move down to stand at ease
---@field overhang number how far the trunk's box is below the ground as it stands
---@field give number the share of their motion that its legs can take
---@field poise number below 1 if it is top-heavy, and so leans less
---@field lying number the lean at which it lies on its back
local Figure = setmetatable({}, Body)
Figure.__index = Figure

local STRAIGHT, AT_EASE = 0.997, 0.99 -- of a leg's length
local CROOKED = 15 -- degrees of a drawn knee that say which way it bends
local FRONTAL_SWING = 0.3 -- an arm that swings at the viewer seems to move less
local LADEN_SWING = 0.4
local TRACKS = { side = 0.2, three_quarter = 0.35, front = 1 } -- how much of the hips' width the feet keep
local LONGEST_FOOT = 0.45 -- in legs; a longer one rolls less
local LEAST_LYING, MOST_LYING = 55, 92
local LEGGY = 0.36 -- of its height: a figure on shorter legs is top-heavy
local SHOULDER = 0.05 -- half the thickness of one, in the figure's heights
local CLOSING = 0.14 -- legs by which a foot may move in towards the other, to walk
local MOST_DROP = 0.07 -- of a leg
local BREATH = 0.024 -- legs
local PIXEL_TURN = 10 -- degrees
local SLACK = 0.3 -- of a pixel, by which a foot may fall short of the ground
local LAID_OUT = 0.95 -- of a leg, from hip to ankle, once the figure lies
local GAIT_SAMPLES = 48

local sign = anatomy.sign

---@return number[] matrix of a bone, with the values so far
function Figure:posed(values, name)
  local bone, keyed = self.skeleton.named[name], values.bones[name] or {}
  local moved = source.copy(bone)
  for channel, value in pairs(keyed) do
    moved[channel] = (bone[channel] or 0) + value
  end
  local above = bone.parent and self:posed(values, bone.parent) or matrix.IDENTITY
  return matrix.multiply(above, matrix.of(moved))
end

---The lowest point of the ellipse in a bone's box. With no box, that of its joint.
function Figure:lowest(values, name)
  local posed, box = self:posed(values, name), (self.roles.boxes or {})[name]
  if not box then
    return posed[6]
  end
  local onward = matrix.multiply(posed, self.skeleton:from_drawing(name, self.roles))
  local across, down = box[3] / 2, box[4] / 2
  local _, y = matrix.apply(onward, box[1] + across, box[2] + down)
  return y + math.sqrt((onward[3] * across) ^ 2 + (onward[4] * down) ^ 2)
end

---The lowest point of the trunk, and of the limbs where they leave it.
function Figure:underside(values)
  local lowest = self:lowest(values, self.roles.hips)
  for _, arm in ipairs(self.arms) do
    lowest = math.max(lowest, self:lowest(values, arm.upper) + SHOULDER * self.height)
  end
  return lowest
end

---In pixel art the trunk moves by whole pixels, and turns only by angles that are worth the blur.
function Figure:snap(value, step, round)
  if not self.roles.pixel then
    return value
  end
  return step * (round and round(value / step - SLACK) or matrix.round(value / step, 0))
end

---Where the ankle is when the sole is so placed. The heel or toe that it rolls on does not move.
---@param foot moves.Foot
function Figure:goal(leg, foot, rise)
  local span = math.max(math.abs(leg.toe[1] - leg.heel[1]), 1)
  local roll = (foot.roll or 0) * self.give * math.min(1, LONGEST_FOOT * leg.length / span)
  local pivot = roll > 0 and leg.toe or leg.heel
  local turned = anatomy.turned(pivot, self.forward * roll)
  local x = (self.travels and leg.track or leg.home) + self.forward * (foot.x or 0) * self.size
  return {
    x + pivot[1] - turned[1],
    -turned[2] - (foot.lift or 0) * self.size * self.give - rise,
    rotation = leg.level + self.forward * roll,
    is_free = foot.is_free,
  }
end

function Figure:hip(values, leg)
  local posed = self:posed(values, leg.thigh)
  return { posed[5], posed[6] }
end

---How far the hips must sink for each planted foot to be in reach; below 0, how far they may rise.
function Figure:shortfall(values, goals, straightness)
  local most = -math.huge
  for index, leg in ipairs(self.legs) do
    local hip, goal = self:hip(values, leg), goals[index]
    if not goal.is_free then
      local down = math.sqrt(math.max((straightness * leg.length) ^ 2 - (goal[1] - hip[1]) ^ 2, 0))
      most = math.max(most, goal[2] - down - hip[2])
    end
  end
  return most
end

function Figure:place_foot(values, leg, goal, straightness)
  local hip = self:hip(values, leg)
  local span = math.max(anatomy.distance(hip, goal), 1e-6)
  local share = shapes.clamp(span, leg.folded, straightness * leg.length) / span
  local x, y = hip[1] + (goal[1] - hip[1]) * share, hip[2] + (goal[2] - hip[2]) * share
  if leg.shin then
    values.pins[leg.foot] = { x = x - leg.ankle[1], y = y - leg.ankle[2], rotation = goal.rotation }
    return
  end
  -- A leg with no knee points at its foot, and slides up into the body by what it has to spare.
  local posed, rest = self:posed(values, leg.thigh), self.skeleton.world[leg.thigh]
  local carried = matrix.angle(posed[1], posed[3]) - matrix.angle(rest[1], rest[3])
  local turn = anatomy.heading(leg.hip, leg.ankle) - anatomy.heading(hip, goal)
  local spare = 1 - leg.length / (span * share)
  local slide = anatomy.turned({ (x - hip[1]) * spare, (y - hip[2]) * spare }, -carried)
  self:move(values, leg.thigh, slide[1], slide[2] + leg.drop)
  self:turn(values, leg.thigh, matrix.shortest(turn - carried))
  self:turn(values, leg.foot, goal.rotation - turn)
end

---@param wanted moves.Reach
function Figure:place_hand(values, arm, wanted)
  local side = self.is_frontal and arm.outward or self.forward
  local vigour = self.energy * (arm.holds and LADEN_SWING or 1)
  if self.is_frontal and self.travels then
    vigour = vigour * FRONTAL_SWING
  end
  local ease = arm.ease
  local swing = wanted.swing or 0
  if self.is_frontal and not self.travels and swing < 0 then
    swing = swing * FRONTAL_SWING -- the body is in the way
  end
  local swung = ease.upper + side * vigour * swing
  local room = 1 - shapes.clamp(side * ease.bend / 110, 0, 1) -- a bent elbow has less far to go
  local bent = ease.bend + side * vigour * room * (wanted.bend or 0)
  local upper, bend = swung, bent
  for _, aim in ipairs(wanted.aims or {}) do
    local way = aim.is_outward and self.roles.view ~= "side" and arm.outward or side
    upper = upper + (way * aim.upper - swung) * aim.weight
    bend = bend + (way * aim.bend - bent) * aim.weight
  end
  if not arm.lower then
    upper = upper + (bend - ease.bend) / 2
  end
  self:turn(values, arm.upper, (arm.drawn.upper - upper) * arm.give)
  self:turn(values, arm.lower, (arm.drawn.bend - bend) * arm.give)
  self:turn(values, arm.hand, -side * (wanted.wrist or 0) * arm.give)
end

---@param stance moves.Stance
---@return table values
---@return table goals by leg
---@return number[] shift of the hips
function Figure:place_trunk(stance)
  local values, goals, roles = { bones = {}, pins = {} }, {}, self.roles
  local way, fall = self.forward * self.energy * self.poise, stance.fall or 0
  local rise = (stance.rise or 0) * self.height * self.energy
  local depth = math.min(self.energy, 1.25) * self.size * (stance.is_limp and 1 or self.give)
  local shift =
    { self.forward * (stance.x or 0) * depth, self.stand + (stance.y or 0) * depth - rise }
  local breath = math.max(BREATH * depth, roles.pixel or 0) * (stance.breath or 0)
  shift[1], shift[2] = self:snap(shift[1], roles.pixel), shift[2] + self:snap(breath, roles.pixel)
  self:move(values, roles.hips, shift[1], shift[2])
  local function turn(name, degrees)
    self:turn(values, name, self:snap(degrees, PIXEL_TURN))
  end
  turn(roles.hips, way * (stance.lean or 0) - self.forward * fall * self.lying)
  turn(roles.chest, way * (roles.neck or 1) * (stance.curl or 0))
  turn(roles.head, way * (roles.neck or 1) * (stance.nod or 0))
  for index, leg in ipairs(self.legs) do
    self:move(values, leg.thigh, 0, leg.drop)
    goals[index] = self:goal(leg, stance.foot and stance.foot(leg) or {}, rise)
  end
  return values, goals, shift
end

---@param stance moves.Stance
function Figure:place(stance)
  local values, goals, shift = self:place_trunk(stance)
  local hips = self.roles.hips
  local room = self.overhang - self:underside(values) -- a low belly stops a crouch
  local sink = math.max(self:shortfall(values, goals, STRAIGHT), math.min(room, 0))
  for _, arm in ipairs(self.arms) do
    self:place_hand(values, arm, stance.arm and stance.arm(arm) or {})
  end
  if stance.is_limp then
    local lowest = math.max(self:underside(values), self:lowest(values, self.roles.head or hips))
    sink = math.min(
      sink,
      self.overhang * (1 - (stance.fall or 0)) - lowest - (stance.rise or 0) * self.height
    )
  end
  self:move(values, hips, shift[1], self:snap(shift[2] + sink, self.roles.pixel, math.ceil))
  for index, leg in ipairs(self.legs) do
    local goal, laid_out =
      goals[index], self:hip(values, leg)[1] + self.forward * LAID_OUT * leg.length
    goal[1] = goal[1] + (laid_out - goal[1]) * (stance.fall or 0)
    self:place_foot(values, leg, goal, STRAIGHT + (LAID_OUT - STRAIGHT) * (stance.fall or 0))
  end
  return values
end

---Sets the figure to walk or run: its feet fall into line, its knees all bend forwards, and its hips
---ride as high as the whole cycle allows, so that they keep their own smooth curve.
---@param motion fun(share: number): moves.Stance
function Figure:set_off(motion)
  self.travels = true
  local most = -math.huge
  for sample = 1, GAIT_SAMPLES do
    local values, goals = self:place_trunk(motion(sample / GAIT_SAMPLES))
    most = math.max(most, self:shortfall(values, goals, AT_EASE))
  end
  self.stand = self.stand + (most > -math.huge and most or 0)
  self:bend_knees_forwards()
end

function Figure:bend_knees_forwards()
  for _, leg in ipairs(self.roles.plan ~= "quadruped" and self.legs or {}) do
    leg.side = self.forward
  end
end

local function is_near(limb, index, list)
  if limb.side and list[1].side then
    return limb.side == list[1].side
  end
  return index % 2 == 1
end

function Figure:add_legs(list, is_fore)
  local middle = 0
  for _, limb in ipairs(list) do
    middle = middle + self:joint(limb[1])[1] / #list
  end
  for index, limb in ipairs(list) do
    local leg = anatomy.leg(self, limb)
    leg.is_near, leg.is_fore, leg.side = is_near(limb, index, list), is_fore, self.forward
    local inward = (middle - leg.hip[1]) * (1 - TRACKS[self.roles.view or "side"])
    leg.track = leg.hip[1] + shapes.clamp(inward, -CLOSING * leg.length, CLOSING * leg.length)
    if self.roles.plan == "quadruped" then
      local usual = is_fore and self.forward or -self.forward
      leg.side, leg.track = math.abs(leg.crook) > CROOKED and sign(leg.crook) or usual, leg.hip[1]
      leg.acts = is_fore and index == 1
    elseif self.is_frontal then
      leg.side = sign(leg.hip[1] - middle)
    end
    table.insert(self.legs, leg)
    self.size, self.give = math.min(self.size, leg.length), math.min(self.give, limb.give or 1)
  end
end

---The arm that was asked for; else one that holds a thing; else the one that is best seen.
function Figure:add_arms(list)
  local best, most = nil, -1
  for index, limb in ipairs(list) do
    local arm = anatomy.arm(self, limb)
    arm.is_near = is_near(limb, index, list)
    local is_asked = self.roles.hand ~= nil and limb.side == self.roles.hand
    local leads = self.roles.view ~= "side" and arm.outward == self.forward
    local claim = (is_asked and 4 or 0) + (arm.holds and 2 or 0) + (leads and 1 or 0)
    if claim > most then
      best, most = arm, claim
    end
    table.insert(self.arms, arm)
  end
  if best then
    best.acts = true
  end
end

---A far leg is drawn shorter. Its hip is let down, so that the near knee need not bend to match.
function Figure:even_legs()
  local values, goals = self:place_trunk {}
  local needs, least = {}, math.huge
  for index, leg in ipairs(self.legs) do
    needs[index] = goals[index][2] - self:hip(values, leg)[2] - leg.length
    least = math.min(least, needs[index])
  end
  for index, leg in ipairs(self.legs) do
    leg.drop = math.min(needs[index] - least, MOST_DROP * leg.length)
  end
end

---The furthest that it tips back before its head, and not its trunk, takes its weight.
function Figure:find_lying()
  for lean = LEAST_LYING, MOST_LYING do
    self.lying = lean
    local values = self:place_trunk { fall = 1 }
    if self:lowest(values, self.roles.head or self.roles.hips) > self:underside(values) then
      return
    end
  end
end

---@param skeleton rig.Skeleton
---@param roles table checked against it
---@return moves.Figure
function Figure.new(skeleton, roles)
  local figure = setmetatable({ skeleton = skeleton, roles = roles, legs = {}, arms = {} }, Figure)
  figure.forward, figure.is_frontal = roles.facing == "left" and -1 or 1, roles.view == "front"
  figure.energy, figure.size, figure.height = roles.energy or 1, math.huge, 1
  figure.stand, figure.lying, figure.poise, figure.give = 0, 0, 1, 1
  for _, world in pairs(skeleton.world) do
    figure.height = math.max(figure.height, -world[6])
  end
  figure:add_legs(roles.legs or {})
  if roles.plan == "quadruped" then
    figure:add_legs(roles.arms or {}, true)
  else
    figure:add_arms(roles.arms or {})
  end
  if #figure.legs > 0 then
    figure.poise = shapes.clamp(figure.size / figure.height / LEGGY, 0.5, 1)
    figure:even_legs()
    local values, goals = figure:place_trunk {}
    figure.stand = figure:shortfall(values, goals, AT_EASE)
  else
    figure.size = figure.height / 4
  end
  figure.overhang = math.max(figure:underside((figure:place_trunk {})), 0)
  figure:find_lying()
  return figure
end

return Figure
