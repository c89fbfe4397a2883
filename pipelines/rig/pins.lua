-- Reads the pins of a clip: two-bone IK, which pipelines.rig.pinning turns into keys.
local check = require "pipelines.rig.check"
local keys = require "pipelines.rig.keys"
local matrix = require "pipelines.pack.matrix"
local source = require "pipelines.rig.source"

---@class rig.Pin
---@field bone string
---@field upper string
---@field lower string
---@field point number[] what is pinned, in the bone's own space
---@field target? string
---@field bend number 1 if the limb turns clockwise at its middle joint, else -1
---@field tracks table<string, rig.Draft> of those channels that are written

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

---As the limb bends at rest. A straight one bends as the knee of someone who faces right.
local function rest_bend(pin, world)
  local root, joint = world[pin.upper], world[pin.lower]
  local x, y = matrix.apply(world[pin.bone], pin.point[1], pin.point[2])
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
  local pin = { bone = name, tracks = {} }
  pin.point = given.point or { 0, 0 }
  if given.target then
    pin.target = skeleton:bone(given, "target").name
    clip.relies_on[pin.target] = true
  end
  clip.relies_on[name] = true
  pin.lower = given.point and (given.lower or name) == name and name
    or above(skeleton, given, "lower", name)
  pin.upper = above(skeleton, given, "upper", pin.lower)
  pin.bend = given.bend and check.known(given, "bend", given.bend, BENDS, "bend")
    or rest_bend(pin, skeleton.world)
  for channel, rest in pairs(RESTS) do
    pin.tracks[channel] = given[channel] and keys.draft(given, channel, clip:timing_of(given), rest)
  end
  clip.pinned[pin.upper], clip.pinned[pin.lower], clip.pinned[name] = true, true, true
  return pin
end

---@param clip rig.Clip
---@param pins table? as written
---@return rig.Pin[] pins parents first
---@return table<string, { file: string, line: integer? }> sites by bone
return function(clip, pins)
  local list, sites = {}, {}
  pins = pins or {}
  for name in check.named(pins, "table") do
    check.known(pins, name, name, clip.skeleton.named, "bone")
  end
  for _, bone in ipairs(clip.skeleton.bones) do
    if pins[bone.name] then
      table.insert(list, new_pin(clip, bone.name, check.fields(pins[bone.name], PIN, "a pin")))
      sites[bone.name] = source.site(pins, bone.name)
    end
  end
  return list, sites
end
