-- Compiles a rig file's clips into tracks.
local check = require "pipelines.rig.check"
local compile_order = require "pipelines.rig.order"
local events = require "pipelines.rig.events"
local keys = require "pipelines.rig.keys"
local poses = require "pipelines.rig.poses"
local read_pins = require "pipelines.rig.pins"
local sharing = require "pipelines.rig.sharing"
local source = require "pipelines.rig.source"
local starters = require "pipelines.rig.motion.starters"
local turning_of = require "pipelines.rig.turning"
local warn_of_bare_bones = require "pipelines.rig.bare"

---@class rig.Clip
---@field name string
---@field timing rig.Timing
---@field skeleton rig.Skeleton
---@field slots rig.Slots
---@field marks rig.Marks
---@field chains rig.Chains
---@field bones table<string, table<string, rig.Draft>> by bone and channel
---@field tracks pack.Track[] all but those of bones
---@field keyed_at table<string, table> by bone, a table of the rig file in which it is a key
---@field relies_on table<string, true> bones that take a slot over, or that a pin needs
---@field pinned table<string, true> bones that a pin turns
---@field posed? rig.Key[] its `poses`, each value by bone and channel
local Clip = {}
Clip.__index = Clip

local DURATION_LIMIT = 600
local DEPTH_LIMIT = 20 -- of sets of clips

local CLIP = {
  duration = "size",
  loop = "boolean",
  stride = "size",
  ease = "any",
  delay = "number",
  poses = "table",
  bones = "table",
  slots = "table",
  marks = "table",
  pins = "table",
  springs = "table",
  travel = "string",
  order = "table",
  events = "table",
}
local TRACKS = { ease = "any", delay = "number", optional = "boolean" }
local BONE_TRACKS = source.copy(TRACKS)
for channel in pairs(poses.CHANNELS) do
  BONE_TRACKS[channel] = "number|table|function"
end
local SLOT_TRACKS =
  source.copy(TRACKS, { look = "any", holder = "any", tint = "any", alpha = "any" })
local COLOURS = { "red", "green", "blue", "alpha" }

---The clip's timing, with the ease and the delay of a group of tracks.
---@return rig.Timing
function Clip:timing_of(group)
  local timing = source.copy(self.timing)
  timing.ease = keys.ease(group, "ease", timing.ease)
  timing.delay = timing.delay + (group.delay or 0)
  return timing
end

---@param bone string
---@param channel string
---@param draft rig.Draft
function Clip:draft(bone, channel, draft)
  self.bones[bone] = self.bones[bone] or {}
  self.bones[bone][channel] = draft
end

---Notes that a bone is keyed in a table, and not as optional.
function Clip:require_bone(subject, name)
  sharing.bone(self, subject, name)
  self.keyed_at[name] = subject
end

function Clip:add_bone(bones, name)
  local group = check.fields(poses.by_channel(bones, name), BONE_TRACKS, "a bone in a clip")
  if group.optional and not self.skeleton.named[name] then
    return
  end
  check.known(bones, name, name, self.skeleton.named, "bone")
  if not group.optional then
    self:require_bone(bones, name)
  end
  check.alone(group, "scale", "scale_x", "scale_y")
  local timing, is_empty = self:timing_of(group), true
  for written, channels in pairs(poses.CHANNELS) do
    for _, channel in ipairs(group[written] and channels or {}) do
      self:draft(name, channel, keys.draft(group, written, timing, channels.rest))
      is_empty = false
    end
  end
  if is_empty then
    check.mistake(bones, name, 'bone "%s" has no track here; add one, or remove it', name)
  end
end

function Clip:add_track(slot, channel, list)
  table.insert(self.tracks, { slot = slot.name, channel = channel, keys = list })
end

local function colour_at(subject, key)
  return check.rgba(check.value(subject, key, "colour", "the tint"))
end

function Clip:add_colours(slot, group, timing)
  local rest = slot.colour or check.rgba()
  local tints = group.tint ~= nil and keys.read(group, "tint", timing, colour_at)
  for index, channel in ipairs(COLOURS) do
    local list, changes = {}, false
    for _, key in ipairs(tints or {}) do
      table.insert(list, source.copy(key, { value = key.value[index] }))
      changes = changes or key.value[index] ~= rest[index]
    end
    if group[channel] ~= nil then
      self:add_track(slot, channel, keys.numbers(group, channel, timing, rest[index]))
    elseif changes then
      self:add_track(slot, channel, keys.blended(list, timing, rest[index]))
    end
  end
end

