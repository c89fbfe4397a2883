-- Arithmetic on the keys of one track, as a pack has them: sampling, moving in time, and fitting.
-- Where a Bezier key goes is for the runtime to say.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"

local curves = {}

local SAMPLE_RATE = 60
local SLACK = 1e-6 -- of a sample

local function between(from, to, time)
  local span = to.time - from.time
  if span <= 0 then
    return to.value
  end
  return from.value + (to.value - from.value) * ((time - from.time) / span)
end

---The same track in lines and steps alone, just as the runtime follows it.
---@param keys pack.Key[]
---@return pack.Key[]
function curves.straighten(keys)
  local straight = {}
  for index, key in ipairs(keys) do
    local is_bezier, following = type(key.curve) == "table", keys[index + 1]
    table.insert(straight, is_bezier and { time = key.time, value = key.value } or key)
    if is_bezier and following then
      lists.append(straight, rm.now(rm.pack.follow_curve, key, following))
    end
  end
  return straight
end

---The place of the last key that has begun at a time; the first, if none has.
---@param keys { time: number }[]
---@param time number
---@return integer
local function index_at(keys, time)
  local index, last = 1, #keys
  while index < last do
    local middle = math.ceil((index + last) / 2)
    if keys[middle].time <= time then
      index = middle
    else
      last = middle - 1
    end
  end
  return index
end

---@param keys pack.Key[] of lines and steps
---@param time number
---@param rest? any what holds before the first key
---@return any
function curves.sample(keys, time, rest)
  if #keys == 0 or time < keys[1].time then
    return rest
  end
  local index = index_at(keys, time)
  local key, following = keys[index], keys[index + 1]
  if not following or key.curve == "step" or type(key.value) ~= "number" then
    return key.value
  end
  return between(key, following, time)
end

---Two keys that stand for `key`, of which the second is at `time`.
local function split(key, following, time)
  if not key.curve then
    return key, { time = time, value = between(key, following, time) }
  elseif key.curve == "step" then
    return key, { time = time, value = key.value, curve = key.curve }
  end
  return unpack(rm.now(rm.pack.split_curve, key, following, time))
end

---@param key pack.Key
---@param seconds number
---@return pack.Key
local function moved(key, seconds)
  local curve = key.curve
  if type(curve) == "table" then
    curve = matrix.tidy { curve[1] + seconds, curve[2], curve[3] + seconds, curve[4] }
  end
  return { time = matrix.round(key.time + seconds), value = key.value, curve = curve }
end

---The part of a track from 0 to `duration`.
local function window(keys, duration)
  for _, edge in ipairs { 0, duration } do
    for index = 1, #keys - 1 do
      if keys[index].time < edge and keys[index + 1].time > edge then
        local before, after = split(keys[index], keys[index + 1], edge)
        keys[index] = before
        table.insert(keys, index + 1, after)
        break
      end
    end
  end
  local kept = {}
  for index, key in ipairs(keys) do
    local following, last = keys[index + 1], kept[#kept]
    if not following or following.time > 0 then
      if not (last and last.time >= duration) then
        table.insert(kept, key)
      end
    end
  end
  kept[1].time = math.max(kept[1].time, 0)
  kept[#kept].curve = nil
  return kept
end

---A track that happens `delay` later, cut to its clip. In a loop, the keys span one cycle from
---wherever they begin, and what leaves at the end comes in at the start.
---@param keys pack.Key[]
---@param clip { duration: number, loop: boolean? }
---@param delay number
---@return pack.Key[]
function curves.place(keys, clip, delay)
  local placed, shifts = {}, { delay }
  if clip.loop and clip.duration > 0 then
    delay = (keys[1].time + delay) % clip.duration - keys[1].time
    shifts = { delay - clip.duration, delay }
  elseif delay > 0 and keys[1].time == 0 then
    placed[1] = { time = 0, value = keys[1].value, curve = "step" }
  end
  for _, shift in ipairs(shifts) do
    for _, key in ipairs(keys) do
      local last, new = placed[#placed], moved(key, shift)
      local repeats = last and last.time == new.time and last.value == new.value
      placed[repeats and #placed or #placed + 1] = new
    end
  end
  if placed[1].time > clip.duration then
    return {}
  end
  return window(placed, clip.duration)
end

---Times at which to sample a clip: evenly spaced, with both ends.
---@param duration number
---@return number[]
function curves.sample_times(duration)
  local times, count = { 0 }, math.ceil(duration * SAMPLE_RATE - SLACK)
  for index = 1, count do
    times[index + 1] = index == count and duration or matrix.round(duration * index / count)
  end
  return times
end

---Few linear keys that pass within `tolerance` of every sample.
---@param samples pack.Key[] whose times rise
---@param tolerance number
---@return pack.Key[]
function curves.fit(samples, tolerance)
  return rm.now(rm.solve.fit, samples, tolerance)
end

return curves
