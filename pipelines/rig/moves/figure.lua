-- Fits stances to a figure of any build, from the pose that it was drawn in. Every foot is given a
-- place that it can reach, so the pins that carry it never miss.
local Body = require "pipelines.rig.body"
local anatomy = require "pipelines.rig.moves.anatomy"
local feet = require "pipelines.rig.moves.feet"
local matrix = require "pipelines.pack.matrix"
local place_hand = require "pipelines.rig.moves.hands"
local shapes = require "pipelines.rig.moves.shapes"
local source = require "pipelines.rig.source"

---One instant. Lengths are in legs, forwards and down; angles are degrees, forwards. All that is
---left out is 0, which is standing at ease.
---@class moves.Stance
---@field x? number of the hips
---@field y? number
---@field breath? number from 0 to 1, as the hips sink with it
---@field squash? number by which the head sinks towards the hips, in heights of a squat figure
---@field rise? number of the whole figure, in its own heights
---@field dash? number the same, forwards
---@field narrow? number the share of the way to its foot's track that each hip is drawn in
---@field lean? number of the whole trunk
---@field rock? number more of that, which a top-heavy figure makes in full
---@field curl? number of the chest on it
---@field nod? number
---@field fall? number from 0 to 1: how far it has tipped on to its back
---@field droop? number from 0 to 1: how far a beast has let its head down
---@field flight? number from 0 to 1: how high it is thrown as it overturns
---@field is_passing? boolean whether one foot is going by the other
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
---@field is_limp? boolean whether it turns as a figure falls, and not to take a step
---@field is_free? boolean whether it gives way to the hips, and not they to it

---@class moves.Figure: rig.Body
---@field height number
---@field energy number
---@field travels? boolean whether the clip being made is a gait
---@field carriage? moves.Stance its trunk all through that gait, in pixel art
---@field stand number how far the hips move down to stand at ease
---@field overhang number how far the trunk is below the ground as it stands
---@field give number the share of their motion that its legs can take
---@field poise number below 1 if it is top-heavy, and so leans less
---@field squat number from 0 to 1, as its legs are too short to act with
---@field stockiness number from 0 to 1, as its trunk must squash and its legs cannot
---@field is_armed? boolean whether it has an arm that can strike
---@field hangers moves.Hanger[]
---@field leans number[] the least and the most that leave its trunk above the ground
---@field lying number the lean at which it lies on its back
---@field tuck number degrees by which its head is then bowed, to let its trunk down
---@field droop number the same for a beast that lies on its belly
---@field middle? number[] the point that it overturns about, if it does
---@field leap? number how high it must be thrown for that
local Figure = setmetatable({}, Body)
Figure.__index = Figure

Figure.SCUFF = 0.02 -- of its height, by which a hem may be in the ground

local SHOULDER = 0.05 -- half the thickness of one, in the figure's heights
local CUSHION = 0.035 -- of its height: the ear or brim that gives way under a fallen head
local BREATH = 0.024 -- legs
local PIXEL_TURN = 10 -- degrees
local SLACK = 0.3 -- of a pixel, by which a foot may fall short of the ground
local GAIT_SAMPLES = 48

---Rounds down, unless it is nearly the next.
local function floor_turn(steps)
  return math.floor(steps + 2 * SLACK)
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
    lowest = math.max(lowest, self:posed(values, arm.upper)[6] + SHOULDER * self.height)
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

---@param stance moves.Stance
function Figure:turn_trunk(values, stance)
  local roles, way = self.roles, self.forward * self.energy * self.poise
  local function turn(name, degrees)
    local snapped = self:snap(math.abs(degrees), PIXEL_TURN, floor_turn)
    self:turn(values, name, anatomy.sign(degrees) * snapped)
  end
  local lean = way * (stance.lean or 0) + self.forward * self.energy * (stance.rock or 0)
  local fallen = self.forward * (stance.fall or 0) * self.lying
  turn(roles.hips, shapes.eased_within(lean, unpack(self.leans)) - fallen)
  local droop = self.forward * (stance.droop or 0) * self.droop
  local bowed = self.forward * (stance.fall or 0) * self.tuck + droop
  turn(roles.chest, (roles.neck or 1) * (way * (stance.curl or 0) + droop / 2))
  turn(roles.head, (roles.neck or 1) * (way * (stance.nod or 0) + bowed))
end

---Short legs cannot take a figure's weight, so its trunk does.
function Figure:squash_trunk(values, share)
  local roles = self.roles
  local drop = share * self.height * self.energy * self.stockiness
  for _, name in ipairs(self.stockiness > 0 and { roles.chest, roles.head } or {}) do
    self:move(values, name, 0, drop / 2 * (name == roles.head and roles.neck or 1))
  end
end

---The lowest point of the trunk, and of legs that have no knee to give way at.
function Figure:lower_body(values)
  local lowest = self:underside(values)
  for _, leg in ipairs(self.legs) do
    if not leg.shin then
      lowest = math.max(lowest, self:lowest(values, leg.foot))
    end
  end
  return lowest
end

