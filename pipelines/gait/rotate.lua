-- Begins a looping 2D clip at another time.
local curves = require "pipelines.pack.curves"
local lists = require "pipelines.base.lists"
local schema = require "pipelines.pack.schema"

---The keys before a time and those after it, and the key that belongs at it.
local function split(track, time)
  local keys, head, tail = {}, {}, {}
  for index, key in ipairs(track.keys) do
    local following = track.keys[index + 1]
    if type(key.curve) == "table" and following and key.time <= time and time < following.time then
      lists.append(keys, curves.straighten { key, following })
      table.remove(keys) -- `following` comes in its turn
    else
      keys[#keys + 1] = key
    end
  end
  for _, key in ipairs(keys) do
    table.insert(key.time <= time and head or tail, key)
  end
  local from, to = head[#head], tail[1]
  local cut = { time = time, curve = from.curve == "step" and "step" or nil }
  cut.value = curves.sample({ from, to }, time)
  if from.time >= time then
    table.remove(head)
  end
  return head, cut, tail
end

local function moved(key, delay)
  local curve = key.curve
  if type(curve) == "table" then
    curve = { curve[1] + delay, curve[2], curve[3] + delay, curve[4] }
  end
  return { time = key.time + delay, value = key.value, curve = curve }
end

local function rotated_keys(track, time, duration)
  local head, cut, tail = split(track, time)
  local first, last, keys = track.keys[1], track.keys[#track.keys], { moved(cut, -time) }
  local blends = not schema.is_discrete(track.channel)
  for _, key in ipairs(tail) do
    if blends or key.time < duration then
      table.insert(keys, moved(key, -time))
    end
  end
  if blends then
    keys[#keys].curve = "step" -- the old last key holds until the old first
    head[#head + 1] = cut
  end
  if blends and last.time >= duration and last.value == first.value then
    keys[#keys] = nil
  end
  for _, key in ipairs(head) do
    keys[#keys + 1] = moved(key, duration - time)
  end
  return keys
end

local function nearest_frame(clip, wanted)
  local time = clip.duration
  for _, key in ipairs(clip.tracks[1].keys) do
    time = math.abs(key.time - wanted) < math.abs(time - wanted) and key.time or time
  end
  return time
end

local function spans_clip(clip)
  for _, track in ipairs(clip.tracks) do
    if track.keys[1].time > 0 or track.keys[#track.keys].time > clip.duration then
      return false
    end
  end
  return true
end

local function rotated_events(clip, time)
  local early, late = {}, {}
  for _, event in ipairs(clip.events or {}) do
    table.insert(event.time < time and early or late, event)
    event.time = event.time - time + (event.time < time and clip.duration or 0)
  end
  return table.move(early, 1, #early, #late + 1, late)
end

---A flipbook turns by whole frames. A clip whose tracks do not all lie on it from its start is left
---as it is.
---@param clip pack.Clip changed in place
---@param phase number that is to become 0
---@return number phase how much of it is left to the ring
return function(clip, phase)
  local wanted, time = phase % 1 * clip.duration, 0
  if spans_clip(clip) then
    time = (clip.frames or 0) > 0 and nearest_frame(clip, wanted) or wanted
  end
  if time > 0 and time < clip.duration then
    for _, track in ipairs(clip.tracks) do
      track.keys = rotated_keys(track, time, clip.duration)
    end
    clip.events = rotated_events(clip, time)
  end
  return (wanted - time) / clip.duration
end
