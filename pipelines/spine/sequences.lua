-- From sequence keys to keys of looks. An attachment's own look shows its setup frame, and each
-- other frame gets a look such as "flame#3". Where skins play one look differently, the name lists
-- the frame of each: "flame#3,1".
local curves = require "pipelines.pack.curves"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local timelines = require "pipelines.spine.timelines"

local sequences = {}

local CHANGE_LIMIT = 100000 -- of frames, in one timeline

local function there_and_back(step, count)
  local period = math.max(2 * (count - 1), 1)
  return math.min(step % period, period - step % period)
end

---By mode: the frame, from 0, that shows at a step.
local MODES = {
  once = function(step, count)
    return math.min(step, count - 1)
  end,
  loop = function(step, count)
    return step % count
  end,
  pingpong = there_and_back,
}
for _, name in ipairs { "once", "loop", "pingpong" } do
  MODES[name .. "reverse"] = function(step, count)
    return count - 1 - MODES[name](step, count)
  end
end
MODES.hold = false

local function read_keys(timeline, clip)
  local delay = 0
  return timelines.keys(timeline, clip, function(key)
    delay = key:number("delay", delay) -- one that is left out is as it was
    local first = key:whole("index", 0, CHANGE_LIMIT, 0)
    return { node = key, mode = key:word("mode", MODES, "hold"), first = first, delay = delay }
  end)
end

---@return pack.Key[] changes of the frame
local function changes_of(keys, count, duration)
  local changes, total = {}, 0
  for index, key in ipairs(keys) do
    local ending = keys[index + 1] and keys[index + 1].time
    local steps = key.mode and key.delay > 0 and ((ending or duration) - key.time) / key.delay or 0
    total = total + steps
    if total > CHANGE_LIMIT then
      key.node:fail("delay", "makes more than %d frames; lengthen it", CHANGE_LIMIT)
    end
    for step = 0, math.ceil(steps) do
      local time = step == 0 and key.time or matrix.round(key.time + step * key.delay)
      if time <= duration and not (ending and time >= ending) then
        local frame = (key.mode or MODES.once)(key.first + step, count)
        table.insert(changes, { time = time, value = frame, curve = "step" })
      end
    end
  end
  return changes
end

---The look that stands for `look` at a time. Every attachment of that name learns its frame there.
local function alias_at(time, look, wearers, changes)
  local frames, listed, is_setup, are_alike = {}, {}, true, true
  for index, attachment in ipairs(wearers) do
    local sequence = attachment.sequence
    if sequence then
      local frame = curves.sample(changes[attachment.owner.id] or {}, time, sequence.setup)
      frames[index] = math.min(frame, sequence.count - 1)
      table.insert(listed, frames[index] + sequence.start)
      is_setup = is_setup and frames[index] == sequence.setup
      are_alike = are_alike and listed[#listed] == listed[1]
    end
  end
  if is_setup then
    return look
  end
  local alias = look .. "#" .. (are_alike and listed[1] or table.concat(listed, ","))
  for index, attachment in ipairs(wearers) do
    attachment.aliases[alias] = frames[index] or 0
  end
  return alias
end

local function look_track(clip, slot)
  for _, track in ipairs(clip.tracks) do
    if track.slot == slot.name and track.channel == "look" then
      return track
    end
  end
  table.insert(clip.tracks, { slot = slot.name, channel = "look", keys = {} })
  return clip.tracks[#clip.tracks]
end

local function play_slot(clip, slot, skeleton, changes)
  local track, wearers, keys = look_track(clip, slot), {}, {}
  local times = lists.pluck(track.keys, "time")
  for _, attachment in ipairs(skeleton.attachments) do
    if attachment.slot == slot then
      wearers[attachment.look] = lists.append(wearers[attachment.look] or {}, { attachment })
      lists.append(times, lists.pluck(changes[attachment.id] or {}, "time"))
    end
  end
  table.sort(times)
  for _, time in ipairs(times) do
    local look = curves.sample(track.keys, time, slot.look or false)
    look = look and alias_at(time, look, wearers[look] or {}, changes)
    if #keys == 0 or keys[#keys].value ~= look then
      table.insert(keys, { time = time, value = look })
    end
  end
  track.keys = keys
end

---@param clip pack.Clip with all its other tracks
---@param nodes table<integer, spine.Node> timelines, by the id of their attachment
---@param skeleton spine.Skeleton
function sequences.play(clip, nodes, skeleton)
  local keys, changes, slots = {}, {}, {}
  for id, timeline in pairs(nodes) do
    keys[id] = read_keys(timeline, clip) -- all first, since they may lengthen the clip
  end
  for id in pairs(nodes) do
    local attachment = skeleton.attachments[id]
    if attachment.sequence and #keys[id] > 0 then
      changes[id] = changes_of(keys[id], attachment.sequence.count, clip.duration)
      slots[attachment.slot.name] = attachment.slot
    end
  end
  for _, slot in pairs(slots) do
    play_slot(clip, slot, skeleton, changes)
  end
end

---The name of a frame's image or region.
---@param attachment spine.Attachment
---@param frame? integer from 0; by default that of the setup pose
---@return string
function sequences.name(attachment, base, frame)
  local sequence = attachment.sequence
  if not sequence then
    return base
  end
  local number = tostring(sequence.start + (frame or sequence.setup))
  return base .. ("0"):rep(sequence.digits - #number) .. number
end

return sequences
