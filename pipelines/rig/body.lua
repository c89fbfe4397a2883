-- Fits the motion of an ideal biped to a real skeleton, whatever its size, axes and rest pose.
local matrix = require "pipelines.pack.matrix"
local source = require "pipelines.rig.source"
local starters = require "pipelines.rig.motion.starters"

---One instant. Lengths are in legs, with x forwards and y down; angles are in degrees, forwards.
---@class rig.Stance
---@field x? number of the hips
---@field y? number
---@field lean? number of the torso
---@field nod? number of the head, on the torso
---@field arms { swing: number?, bend: number?, raise: number?, upper: number?, lower: number? }[]
---With `raise` at 1, the arm points outwards at `upper` and `lower` degrees from straight down.
---@field feet? { x: number, y: number, roll: number }[] from under the hip; by default, as at rest

---@class rig.Body
---@field skeleton rig.Skeleton
---@field roles table
---@field forward number 1 if that is to the right, else -1
---@field is_frontal boolean
---@field size number the length of a leg
---@field legs table[]
---@field arms table[]
local Body = {}
Body.__index = Body

local SPREAD, HANGING = 55, 18 -- an arm at rest above the first angle is lowered to the second
local LONGEST_REACH = 0.985 -- of a leg; nearer to straight than this, a knee snaps
local OFF_CENTRE = 0.08 -- legs by which a shoulder is to one side of the body
local SHORTEST_LEG = 1e-3

local function sign(number)
  return number < 0 and -1 or 1
end

---Degrees from straight down, towards the right.
local function heading(from, to)
  return to and math.deg(math.atan2(to[1] - from[1], to[2] - from[2]))
end

function Body:joint(name)
  local world = self.skeleton.world[name]
  return world and { world[5], world[6] }
end

function Body:tip(name)
  local length = name and self.skeleton.named[name].length or 0
  return length > 0 and { matrix.apply(self.skeleton.world[name], length, 0) } or nil
end

function Body:role(name, index)
  return (self.roles[name] or {})[index]
end

function Body:measure_leg(index)
  local leg = { thigh = self:role("thigh", index), shin = self:role("shin", index) }
  leg.foot, leg.hip = self:role("foot", index), self:joint(leg.thigh)
  local knee = self:joint(leg.shin) or leg.hip
  leg.ankle = self:joint(leg.foot) or self:tip(leg.shin or leg.thigh) or { knee[1], 0 }
  leg.length =
    math.max(matrix.distance(leg.hip, knee) + matrix.distance(knee, leg.ankle), SHORTEST_LEG)
  leg.side = self.is_frontal and sign(leg.hip[1] - self:joint(self.roles.hips)[1]) or self.forward
  return leg
end

function Body:measure_arm(index)
  local arm = { upper = self:role("arm", index), lower = self:role("forearm", index) }
  local shoulder, elbow = self:joint(arm.upper), self:joint(arm.lower)
  local offset = shoulder[1] - self:joint(self.roles.torso or self.roles.hips)[1]
  arm.heading = heading(shoulder, elbow or self:tip(arm.upper)) or 0
  local wrist = self:joint(self:role("hand", index)) or self:tip(arm.lower)
  arm.bend = matrix.shortest((elbow and heading(elbow, wrist) or arm.heading) - arm.heading)
  arm.hang = math.abs(arm.heading) > SPREAD and sign(arm.heading) * HANGING or arm.heading
  arm.outward = math.abs(offset) > OFF_CENTRE * self.size and sign(offset) or self.forward
  arm.side = self.is_frontal and arm.outward or self.forward
  return arm
end

---How far the hips must sink for no leg to be longer than it can be, with the feet under them.
function Body:slack()
  local slack = 0
  for _, leg in ipairs(self.legs) do
    slack = math.max(slack, leg.ankle[2] - leg.hip[2] - LONGEST_REACH * leg.length)
  end
  return slack
end

function Body:parent_space(name)
  return self.skeleton.world[self.skeleton.named[name].parent] or matrix.IDENTITY
end

---Turns a bone, if the rig has it, clockwise in the rig's space.
function Body:turn(values, name, degrees)
  if name then
    local channels = values.bones[name] or {}
    degrees = degrees * sign(matrix.determinant(self:parent_space(name)))
    channels.rotation = (channels.rotation or 0) + degrees
    values.bones[name] = channels
  end
end

---Moves a bone in the rig's space.
function Body:move(values, name, x, y)
  local inward, channels = matrix.invert(self:parent_space(name)), values.bones[name] or {}
  channels.x, channels.y = matrix.turn(inward or matrix.IDENTITY, x, y)
  values.bones[name] = channels
end

