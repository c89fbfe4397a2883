-- Plays a 3D take, and keeps of each moment what a drawing can use: which way each part of the body
-- points, and where the soles are. Vectors are { right, up, ahead }, and lengths are in legs.
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local space = require "pipelines.rig.motion.space"

---@class motion.Half one side of the body
---@field thigh number[] directions, from the body outwards
---@field shin number[]
---@field sole number[] straight up when the foot is flat
---@field heel number[] places
---@field ball number[]
---@field knee number[]
---@field upper_arm? number[] directions
---@field forearm? number[]
---@field hand? number[]
---@field reach? number[] from the line of the trunk to the forearm

---@class motion.Moment
---@field pelvis number[] the place between the hip joints
---@field across number[] from the left hip and shoulder to the right
---@field trunk number[] directions, which are straight up in someone who stands
---@field chest number[]
---@field head number[]
---@field left motion.Half
---@field right motion.Half

---@class motion.Actor
---@field private chest integer
---@field private top? integer the upper end of the trunk
---@field private wanted table<integer, true> the joints that are read
---@field private bones table[] the skeleton, with the probes
---@field private roles humanoid.Roles
---@field private probes table<integer, integer> by bone, the first of three that show its axes
---@field private axes number[][] right, up and ahead in the file
---@field private rest number[][] joints
local Actor = {}
Actor.__index = Actor

local AXES = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
local UP, AHEAD = AXES[2], AXES[3]
local JOINTS_AT_ONCE, POSES_AT_ONCE = 100000, 10000
local UPRIGHT = math.cos(math.rad(25))
local LEVEL = 0.03 -- between the heights of two ankles that stand
local ANKLE, HEEL, BALL = 0.08, 0.05, 0.15 -- the sole's depth, and its ends' distances from the ankle
local LOW_SHARE = 0.3 -- of the poses: among so many with the lowest ankle, the stillest stands flat

---Three children at the ends of a bone's axes show how it is turned.
function Actor:add_probes(bone)
  if bone and not self.probes[bone] then
    self.probes[bone] = #self.bones + 1
    for _, axis in ipairs(AXES) do
      local probe = { name = "", parent = bone, translation = axis }
      probe.rotation, probe.scale = { 0, 0, 0, 1 }, { 1, 1, 1 }
      table.insert(self.bones, probe)
    end
  end
end

function Actor:axes_of(joints, bone)
  local first = self.probes[bone]
  return lists.map({ first, first + 1, first + 2 }, function(probe)
    return space.direction(joints[bone], joints[probe])
  end)
end

---Where a direction that is fixed to a bone in one pose points in another.
---@return fun(joints: number[][]): number[]
function Actor:follower(bone, known, direction)
  local own = space.into(self:axes_of(known, bone), direction)
  return function(joints)
    return space.unit(space.out_of(self:axes_of(joints, bone), own))
  end
end

