-- Pins: two-bone IK, solved by the runtime while building, and stored as ordinary keys of rotation.
local check = require "pipelines.rig.check"
local curves = require "pipelines.pack.curves"
local keys = require "pipelines.rig.keys"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rm = require "rigmill"

---@class rig.Pin
---@field clip rig.Clip
---@field bone string
---@field upper string
---@field lower string
---@field point number[] what is pinned, in the bone's own space
---@field target? string
---@field bend number 1 if the limb turns clockwise at its middle joint, else -1
---@field tracks table<string, pack.Key[]> straightened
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

function Pin:value(channel, time)
  return curves.sample(self.tracks[channel], time, RESTS[channel])
end

---A rig of the bones that carry the pin and its target, with what the clip keys of them so far.
---@return pack.Rig
function Pin:limb()
  local clip, carries, bones, tracks = self.clip, {}, {}, {}
  for _, name in ipairs { self.bone, self.target } do
    repeat
      carries[name], name = true, clip.skeleton.named[name].parent
    until not name
  end
  for _, bone in ipairs(clip.skeleton.bones) do
    if carries[bone.name] then
      table.insert(bones, bone)
      for channel, list in pairs(clip.bones[bone.name] or {}) do
        table.insert(tracks, { bone = bone.name, channel = channel, keys = list })
      end
    end
  end
  return pack.of_bones(
    bones,
    { name = clip.name, duration = clip.timing.duration, tracks = tracks }
  )
end

---@param times number[]
---@return { [integer]: number, miss: number }[] for each time, the turns of upper, lower and bone
function Pin:solve(times)
  local goals = {}
  for index, time in ipairs(times) do
    goals[index] = { time = time, x = self:value("x", time), y = self:value("y", time) }
    goals[index].rotation = self:value("rotation", time)
  end
  local pin = { clip = self.clip.name, upper = self.upper, lower = self.lower, bone = self.bone }
  pin.point, pin.bend, pin.target = self.point, self.bend, self.target
  return rm.pack.pin(pack.write(self:limb()), pin, goals)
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
    pin.tracks[channel] = curves.straighten(track or {})
  end
  return pin
end

---Adds the solved turns of one bone to its keys of rotation.
---@param place integer of the bone in each solution
function Pin:key_turns(name, place, times, solutions)
  local keyed = curves.straighten((self.clip.bones[name] or {}).rotation or {})
  local samples, turn = {}, 0
  for index, time in ipairs(times) do
    local weight = self:value("weight", time)
    local before = weight > 0 and turn or 0
    turn = before + matrix.shortest(solutions[index][place] - before)
    samples[index] = { time = time, value = curves.sample(keyed, time, 0) + turn * weight }
  end
  self.clip:set(name, "rotation", keys.fit(samples, "rotation"))
  self.clip.pinned[name] = true
end

---@return { miss: number, time: number } worst
function Pin:bake()
  local times, worst = curves.sample_times(self.clip.timing.duration), { miss = 0, time = 0 }
  local solutions, turned = self:solve(times), { self.upper, self.lower, self.bone }
  for index, time in ipairs(times) do
    if self:value("weight", time) >= 1 and solutions[index].miss > worst.miss then
      worst = { miss = solutions[index].miss, time = time }
    end
  end
  for place in ipairs(solutions[1]) do
    self:key_turns(turned[place], place, times, solutions)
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
