-- Fits stances to a figure of any build, from the pose that it was drawn in. Every foot is given a
-- place that it can reach, so the pins that carry it never miss.
local Body = require "pipelines.rig.body"
local anatomy = require "pipelines.rig.moves.anatomy"
local lists = require "pipelines.base.lists"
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
---@field dash? number the same, forwards
---@field lean? number of the whole trunk
---@field rock? number more of that, which a top-heavy figure makes in full
---@field curl? number of the chest on it
---@field nod? number
---@field fall? number from 0 to 1: how far it has tipped on to its back
---@field is_limp? boolean whether the ground holds the trunk up, and not the legs
---@field arm? fun(arm: moves.Arm): moves.Reach
---@field foot? fun(leg: moves.Leg): moves.Foot
---@field turns? table<string, number> by bone, further degrees clockwise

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
---@field overhang number how far the trunk is below the ground as it stands
---@field give number the share of their motion that its legs can take
---@field poise number below 1 if it is top-heavy, and so leans less
---@field squat number from 0 to 1, as its legs are too short to act with
---@field is_armed? boolean whether it has an arm that can strike
---@field hangers moves.Hanger[]
---@field leans number[] the least and the most that leave its trunk above the ground
---@field lying number the lean at which it lies on its back
local Figure = setmetatable({}, Body)
Figure.__index = Figure

local STRAIGHT, AT_EASE = 0.997, 0.99 -- of a leg's length
local CROOKED = 15 -- degrees of a drawn knee that say which way it bends
local FRONTAL_SWING = 0.3 -- an arm that swings at the viewer seems to move less
local HIGHEST_SWING = 135 -- degrees from straight down
local LADEN_SWING = 0.4
local TRACKS = { side = 0.2, three_quarter = 0.35, front = 1 } -- how much of the hips' width the feet keep
local LONGEST_FOOT = 0.45 -- in legs; a longer one rolls less
local LEAST_LYING, MOST_LYING = 55, 92
local LEGGY = 0.36 -- of its height: a figure on shorter legs is top-heavy
local SHOULDER = 0.05 -- half the thickness of one, in the figure's heights
local CLOSING = 0.14 -- legs by which a foot may move in towards the other, to walk
local MOST_DROP = 0.1 -- of a leg
local BREATH = 0.024 -- legs
local PIXEL_TURN = 10 -- degrees
local SLACK = 0.3 -- of a pixel, by which a foot may fall short of the ground
local LAID_OUT = 0.95 -- of a leg, from hip to ankle, once the figure lies
local GAIT_SAMPLES = 48

local GRAZE = 0.04 -- legs, by which a heel may be in the ground
local TOPPLED = 0.5 -- the share of a sideways fall by which the feet have left their places
local SLIDE = 0.6 -- legs, by which one that cannot turn may shift
local STRIKING = 0.3 -- the give of an arm that can deal a blow
local TALL_LEGS, SQUAT_LEGS = 0.25, 0.13 -- of its height
local CLEARING = { wrist = 50, least = 45, most = 110 } -- degrees, to get out of the ground
local MOST_LEAN, SCUFF = 90, 0.02 -- the latter in heights, by which a hem may be in the ground

local sign = anatomy.sign

---Rounds down, unless it is nearly the next.
local function floor_turn(steps)
  return math.floor(steps + 2 * SLACK)
end

---Leaves the first half of a range as it is, and comes ever nearer to its end.
local function eased_within(value, range)
  local half = math.max(math.abs(range[value < 0 and 1 or 2]) / 2, 1e-6)
  local excess = math.abs(value) - half
  return excess > 0 and sign(value) * half * (1 + math.tanh(excess / half)) or value
end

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

---@return number[][] points round a bone's art; with no outline, its joint
function Figure:outline(values, name)
  local posed, drawn = self:posed(values, name), (self.roles.outlines or {})[name]
  local points = { { posed[5], posed[6] } }
  local onward = drawn and matrix.multiply(posed, self.skeleton:from_drawing(name, self.roles))
  for index, point in ipairs(drawn or {}) do
    points[index] = { matrix.apply(onward, point[1], point[2]) }
  end
  return points
end