function Clip:add_slot(slots, name)
  local group = check.fields(slots[name], SLOT_TRACKS, "a slot in a clip")
  if group.optional and not self.slots.named[name] then
    return
  end
  local slot = check.known(slots, name, name, self.slots.named, "slot")
  local timing, looks = self:timing_of(group), self.slots.looks[name]
  if not group.optional then
    sharing.slot(self, slots, name, name)
  end
  local function look_at(subject, key)
    local look = check.value(subject, key, "string|false", "the look")
    if look and check.known(subject, key, look, looks, "look") and not group.optional then
      sharing.slot(self, subject, key, name, look)
    end
    return look
  end
  local function holder_at(subject, key)
    local holder = self.skeleton:bone(subject, key).name
    self.relies_on[holder] = true
    return holder
  end
  if group.look ~= nil then
    local list = keys.read(group, "look", timing, look_at)
    self:add_track(slot, "look", keys.stepped(list, timing, slot.look or false))
  end
  if group.holder ~= nil and self.slots.bends[name] then
    local MESSAGE = 'slot "%s" bends, so no other bone can hold it; pin its bones to that one'
    check.mistake(group, "holder", MESSAGE, name)
  elseif group.holder ~= nil then
    local list = keys.read(group, "holder", timing, holder_at)
    self:add_track(slot, "holder", keys.stepped(list, timing, slot.bone))
  end
  if group.look == nil and not (group.holder or group.tint or group.alpha) then
    check.mistake(slots, name, 'slot "%s" has no track here; add one, or remove it', name)
  end
  self:add_colours(slot, group, timing)
end

---@return pack.Clip clip without the tracks of its bones
---@return rig.Task task for those
function Clip:compile(given, named_poses)
  check.fields(given, CLIP, "a clip")
  local duration = check.value(given, "duration", "size", "the clip's duration, in seconds,")
  if duration > DURATION_LIMIT then
    check.mistake(given, "duration", "a clip may last %d seconds at most; split it", DURATION_LIMIT)
  end
  self.timing = { duration = duration, loop = given.loop, delay = given.delay or 0 }
  self.timing.ease = keys.ease(given, "ease")
  poses.add(self, given, named_poses)
  for name in check.named(given.bones, "number|table|function") do
    self:add_bone(given.bones, name)
  end
  for name in check.named(given.slots, "table") do
    self:add_slot(given.slots, name)
  end
  for name in check.named(given.marks, "table") do
    self.marks:key(self, given.marks, name)
  end
  local pins, sites = read_pins(self, given.pins)
  self.tracks[#self.tracks + 1] = compile_order(given.order, self.slots, self.timing)
  local clip = { name = self.name, duration = duration, loop = given.loop, stride = given.stride }
  local unsolved = source.copy(clip, { bones = self.bones, pins = pins })
  clip.tracks, clip.events = self.tracks, events.compile(given.events, self.timing)
  unsolved.air = self.chains:air_in(self, given)
  return clip, { clip = unsolved, sites = sites }
end

---Items of `clips` that have no name are sets of clips. Later ones win, and named ones over all.
---@return table<string, table> by the name of a clip, the table that holds it
local function gather(set, holders, depth)
  for key in pairs(set) do
    if type(key) == "string" then
      if check.value(set, key, "table|function|false") then
        holders[key] = set
      else
        holders[key] = nil -- `false` removes a clip that an earlier set gave
      end
    elseif check.value(set, key, "table").duration or depth > DEPTH_LIMIT then
      check.mistake(set, key, "this clip needs a name; write it as name = { ... }")
    else
      gather(set[key], holders, depth + 1)
    end
  end
  return holders
end

---@param given table the rig file
---@param skeleton rig.Skeleton
---@param slots rig.Slots
---@param marks rig.Marks
---@param chains rig.Chains
---@return pack.Clip[] clips by name, without the tracks of their bones
---@return table<string, rig.Task> tasks by clip, from which pipelines.rig.solving makes those
---@return table<string, motion.Stated> starters what each starter clip was told, by its name
---@return table<string, rig.Turning> turning likewise, of the clips that are written out
return function(given, skeleton, slots, marks, chains)
  local clips, tasks, compilers, stated, turning = {}, {}, {}, {}, {}
  for name, holder in pairs(gather(given.clips or {}, {}, 1)) do
    local clip = { name = name, skeleton = skeleton, slots = slots, bones = {}, tracks = {} }
    clip.keyed_at, clip.relies_on, clip.chains, clip.marks = {}, {}, chains, marks
    clip.pinned = {}
    local written = holder[name]
    if type(written) == "function" then
      local result = source.at({ (written(skeleton)) }, holder, name)
      written = check.value(result, 1, "table", ('what clip "%s" returns'):format(name))
    end
    clips[#clips + 1], tasks[name] = setmetatable(clip, Clip):compile(written, given.poses or {})
    table.insert(compilers, clip)
    stated[name] = starters.stated_in(written)
    if written == holder[name] and not stated[name] then
      turning[name] = turning_of(clip, written)
    end
  end
  warn_of_bare_bones(skeleton, slots, marks.marks, compilers)
  return clips, tasks, stated, turning
end