---The lowest point of all that a limp figure may lie on.
---@param stance moves.Stance
function Figure:resting_point(values, stance)
  local head = self.roles.head or self.roles.hips
  local lowest = math.max(
    stance.fall and self:lower_body(values) or self:underside(values),
    self:lowest(values, head) - CUSHION * self.height * (stance.fall or 0)
  )
  for _, hanger in ipairs(stance.turns and self.hangers or {}) do
    lowest = math.max(lowest, self:lowest(values, hanger.bone) - Figure.SCUFF * self.height)
  end
  return lowest
end

---Its middle goes up and comes down on the spot, until the ground stops it.
---@param stance moves.Stance
---@return number[] shift of the hips, from where the stance has them
function Figure:throw(stance)
  local hips = self:joint(self.roles.hips)
  local offset = { self.middle[1] - hips[1], self.middle[2] - hips[2] }
  local turned = anatomy.turned(offset, -self.forward * stance.fall * self.lying)
  local down = -self.middle[2] * stance.fall ^ 4 - self.leap * stance.flight
  return { offset[1] - turned[1], offset[2] - turned[2] + down }
end

---@param stance moves.Stance
---@return table values
---@return table goals by leg
---@return number[] shift of the hips
function Figure:place_trunk(stance)
  local values, goals, roles = { bones = {}, pins = {} }, {}, self.roles
  local rise = self:snap((stance.rise or 0) * self.height * self.energy, roles.pixel)
  local depth = math.min(self.energy, 1.25) * self.size * (stance.is_limp and 1 or self.give)
  local dash = self.forward * (stance.dash or 0) * self.height * self.energy
  local shift =
    { self.forward * (stance.x or 0) * depth + dash, self.stand + (stance.y or 0) * depth - rise }
  local breath = math.max(BREATH * depth, roles.pixel or 0) * (stance.breath or 0)
  shift[1], shift[2] = self:snap(shift[1], roles.pixel), shift[2] + self:snap(breath, roles.pixel)
  self:move(values, roles.hips, shift[1], shift[2])
  self:turn_trunk(values, self.carriage or stance)
  for index, leg in ipairs(self.legs) do
    local inward = leg.shin and (stance.narrow or 0) * (leg.track - leg.hip[1]) or 0
    self:move(values, leg.thigh, self:snap(inward, roles.pixel), leg.drop)
    goals[index] = feet.goal(self, leg, stance.foot and stance.foot(leg) or {}, { dash, -rise })
  end
  return values, goals, shift
end

---@param stance moves.Stance
function Figure:place(stance)
  local values, goals, shift = self:place_trunk(stance)
  local hips = self.roles.hips
  local room = self.overhang - self:underside(values) -- a low belly stops a crouch
  if self.travels and self.roles.plan ~= "quadruped" and self.legs[1] and self.legs[1].shin then
    room = 0 -- a hem that held the hips up would drop them as each foot lands
  end
  local sink = math.max(feet.shortfall(self, values, goals, feet.STRAIGHT), math.min(room, 0))
  if stance.flight then
    local thrown = self:throw(stance)
    shift[1], sink = shift[1] + self:snap(thrown[1], self.roles.pixel), thrown[2]
  end
  self:squash_trunk(values, stance.squash or 0)
  for _, arm in ipairs(self.arms) do
    place_hand(self, values, arm, stance.arm and stance.arm(arm) or {})
  end
  for bone, degrees in pairs(stance.turns or {}) do
    self:turn(values, bone, degrees)
  end
  if stance.is_limp then
    local floor = self.overhang * (1 - (stance.fall or 0)) - (stance.rise or 0) * self.height
    sink = math.min(sink, floor - self:resting_point(values, stance))
  end
  local down = self:snap(shift[2] + sink, self.roles.pixel, math.ceil)
  if stance.is_passing and self.legs[1] and self.legs[1].slides then
    down = down - (self.roles.pixel or 0) -- any less of a bob would be lost
  end
  self:move(values, hips, shift[1], down)
  for index, leg in ipairs(self.legs) do
    if stance.flight then
      feet.carry(self, values, leg, goals[index], stance.fall)
    elseif stance.fall then
      feet.lay_out(self, values, leg, goals[index], stance.fall)
    end
    feet.place(self, values, leg, goals[index], stance.fall or 0)
  end
  return values
end

---Sets the figure to walk or run: its feet fall into line, its knees all bend forwards, and its hips
---ride as high as the whole cycle allows, so that they keep their own smooth curve.
---@param motion fun(share: number): moves.Stance
function Figure:set_off(motion)
  self.travels = true
  if self.roles.pixel then
    self.carriage = { lean = motion(0).lean } -- a lean that wavered about a step would flicker
  end
  local most = -math.huge
  for sample = 1, GAIT_SAMPLES do
    local values, goals = self:place_trunk(motion(sample / GAIT_SAMPLES))
    most = math.max(most, feet.shortfall(self, values, goals, feet.AT_EASE))
  end
  self.stand = self.stand + (most > -math.huge and most or 0)
  self:bend_knees_forwards()
end

function Figure:bend_knees_forwards()
  for _, leg in ipairs(self.roles.plan ~= "quadruped" and self.legs or {}) do
    leg.side = self.forward
  end
end

return Figure
