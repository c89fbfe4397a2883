-- Holds a figure by its bones. Each that is driven is given its turn in the rig's space, sample by
-- sample, and is carried by its parent or by another bone. That becomes the tracks of a clip.
local curves = require "pipelines.pack.curves"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rest = require "pipelines.pack.rest"
local series = require "pipelines.rig.motion.series"

---@class motion.String
---@field turns? number[] degrees from rest; by default its carrier's
---@field carrier? string|table by default its parent
---@field x? number[] by which it is moved besides, in the rig's space
---@field y? number[]
---@field tolerance? number degrees

---@class motion.Puppet
---@field strings table<string|table, motion.String> by bone
---@field private figure motion.Figure
---@field private named table<string, pack.Bone>
---@field private world table<string, number[]>
local Puppet = {}
Puppet.__index = Puppet

---Stands for the point between the hip joints, which may have no bone.
Puppet.PELVIS = {}

local TURN_TOLERANCE = 0.8 -- degrees
local PLACE_TOLERANCE = 0.0025 -- legs
local EARLY = 1e-4 -- seconds, so that rounding never puts a step after its frame
local DECIMALS = 2
local FULL_TURN = 360

---Where a point of a bone's art has gone.
---@param bone? string|table
---@param sample integer
---@param point number[] at rest
---@return number x, number y, number turn
function Puppet:place(bone, sample, point)
  local own = self.strings[bone]
  while bone and not own do
    bone = self.named[bone].parent
    own = self.strings[bone]
  end
  if not own then
    return point[1], point[2], 0
  end
  local placed = self.world[bone]
  local joint = placed and { placed[5], placed[6] } or self.figure.pelvis
  local x, y, turn = self:place(own.carrier or placed and self.named[bone].parent, sample, joint)
  x, y = x + (own.x and own.x[sample] or 0), y + (own.y and own.y[sample] or 0)
  turn = own.turns and own.turns[sample] or turn
  local sine, cosine = math.sin(math.rad(turn)), math.cos(math.rad(turn))
  local across, down = point[1] - joint[1], point[2] - joint[2]
  return x + cosine * across - sine * down, y + sine * across + cosine * down, turn
end

---What a bone's keys must add to its rest pose, in its parent's space.
function Puppet:channels_of(bone, first, last)
  local above = self.world[bone.parent] or matrix.IDENTITY
  local inward, placed = matrix.invert(above) or matrix.IDENTITY, self.world[bone.name]
  local hand = matrix.determinant(above) < 0 and -1 or 1
  local joint, channels = { placed[5], placed[6] }, { x = {}, y = {}, rotation = {} }
  for sample = first, last do
    local x, y, turn = self:place(bone.name, sample, joint)
    local from_x, from_y, carried = self:place(bone.parent, sample, joint)
    x, y = matrix.turn(matrix.of { rotation = -carried }, x - from_x, y - from_y)
    local index = sample - first + 1
    channels.x[index], channels.y[index] = matrix.turn(inward, x, y)
    channels.rotation[index] = hand * (turn - carried)
  end
  return channels
end

---Takes out what is left of a gap between the two ends of a loop.
local function closed(values, is_turn)
  local gap = values[#values] - values[1]
  gap = is_turn and matrix.shortest(gap) or gap
  return series.make(#values, function(index)
    return values[index] - gap * (index - 1) / (#values - 1)
  end)
end

---A game fades from one clip to another by their numbers, so a turn starts as near to 0 as it can.
local function unwound(turns)
  local whole = matrix.round(turns[1] / FULL_TURN, 0) * FULL_TURN
  return lists.map(turns, function(turn)
    return turn - whole
  end)
end

---@return pack.Key[]? keys none if the values never leave the rest pose
local function fitted(values, times, tolerance)
  local samples, largest = {}, 0
  for index, value in ipairs(values) do
    samples[index] = { time = times[index], value = matrix.round(value, DECIMALS) }
    largest = math.max(largest, math.abs(value))
  end
  return largest > tolerance and curves.fit(samples, tolerance) or nil
end

---The trunk of pixel art moves by whole pixels.
---@return pack.Key[]? keys
local function stepped(values, times, pixel)
  local keys, shown = {}, nil
  for index, value in ipairs(values) do
    local whole = pixel * matrix.round(value / pixel, 0)
    if whole ~= shown then
      table.insert(
        keys,
        { time = math.max(times[index] - EARLY, 0), value = whole, curve = "step" }
      )
      shown = whole
    end
  end
  return (keys[2] or shown ~= 0) and keys or nil
end

---@param own motion.String
---@return pack.Key[]? keys none if the channel stays at rest
function Puppet:keys_of(own, channel, values, clip)
  local times, is_turn = curves.sample_times(clip.duration), channel == "rotation"
  values = clip.loop and closed(values, is_turn) or values
  if is_turn then
    return fitted(unwound(values), times, own.tolerance or TURN_TOLERANCE)
  elseif self.figure.pixel and not own.x then -- a hip that slides must keep its foot still
    return stepped(values, times, self.figure.pixel)
  end
  return fitted(values, times, PLACE_TOLERANCE * self.figure.size)
end

---@param first integer the sample at which the clip begins
---@param clip { duration: number, loop: boolean? }
---@return pack.Track[]
function Puppet:tracks(first, clip)
  local times, tracks = curves.sample_times(clip.duration), {}
  for _, bone in ipairs(self.figure.bones) do
    local own = self.strings[bone.name]
    local channels = own and self:channels_of(bone, first, first + #times - 1) or {}
    for channel, values in pairs(channels) do
      local keys = self:keys_of(own, channel, values, clip)
      table.insert(tracks, keys and { bone = bone.name, channel = channel, keys = keys })
    end
  end
  return tracks
end

---Gives a limb its turns. Its bones follow one another even where the rig hangs them otherwise.
---@param limb motion.Limb
---@param strings { upper: motion.String, lower: motion.String, last: motion.String }
function Puppet:hold(limb, strings)
  strings.upper.carrier = strings.upper.carrier or (self.strings[limb.upper] or {}).carrier
  self.strings[limb.upper] = strings.upper
  if limb.lower then
    self.strings[limb.lower], strings.lower.carrier = strings.lower, limb.upper
  end
  if limb.last then
    self.strings[limb.last], strings.last.carrier = strings.last, limb.lower or limb.upper
  end
  for bone, carrier in pairs(limb.followers) do
    self.strings[bone] = { carrier = carrier, tolerance = strings.lower.tolerance }
  end
end

---@param figure motion.Figure
---@return motion.Puppet
function Puppet.new(figure)
  local self = { figure = figure, strings = { [Puppet.PELVIS] = {} } }
  self.named, self.world = lists.by_name(figure.bones), rest.world(figure.bones)
  for _, bone in ipairs(figure.carried) do
    self.strings[bone] = { carrier = Puppet.PELVIS }
  end
  return setmetatable(self, Puppet)
end

return Puppet
