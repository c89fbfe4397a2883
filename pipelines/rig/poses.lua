-- Named poses, and the keys of a clip that pass through them.
local check = require "pipelines.rig.check"
local keys = require "pipelines.rig.keys"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local poses = {}

local DEPTH_LIMIT = 20

---By what a file calls it: the channels that a track sets, and the value that changes nothing.
poses.CHANNELS = {
  x = { "x", rest = 0 },
  y = { "y", rest = 0 },
  rotation = { "rotation", rest = 0 },
  scale = { "scale_x", "scale_y", rest = 1 },
  scale_x = { "scale_x", rest = 1 },
  scale_y = { "scale_y", rest = 1 },
  shear_x = { "shear_x", rest = 0 },
  shear_y = { "shear_y", rest = 0 },
}

---What `bones[name]` says, by channel. A bare number, function or list of keys is the rotation.
---@param bones table
---@param name any
---@return table
function poses.by_channel(bones, name)
  local written = bones[name]
  if rm.type(written) ~= "table" or written[1] ~= nil then
    return source.at({ rotation = written }, bones, name)
  end
  return written
end

---@alias rig.Keyed table<string, table<string, pack.Key[]>> by bone and channel

---A track that never leaves the rest pose is dropped.
---@param bones rig.Keyed
---@param bone string
---@param channel string
---@param list pack.Key[]
function poses.set_track(bones, bone, channel, list)
  local moves = false
  for _, key in ipairs(list) do
    moves = moves or key.value ~= poses.CHANNELS[channel].rest
  end
  bones[bone] = bones[bone] or {}
  bones[bone][channel] = moves and list or nil
end

local function set_bone(values, pose, name)
  check.value(pose, name, "number|table")
  local group = poses.by_channel(pose, name)
  values[name] = values[name] or {}
  for written in pairs(group) do
    for _, channel in ipairs(check.known(group, written, written, poses.CHANNELS, "channel")) do
      values[name][channel] = check.value(group, written, "number")
    end
  end
end

---Adds to `values`, by bone and channel, the pose that `subject[key]` names or is.
local function resolve(values, subject, key, context, depth)
  local pose = check.value(subject, key, "string|table", "the pose")
  if depth > DEPTH_LIMIT then
    check.mistake(subject, key, "this pose is built on itself; build it on another")
  elseif type(pose) == "string" then
    check.known(subject, key, pose, context.named, "pose")
    pose = check.value(context.named, pose, "table")
  end
  for name in pairs(pose) do
    if type(name) == "number" then
      resolve(values, pose, name, context, depth + 1)
    else
      check.known(pose, name, name, context.clip.skeleton.named, "bone")
      context.clip:require_bone(pose, name)
      set_bone(values, pose, name)
    end
  end
  return values
end

---One channel's keys, from keys whose values are whole poses.
local function channel_of(list, bone, channel)
  local track = {}
  for index, key in ipairs(list) do
    local value = (key.value[bone] or {})[channel] or poses.CHANNELS[channel].rest
    track[index] = { time = key.time, value = value, ease = key.ease }
  end
  return track
end

---Gives a clip a track for every channel that any of its poses sets.
---@param clip rig.Clip
---@param given table the clip as written
---@param named table<string, table> the rig's poses
function poses.add(clip, given, named)
  local context = { clip = clip, named = source.copy(named) }
  context.named.rest = named.rest or {}
  local list = given.poses
    and keys.read(given, "poses", clip.timing, function(subject, key)
      return resolve({}, subject, key, context, 1)
    end)
  clip.posed = list
  for _, key in ipairs(list or {}) do
    for bone, channels in pairs(key.value) do
      for channel in pairs(channels) do
        if not (clip.bones[bone] or {})[channel] then
          local track, rest = channel_of(list, bone, channel), poses.CHANNELS[channel].rest
          clip:draft(bone, channel, { keys = track, timing = clip.timing, rest = rest })
        end
      end
    end
  end
end

return poses
