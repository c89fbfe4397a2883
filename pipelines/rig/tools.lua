-- Functions for the authors of rig files. Each gives a changed copy, and keeps the original's lines.
local check = require "pipelines.rig.check"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local tools = {}

local MIRRORED = { x = true, rotation = true, shear_x = true, shear_y = true }
local SIDES = { left = "right", Left = "Right", l = "r", L = "R" }
local OTHER_BEND = { clockwise = "anticlockwise", anticlockwise = "clockwise" }
local BONE_NAMES = { "target", "upper", "lower" }

local function argument(value, kinds, label)
  check.value(source.here { value }, 1, kinds, label)
end

local function is_table(value)
  return rm.type(value) == "table"
end

---A copy of a table with `change(value, key)` in place of each value, under the key that it gives.
local function map(subject, change)
  if not is_table(subject) then
    return subject
  end
  local changed = source.inherit({}, subject)
  for key, value in pairs(subject) do
    local new_value, new_key = change(value, key)
    changed[new_key or key] = new_value
  end
  return changed
end

---Like `map`, for the values that are tables. The compiler speaks of the others.
local function map_tables(subject, change)
  return map(subject, function(value, key)
    if is_table(value) then
      return change(value, key)
    end
    return value
  end)
end

---A track with `change` applied to its values.
local function map_track(track, change)
  if type(track) == "function" then
    return function(time)
      return change(track(time))
    end
  elseif not is_table(track) then
    return change(track)
  end
  return map_tables(track, function(key)
    return source.copy(key, { [2] = change(key[2]) })
  end)
end

local function negate(value)
  return type(value) == "number" and 0 - value or value
end

local function mirror_group(group)
  if not is_table(group) or group[1] ~= nil then
    return map_track(group, negate)
  end
  return map(group, function(track, channel)
    return MIRRORED[channel] and map_track(track, negate)
      or channel == "bend" and OTHER_BEND[track]
      or track
  end)
end

local function unchanged(value)
  return value
end

---Exchanges whole words: "arm_left" has the word "left", and "leftover" has not.
local function renamer(sides)
  local other = {}
  for one, two in pairs(sides) do
    other[one], other[two] = two, one
  end
  return function(name)
    if type(name) ~= "string" then
      return name
    end
    return other[name] or (name:gsub("%u?%l*", other))
  end
end

local function change_pose(pose, rename, change)
  if type(pose) == "string" then
    error(('cannot change the pose "%s" by its name; pass the table itself'):format(pose), 0)
  end
  return map(pose, function(group, name)
    if type(name) == "number" then
      return change_pose(group, rename, change)
    end
    return change(group), rename(name)
  end)
end

local function change_clip(clip, rename, change)
  local function renamed(value, name)
    return rename(value), rename(name)
  end
  local changed = source.copy(clip, { bones = change_pose(clip.bones, rename, change) })
  changed.poses = clip.poses
    and map_track(clip.poses, function(pose)
      return pose == "rest" and pose or change_pose(pose, rename, change)
    end)
  changed.pins = map_tables(clip.pins, function(pin, name)
    pin = source.copy(change(pin))
    for _, field in ipairs(BONE_NAMES) do
      pin[field] = rename(pin[field])
    end
    return pin, rename(name)
  end)
  changed.slots = map_tables(clip.slots, function(group, name)
    return source.copy(group, { holder = map_track(group.holder, rename) }), rename(name)
  end)
  changed.marks = map_tables(clip.marks, function(group, name)
    return change(group), rename(name)
  end)
  changed.order = map_tables(clip.order, function(key)
    return source.copy(key, { behind = map(key.behind, renamed), above = map(key.above, renamed) })
  end)
  return changed
end

local function change_any(subject, sides, change)
  local rename = renamer(sides or SIDES)
  if type(subject) == "function" then
    return function(skeleton)
      return change_clip(subject(skeleton), rename, change)
    end
  end
  argument(subject, "table", "the pose or clip")
  return (subject.duration and change_clip or change_pose)(subject, rename, change)
end

---A pose or a clip as a mirror shows it: sides are exchanged, and x, turns and shears reversed.
---@param subject table|function
---@param sides? table<string, string> words or whole names; by default left and right, l and r
---@return table|function
function tools.mirror(subject, sides)
  return change_any(subject, sides, mirror_group)
end

---A pose or a clip with its sides exchanged and nothing reversed: the other step, seen from the side.
---@param subject table|function
---@param sides? table<string, string>
---@return table|function
function tools.swap(subject, sides)
  return change_any(subject, sides, unchanged)
end

---A clip, or the tracks of one bone, slot or pin, happening later. In a loop they wrap around.
---@param subject table|function a function is taken for a clip
---@param seconds number
---@return table|function
function tools.shift(subject, seconds)
  argument(subject, "table|function", "what to shift")
  argument(seconds, "number", "the shift, in seconds,")
  if type(subject) == "function" then
    return function(skeleton)
      return tools.shift(subject(skeleton), seconds)
    end
  elseif subject[1] ~= nil then
    subject = source.inherit({ rotation = subject }, subject)
  end
  return source.copy(subject, { delay = (subject.delay or 0) + seconds })
end

tools.with = source.copy

return tools