---@return table<integer, number[]>[] poses with the joints that have a role, and the probes
function Actor:poses(tracks, times)
  local poses, count = {}, math.min(math.ceil(JOINTS_AT_ONCE / #self.bones), POSES_AT_ONCE)
  for first = 1, #times, count do
    local some = table.move(times, first, math.min(first + count - 1, #times), 1, {})
    for _, all in ipairs(rm.phase.joints(self.bones, tracks, some)) do
      local joints = {}
      for bone in pairs(self.wanted) do
        joints[bone] = space.into(self.axes, all[bone])
      end
      table.insert(poses, joints)
    end
  end
  return poses
end

function Actor:pelvis_of(joints)
  return space.between(joints[self.roles.left.thigh], joints[self.roles.right.thigh])
end

function Actor:trunk_of(joints)
  return self.top and space.direction(self:pelvis_of(joints), joints[self.top]) or UP
end

---Some skeletons rest in a stride, or with all their bones along one axis.
function Actor:rests_standing()
  local left, right, rest = self.roles.left, self.roles.right, self.rest
  local least = self:trunk_of(rest)[2]
  for _, side in ipairs { left, right } do
    least = math.min(least, space.direction(rest[side.foot], rest[side.thigh])[2])
  end
  return least > UPRIGHT and math.abs(rest[left.foot][2] - rest[right.foot][2]) < LEVEL
end

---The pose in which a foot is likeliest to be flat on the ground.
local function flattest(poses, foot)
  local heights = lists.map(poses, function(joints)
    return joints[foot][2]
  end)
  table.sort(heights)
  local low, best, least = heights[math.ceil(LOW_SHARE * #heights)], poses[1], math.huge
  for index, joints in ipairs(poses) do
    local other = poses[index + 1] or poses[index - 1] or joints
    local moved = space.length(space.way(joints[foot], other[foot]))
    if joints[foot][2] <= low and moved < least then
      best, least = joints, moved
    end
  end
  return best
end

---@return fun(joints: number[][]): motion.Half
function Actor:leg_reader(side, poses)
  local flat = self:rests_standing() and self.rest or flattest(poses, side.foot)
  local toe = space.without(space.way(flat[side.foot], flat[side.toe or side.foot]), UP)
  local sole_in = self:follower(side.foot, flat, UP)
  local toe_in = self:follower(side.foot, flat, space.length(toe) > HEEL and toe or AHEAD)
  return function(joints)
    local hip, knee, ankle = joints[side.thigh], joints[side.shin], joints[side.foot]
    local half = { thigh = space.direction(hip, knee), shin = space.direction(knee, ankle) }
    half.sole, half.knee = sole_in(joints), knee
    local under, ahead = space.add(ankle, half.sole, -ANKLE), toe_in(joints)
    half.heel, half.ball = space.add(under, ahead, -HEEL), space.add(under, ahead, BALL)
    return half
  end
end

---@return fun(joints: number[][], half: motion.Half, moment: motion.Moment)
function Actor:arm_reader(side)
  local rest = self.rest
  local function along(bone, from, to)
    return self:follower(bone, rest, space.way(rest[from], rest[to]))
  end
  local unseen = side.forearm and along(side.forearm, side.upper_arm, side.forearm)
  local hand_in = side.hand and along(side.hand, side.forearm, side.hand)
  return function(joints, half, moment)
    local elbow, wrist = joints[side.forearm], joints[side.hand]
    if elbow then
      half.upper_arm = space.direction(joints[side.upper_arm], elbow)
      half.forearm = wrist and space.direction(elbow, wrist) or unseen(joints)
      half.hand = wrist and hand_in(joints) or half.forearm
      local middle = space.between(elbow, wrist or elbow)
      half.reach = space.without(space.way(moment.pelvis, middle), moment.trunk)
    end
  end
end

---@return fun(joints: number[][]): motion.Moment
function Actor:trunk_reader()
  local roles = self.roles
  local up = self:rests_standing() and UP or self:trunk_of(self.rest)
  local chest_in = self:follower(self.chest, self.rest, up)
  local head_in = self:follower(roles.head or self.chest, self.rest, up)
  return function(joints)
    local across = { 0, 0, 0 }
    for _, part in ipairs { "thigh", "upper_arm" } do
      local left, right = joints[roles.left[part]], joints[roles.right[part]]
      across = left and right and space.add(across, space.direction(left, right)) or across
    end
    local moment = { pelvis = self:pelvis_of(joints), across = space.unit(across) }
    moment.chest, moment.head = chest_in(joints), head_in(joints)
    moment.trunk = self.top and self:trunk_of(joints) or moment.chest
    return moment
  end
end

---@param tracks rigmill.Blob
---@param times number[]
---@return motion.Moment[]
function Actor:play(tracks, times)
  local poses = self:poses(tracks, times)
  local moments = lists.map(poses, self:trunk_reader())
  for _, name in ipairs(humanoid.SIDES) do
    local side = self.roles[name]
    local read_leg, read_arm = self:leg_reader(side, poses), self:arm_reader(side)
    for index, moment in ipairs(moments) do
      moment[name] = read_leg(poses[index])
      read_arm(poses[index], moment[name], moment)
    end
  end
  return moments
end

---Call it in a step.
---@param body gait.Body with its up and its facing, and no role missing
---@param leg number the length of a leg, as its clips have it
---@return motion.Actor
function Actor.new(body, leg)
  local roles = body.roles
  local self = { bones = lists.append({}, body.bones), roles = roles, probes = {} }
  setmetatable(self, Actor)
  self.axes = lists.map({ space.cross(body.facing, body.up), body.up, body.facing }, function(axis)
    return space.scaled(axis, 1 / leg)
  end)
  self.chest = roles.spine[#roles.spine] or roles.hips
  self.top = roles.neck[1] or roles.head or roles.spine[#roles.spine]
  self.wanted = { [self.top or self.chest] = true }
  self:add_probes(self.chest)
  self:add_probes(roles.head)
  for _, name in ipairs(humanoid.SIDES) do
    for _, part in ipairs(humanoid.PARTS) do
      self.wanted[roles[name][part] or self.chest] = true
    end
    for _, part in ipairs { "foot", "forearm", "hand" } do
      self:add_probes(roles[name][part])
    end
  end
  for bone, first in pairs(self.probes) do
    for _, number in ipairs { bone, first, first + 1, first + 2 } do
      self.wanted[number] = true
    end
  end
  self.rest = self:poses(nil, { 0 })[1]
  return self
end

return Actor
