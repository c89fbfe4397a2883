-- Pins: two-bone IK, solved while building, and stored as ordinary keys of rotation.
local check = require "pipelines.rig.check"
local curves = require "pipelines.pack.curves"
local keys = require "pipelines.rig.keys"
local matrix = require "pipelines.pack.matrix"
local poses = require "pipelines.rig.poses"

---@class rig.Pin
---@field clip rig.Clip
---@field bone string
---@field upper string
---@field lower string
---@field point number[] what is pinned, in the bone's own space
---@field target? string
---@field bend number 1 if the limb turns clockwise at its middle joint, else -1
---@field tracks table<string, pack.Key[]>
---@field turns table<string, number> by bone, what the solution adds to the clip's rotation
---@field worlds table<string|false, number[]> matrices that still hold
---@field time number
local Pin = {}
Pin.__index = Pin

local TRACK = "number|table|function"
local PIN = {
  x = TRACK,
  y = TRACK,
  rotation = TRACK,
  weight = TRACK,
  target = "string",
  point = "point",
  upper = "string",
  lower = "string",
  bend = "string",
  ease = "any",
  delay = "number",
}
local RESTS = { x = 0, y = 0, rotation = 0, weight = 1 }
local BENDS = { clockwise = 1, anticlockwise = -1 }
local STRAIGHT = 1 -- degrees of bend that say nothing of which way a joint goes
local TOLERATED_MISS = 0.02 -- of the limb's length
local TINY = 1e-9 -- in place of a divisor of 0

function Pin:value(channel)
  return curves.sample(self.tracks[channel], self.time, RESTS[channel])
end

function Pin:keyed(name, channel)
  local tracks = self.clip.bones[name]
  return curves.sample(tracks and tracks[channel], self.time, poses.CHANNELS[channel].rest)
end

---A bone's matrix at the pin's time, with the solution so far.
function Pin:world(name)
  if not name then
    return matrix.IDENTITY
  elseif not self.worlds[name] then
    local bone = self.clip.skeleton.named[name]
    local place = {
      x = bone.x + self:keyed(name, "x"),
      y = bone.y + self:keyed(name, "y"),
      rotation = bone.rotation + self:keyed(name, "rotation") + (self.turns[name] or 0),
      scale_x = (bone.scale_x or 1) * self:keyed(name, "scale_x"),
      scale_y = (bone.scale_y or 1) * self:keyed(name, "scale_y"),
      shear_x = (bone.shear_x or 0) + self:keyed(name, "shear_x"),
      shear_y = (bone.shear_y or 0) + self:keyed(name, "shear_y"),
    }
    self.worlds[name] = matrix.multiply(self:world(bone.parent), matrix.of(place))
  end
  return self.worlds[name]
end

---A point as the parent of a bone sees it from that bone, where turning is a plain rotation.
---@return number angle, number distance
function Pin:seen_from(name, x, y)
  local inward = matrix.invert(self:world(self.clip.skeleton.named[name].parent)) or matrix.IDENTITY
  local joint = self:world(name)
  x, y = matrix.turn(inward, x - joint[5], y - joint[6])
  return matrix.angle(x, y), math.sqrt(x * x + y * y)
end

function Pin:pinned_point()
  return matrix.apply(self:world(self.bone), self.point[1], self.point[2])
end

---Turns a bone so that what was in one direction from it is in another.
function Pin:swing(name, from_x, from_y, to_x, to_y)
  local turn = self:seen_from(name, to_x, to_y) - self:seen_from(name, from_x, from_y)
  local parent = self.clip.skeleton.named[name].parent
  self.turns[name], self.worlds = matrix.shortest(turn), { [parent or false] = self:world(parent) }
end

---Where the middle joint must be, by the law of cosines.
function Pin:joint_for(x, y)
  local root, joint = self:world(self.upper), self:world(self.lower)
  local end_x, end_y = self:pinned_point()
  local upper = math.sqrt((joint[5] - root[5]) ^ 2 + (joint[6] - root[6]) ^ 2)
  local lower = math.sqrt((end_x - joint[5]) ^ 2 + (end_y - joint[6]) ^ 2)
  local reach = math.sqrt((x - root[5]) ^ 2 + (y - root[6]) ^ 2)
  local cosine = (upper ^ 2 + reach ^ 2 - lower ^ 2) / math.max(2 * upper * reach, TINY)
  local opening = math.acos(math.max(-1, math.min(cosine, 1)))
  local angle = math.atan2(y - root[6], x - root[5]) - self.bend * opening
  return root[5] + upper * math.cos(angle), root[6] + upper * math.sin(angle), upper + lower
end

