-- How a clip's turns are written, so that the report can copy a dragged key in a form that fits there.
local lists = require "pipelines.base.lists"
local poses = require "pipelines.rig.poses"
local rm = require "rigmill"

---@class rig.Turn
---@field form "list"|"implied"|"channels"|"computed" a list of keys; poses or a constant; tracks of
---other channels alone; a function or a pin
---@field delay? number of its keys
---@field keys? table[] of an implied track, as a rig file would list them

---@class rig.Turning
---@field delay number the clip's
---@field bones table<string, rig.Turn> none for a bone that the clip leaves alone

---@param clip rig.Clip
---@return table[]? keys none if no pose turns the bone
local function posed_keys(clip, given, bone)
  local keys, is_turned = {}, false
  for index, key in ipairs(clip.posed or {}) do
    local degrees = (key.value[bone] or {}).rotation
    keys[index] = { key.time, degrees or 0, given.poses[index][3] }
    is_turned = is_turned or degrees ~= nil
  end
  return is_turned and keys or nil
end

---@param clip rig.Clip
---@return rig.Turn?
local function turn_of(clip, given, bone)
  local bones = given.bones or {}
  local group = bones[bone] and poses.by_channel(bones, bone) or {}
  local track, delay = group.rotation, clip.timing.delay + (group.delay or 0)
  if clip.pinned[bone] or type(track) == "function" then
    return { form = "computed" }
  elseif rm.type(track) == "table" then
    return { form = "list", delay = delay }
  end
  local keys = track and { { 0, track } } or posed_keys(clip, given, bone)
  if rm.type(bones[bone]) == "table" then
    return { form = "channels", delay = delay, keys = keys }
  end
  return keys and { form = "implied", delay = delay, keys = keys }
end

---@param clip rig.Clip compiled
---@param given table the clip as written
---@return rig.Turning
return function(clip, given)
  local bones = {}
  for _, bone in ipairs(lists.pluck(clip.skeleton.bones, "name")) do
    bones[bone] = turn_of(clip, given, bone)
  end
  return { delay = clip.timing.delay, bones = bones }
end