function Body:place_arm(values, arm, wanted)
  local raise = wanted.raise or 0
  local upper = arm.hang + arm.side * (wanted.swing or 0)
  local bend = arm.bend + arm.side * (wanted.bend or 0)
  if raise > 0 then
    local raised = arm.lower and wanted.upper or (wanted.upper + wanted.lower) / 2
    upper = upper + (arm.outward * raised - upper) * raise
    bend = bend + (arm.outward * (wanted.lower - wanted.upper) - bend) * raise
  end
  self:turn(values, arm.upper, arm.heading - upper)
  self:turn(values, arm.lower, arm.bend - bend)
end

---A leg of one bone points at its foot, and slides in its socket to reach the right height.
function Body:place_rigid_leg(values, leg, foot, hips)
  local moves, turns = self.skeleton:is_under(leg.thigh, self.roles.hips), 0
  if self.roles.torso and self.skeleton:is_under(leg.thigh, self.roles.torso) then
    turns = hips.lean
  end
  local across = leg.ankle[1] + foot.x - leg.hip[1] - (moves and hips.x or 0)
  local down = leg.ankle[2] + foot.y - leg.hip[2] - (moves and hips.y or 0)
  local angle = math.asin(math.max(-1, math.min(across / leg.length, 1)))
  local turn = heading(leg.hip, leg.ankle) - math.deg(angle)
  self:move(values, leg.thigh, 0, down - leg.length * math.cos(angle))
  self:turn(values, leg.thigh, turn - turns)
  self:turn(values, leg.foot, foot.rotation - turn)
end

function Body:place_leg(values, leg, wanted, hips)
  local foot = { x = 0, y = 0, rotation = 0 }
  if wanted and self.is_frontal then
    foot.y = wanted.y * self.size
  elseif wanted then
    foot.x = leg.hip[1] - leg.ankle[1] + self.forward * wanted.x * self.size
    foot.y, foot.rotation = wanted.y * self.size, self.forward * wanted.roll
  end
  if leg.shin then
    values.pins[leg.foot or leg.shin] = foot
  else
    self:place_rigid_leg(values, leg, foot, hips)
  end
end

---@param stance rig.Stance
---@return { bones: table, pins: table } values by name and channel
function Body:place(stance)
  local values, forward = { bones = {}, pins = {} }, self.forward
  local hips = { x = forward * (stance.x or 0) * self.size, lean = forward * (stance.lean or 0) }
  hips.y = (stance.y or 0) * self.size + (stance.feet and self:slack() or 0)
  self:move(values, self.roles.hips, hips.x, hips.y)
  self:turn(values, self.roles.torso, hips.lean)
  self:turn(values, self.roles.head, forward * (stance.nod or 0))
  for index, arm in ipairs(self.arms) do
    self:place_arm(values, arm, stance.arms[index])
  end
  for index, leg in ipairs(self.legs) do
    self:place_leg(values, leg, stance.feet and stance.feet[index], hips)
  end
  return values
end

function Body:describe_pin(pin, leg)
  pin.upper, pin.lower = leg.thigh, leg.shin
  pin.bend = leg.side > 0 and "clockwise" or "anticlockwise"
  if not leg.foot then
    local inward = matrix.invert(self.skeleton.world[leg.shin]) or matrix.IDENTITY
    pin.point = { matrix.apply(inward, leg.ankle[1], leg.ankle[2]) }
  end
end

---Gives a clip the tracks and pins that follow a motion.
---@param clip table as in a rig file
---@param motion fun(share: number): rig.Stance from 0 to 1 over the clip
---@return table clip
function Body:animate(clip, motion)
  starters.note(clip, self.roles)
  local placed = {}
  local function values_at(time)
    placed[time] = placed[time] or self:place(motion(time / clip.duration))
    return placed[time]
  end
  for kind, groups in pairs(values_at(0)) do
    clip[kind] = {}
    for name, channels in pairs(groups) do
      clip[kind][name] = source.inherit({}, self.roles)
      for channel in pairs(channels) do
        clip[kind][name][channel] = function(time)
          return values_at(time)[kind][name][channel]
        end
      end
    end
  end
  for _, leg in ipairs(self.legs) do
    if leg.shin then
      self:describe_pin(clip.pins[leg.foot or leg.shin], leg)
    elseif leg.foot then
      clip.bones[leg.foot].optional = true -- it may only mark the end of the leg
    end
  end
  return clip
end

---@param skeleton rig.Skeleton
---@param roles table checked against it
---@return rig.Body
function Body.new(skeleton, roles)
  local body = setmetatable({ skeleton = skeleton, roles = roles, legs = {}, arms = {} }, Body)
  body.forward, body.is_frontal = roles.facing == "left" and -1 or 1, roles.facing == "front"
  for index in ipairs(roles.thigh or {}) do
    body.legs[index] = body:measure_leg(index)
    body.size = math.min(body.size or math.huge, body.legs[index].length)
  end
  body.size = body.size or math.abs(body:joint(roles.hips)[2])
  for index in ipairs(roles.arm or {}) do
    body.arms[index] = body:measure_arm(index)
  end
  return body
end

return Body