---@return number miss how far the point is from its goal, as a share of the limb's length
function Pin:solve()
  self.turns, self.worlds = {}, {}
  local goal = self.target and self:world(self.target) or self.clip.skeleton.world[self.bone]
  local x, y = matrix.apply(goal, unpack(self.target and { 0, 0 } or self.point))
  x, y = x + self:value "x", y + self:value "y"
  local joint, joint_x, joint_y, length = self:world(self.lower), self:joint_for(x, y)
  self:swing(self.upper, joint[5], joint[6], joint_x, joint_y)
  local end_x, end_y = self:pinned_point()
  self:swing(self.lower, end_x, end_y, x, y)
  if self.bone ~= self.lower then
    local now = self:world(self.bone)
    local wanted = matrix.multiply(matrix.of { rotation = self:value "rotation" }, goal)
    self:swing(self.bone, now[5] + now[1], now[6] + now[3], now[5] + wanted[1], now[6] + wanted[3])
  end
  end_x, end_y = self:pinned_point()
  return math.sqrt((end_x - x) ^ 2 + (end_y - y) ^ 2) / math.max(length, TINY)
end

---As the limb bends at rest. A straight one bends as the knee of someone who faces right.
function Pin:rest_bend()
  local world = self.clip.skeleton.world
  local root, joint = world[self.upper], world[self.lower]
  local x, y = matrix.apply(world[self.bone], self.point[1], self.point[2])
  local turn = matrix.angle(x - joint[5], y - joint[6])
    - matrix.angle(joint[5] - root[5], joint[6] - root[6])
  return matrix.shortest(turn) < -STRAIGHT and -1 or 1
end

---The bone that `given[key]` names above another, or else that one's parent.
local function above(skeleton, given, key, name)
  local bone = given[key] and skeleton:bone(given, key).name or skeleton.named[name].parent
  if not bone or bone == name or not skeleton:is_under(name, bone) then
    check.mistake(given, key, 'a pin turns two bones of one limb, but "%s" has none above it', name)
  end
  return bone
end

---@return rig.Pin
local function new_pin(clip, name, given)
  local skeleton = clip.skeleton
  local pin = setmetatable({ clip = clip, bone = name, tracks = {} }, Pin)
  pin.point = given.point or { 0, 0 }
  if given.target then
    pin.target = skeleton:bone(given, "target").name
    clip.relies_on[pin.target] = true
  end
  clip.relies_on[name] = true
  pin.lower = given.point and (given.lower or name) == name and name
    or above(skeleton, given, "lower", name)
  pin.upper = above(skeleton, given, "upper", pin.lower)
  pin.bend = given.bend and check.known(given, "bend", given.bend, BENDS, "bend") or pin:rest_bend()
  for channel, rest in pairs(RESTS) do
    local track = given[channel] and keys.numbers(given, channel, clip:timing_of(given), rest)
    pin.tracks[channel] = track and #track > 0 and track or nil
  end
  return pin
end

---@return { miss: number, time: number } worst
function Pin:bake()
  local samples, worst, previous = {}, { miss = 0, time = 0 }, {}
  local turned = { self.upper, self.lower, self.bone ~= self.lower and self.bone or nil }
  for _, time in ipairs(curves.sample_times(self.clip.timing.duration)) do
    self.time = time
    local miss, weight = self:solve(), self:value "weight"
    if weight >= 1 and miss > worst.miss then
      worst = { miss = miss, time = time }
    end
    for _, name in ipairs(turned) do
      local before, turn = weight > 0 and previous[name] or 0, self.turns[name]
      previous[name], samples[name] = before + matrix.shortest(turn - before), samples[name] or {}
      local value = self:keyed(name, "rotation") + previous[name] * weight
      table.insert(samples[name], { time = time, value = value })
    end
  end
  for name, list in pairs(samples) do
    self.clip:set(name, "rotation", keys.fit(list, "rotation"))
  end
  return worst
end

---@param clip rig.Clip whose other tracks of bones are all set
---@param pins table? as written
return function(clip, pins)
  pins = pins or {}
  for name in check.named(pins, "table") do
    check.known(pins, name, name, clip.skeleton.named, "bone")
  end
  for _, bone in ipairs(clip.skeleton.bones) do
    local given = pins[bone.name]
    local worst = given and new_pin(clip, bone.name, check.fields(given, PIN, "a pin")):bake()
    if worst and worst.miss > TOLERATED_MISS then
      local MESSAGE = 'at %.2f s, "%s" misses its pin by %.0f%% of the limb; move the two closer'
      local finding = { code = "reach", clip = clip.name, bone = bone.name }
      finding.message = MESSAGE:format(worst.time, bone.name, worst.miss * 100)
      finding.value, finding.threshold = worst.miss, TOLERATED_MISS
      check.warn(finding, pins, bone.name)
    end
  end
end