function Figure:lowest(values, name)
  local lowest = -math.huge
  for _, point in ipairs(self:outline(values, name)) do
    lowest = math.max(lowest, point[2])
  end
  return lowest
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
---@param shift number[] of the whole figure
function Figure:goal(leg, foot, shift)
  local span = math.max(math.abs(leg.toe[1] - leg.heel[1]), 1)
  local roll = (foot.roll or 0) * self.give * math.min(1, LONGEST_FOOT * leg.length / span)
  roll = leg.slides and 0 or roll
  local pivot = roll > 0 and leg.toe or leg.heel
  local turned = anatomy.turned(pivot, self.forward * roll)
  local x = (self.travels and leg.track or leg.home) + self.forward * (foot.x or 0) * self.size
  local y = -turned[2] - (foot.lift or 0) * self.size * self.give
  for _, point in ipairs(foot.is_free and leg.rim or {}) do
    y = math.min(y, GRAZE * leg.length - anatomy.turned(point, self.forward * roll)[2])
  end
  return {
    x + pivot[1] - turned[1] + shift[1],
    y + shift[2],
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
      down = leg.slides and leg.ankle[2] - leg.hip[2] or down
      most = math.max(most, goal[2] - down - hip[2])
    end
  end
  return most
end

---A leg of a few pixels would fall apart if it turned, and a splayed one would not lift. They shift.
function Figure:slide_foot(values, leg, goal, fall)
  local ankle, step = self:posed(values, leg.foot), self.roles.pixel
  local x, y = goal[1] - ankle[5], math.min(goal[2] + leg.drop - ankle[6], step or 0)
  local most = SLIDE * leg.length
  x, y = shapes.clamp(x, -most, most) * (1 - fall), math.max(y, -most) * (1 - fall)
  self:move(values, leg.thigh, x, self:snap(y, step))
  self:turn(values, leg.foot, 0)
end

function Figure:place_foot(values, leg, goal, fall)
  if leg.slides then
    return self:slide_foot(values, leg, goal, fall)
  end
  local hip, straightness = self:hip(values, leg), STRAIGHT + (LAID_OUT - STRAIGHT) * fall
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
  local own = 1 - fall -- once it has fallen, it sticks out as it was drawn
  self:move(values, leg.thigh, own * slide[1], own * slide[2] + leg.drop)
  self:turn(values, leg.thigh, own * matrix.shortest(turn - carried))
  self:turn(values, leg.foot, own * (goal.rotation - turn))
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
  local headroom = math.max(HIGHEST_SWING - side * ease.upper, 0)
  local swung = ease.upper + side * eased_within(vigour * swing, { -math.huge, headroom })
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
  local wrist = arm.holds and 2 - arm.give or arm.give -- it makes up for a stiff arm
  self:turn(values, arm.hand, -side * (wanted.wrist or 0) * wrist)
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
  local dash = self.forward * (stance.dash or 0) * self.height * self.energy
  local shift =
    { self.forward * (stance.x or 0) * depth + dash, self.stand + (stance.y or 0) * depth - rise }
  local breath = math.max(BREATH * depth, roles.pixel or 0) * (stance.breath or 0)
  shift[1], shift[2] = self:snap(shift[1], roles.pixel), shift[2] + self:snap(breath, roles.pixel)
  self:move(values, roles.hips, shift[1], shift[2])
  local function turn(name, degrees)
    self:turn(values, name, sign(degrees) * self:snap(math.abs(degrees), PIXEL_TURN, floor_turn))
  end
  local lean = way * (stance.lean or 0) + self.forward * self.energy * (stance.rock or 0)
  turn(roles.hips, eased_within(lean, self.leans) - self.forward * fall * self.lying)
  turn(roles.chest, way * (roles.neck or 1) * (stance.curl or 0))
  turn(roles.head, way * (roles.neck or 1) * (stance.nod or 0))
  for index, leg in ipairs(self.legs) do
    self:move(values, leg.thigh, 0, leg.drop)
    goals[index] = self:goal(leg, stance.foot and stance.foot(leg) or {}, { dash, -rise })
  end
  return values, goals, shift
end

---Moves a foot's goal out from under a figure that falls. Hips do not fold sideways, so from the
---front the legs go over with the trunk.
function Figure:lay_out(values, leg, goal, fall)
  local x, share = self:hip(values, leg)[1] + self.forward * LAID_OUT * leg.length, fall
  if self.is_frontal then
    local carried = self:posed(values, leg.foot)
    share = shapes.ramp(fall, 0, TOPPLED)
    goal[2] = goal[2] + math.min(carried[6] - goal[2], 0) * share / 2
    x = carried[5] + (x - carried[5]) * fall
  end
  goal[1] = goal[1] + (x - goal[1]) * share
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
  for bone, degrees in pairs(stance.turns or {}) do
    self:turn(values, bone, degrees)
  end
  if stance.is_limp then
    local lowest = math.max(self:underside(values), self:lowest(values, self.roles.head or hips))
    for _, hanger in ipairs(stance.turns and self.hangers or {}) do -- it lies on what is in the way
      lowest = math.max(lowest, self:lowest(values, hanger.bone) - SCUFF * self.height)
    end
    for _, leg in ipairs(stance.fall and self.legs or {}) do
      lowest = leg.shin and lowest or math.max(lowest, self:lowest(values, leg.foot))
    end
    sink = math.min(
      sink,
      self.overhang * (1 - (stance.fall or 0)) - lowest - (stance.rise or 0) * self.height
    )
  end
  self:move(values, hips, shift[1], self:snap(shift[2] + sink, self.roles.pixel, math.ceil))
  for index, leg in ipairs(self.legs) do
    if stance.fall then
      self:lay_out(values, leg, goals[index], stance.fall)
    end
    self:place_foot(values, leg, goals[index], stance.fall or 0)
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
    leg.track = leg.shin and leg.track or leg.slides and leg.home or leg.hip[1]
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
    local can = arm.holds or arm.give >= STRIKING
    local claim = (is_asked and 8 or 0) + (arm.holds and 4 or 0) + (can and 2 or 0)
    claim = claim + arm.give + (leads and 0.6 or 0)
    self.is_armed = self.is_armed or can
    if claim > most then
      best, most = arm, claim
    end
    table.insert(self.arms, arm)
  end
  if best then
    best.acts = true
  end
end

---An arm is turned at its wrist and then its shoulder, and any other bone with an outline where it is.
function Figure:add_hangers()
  local roles, arms = self.roles, {}
  for _, arm in ipairs(self.arms) do
    arms[arm.hand or arm.upper] = arm
  end
  local feet = lists.set(lists.pluck(self.legs, "foot"))
  for bone in pairs(roles.outlines or {}) do
    if bone ~= roles.hips and bone ~= roles.head and not feet[bone] then
      local arm = arms[bone] or { upper = bone, give = 1 }
      local most = math.max(CLEARING.most * arm.give, CLEARING.least)
      if arm.holds and arm.hand then
        table.insert(self.hangers, { pivot = bone, bone = bone, most = CLEARING.wrist })
      end
      table.insert(self.hangers, { pivot = arm.upper, bone = bone, most = most })
    end
  end
end

---A wide hem or a low belly would be driven into the ground.
function Figure:find_leans()
  local leans, floor = {}, self.overhang + SCUFF * self.height
  for index, way in ipairs { -1, 1 } do
    local lean = 0
    repeat
      lean = lean + 2
      local values = self:place_trunk { rock = way * self.forward * lean / self.energy }
    until lean >= MOST_LEAN or self:lowest(values, self.roles.hips) > floor
    leans[index] = way * lean
  end
  self.leans = leans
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
  figure.stand, figure.lying, figure.poise, figure.give, figure.squat = 0, 0, 1, 1, 0
  figure.hangers, figure.leans = {}, { -math.huge, math.huge }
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
    figure.squat = shapes.ramp(figure.size / figure.height, TALL_LEGS, SQUAT_LEGS)
    figure:even_legs()
    local values, goals = figure:place_trunk {}
    figure.stand = figure:shortfall(values, goals, AT_EASE)
  else
    figure.size = figure.height / 4
  end
  figure.overhang = math.max(figure:underside((figure:place_trunk {})), 0)
  figure:add_hangers()
  figure:find_leans()
  figure:find_lying()
  return figure
end

return Figure
