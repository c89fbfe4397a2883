-- From keys as people write them, `{ time, value, ease }`, to keys as a pack has them.
local check = require "pipelines.rig.check"
local curves = require "pipelines.pack.curves"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local keys = {}

---A key whose value and ease are checked.
---@class rig.Key
---@field time number
---@field value any
---@field ease? "step"|number[] to the next key; none is linear

---How the keys of one track are to be read.
---@class rig.Timing
---@field duration number
---@field loop? boolean
---@field ease? "step"|number[] of keys that have none
---@field delay number

local EASES = {
  linear = false,
  step = "step",
  smooth = { 0.37, 0, 0.63, 1 },
  ease_in = { 0.5, 0, 0.9, 0.6 },
  ease_out = { 0.1, 0.4, 0.5, 1 },
  anticipate = { 0.36, 0, 0.66, -0.56 },
  overshoot = { 0.34, 1.56, 0.64, 1 },
}

local SLACK = 1e-6 -- seconds, for times that were worked out
local TOLERANCES = { x = 0.01, y = 0.01, rotation = 0.03, shear_x = 0.03, shear_y = 0.03 }
local FACTOR_TOLERANCE = 0.0002

---The ease that `subject[key]` gives, or else the usual one.
---@return "step"|number[]|nil
function keys.ease(subject, key, usual)
  if subject[key] == nil then
    return usual
  end
  local ease = check.value(subject, key, "string|curve", "the ease")
  if type(ease) == "string" then
    return check.known(subject, key, ease, EASES, "ease") or nil
  elseif math.min(ease[1], ease[3]) < 0 or math.max(ease[1], ease[3]) > 1 then
    check.mistake(subject, key, "in a curve { x1, y1, x2, y2 }, x1 and x2 must be from 0 to 1")
  end
  return ease
end

---Checks a list whose items each begin with a time, in order and within the clip.
---@param list table?
---@param form string how an item is written
---@param duration number
---@return table[]
function keys.timed(list, form, duration)
  local previous = 0
  for _, key in ipairs(check.list(list, form)) do
    local time = check.value(key, 1, "size", "the time of this key")
    if time < previous then
      local MESSAGE = "the key at %g s follows one at %g s; put keys in order of time"
      check.mistake(key, 1, MESSAGE, time, previous)
    elseif time > duration + SLACK then
      local MESSAGE =
        "the key at %g s is past the clip's duration of %g s; move it or lengthen that"
      check.mistake(key, 1, MESSAGE, time, duration)
    end
    previous = time
  end
  return list or {}
end

---The track at `subject[key]`: a list of keys, or one value for the whole clip.
---@param timing rig.Timing
---@param read fun(subject: table, key: any): any checks one value, and gives it
---@return rig.Key[]
function keys.read(subject, key, timing, read)
  local track, list = subject[key], {}
  if rm.type(track) ~= "table" then
    return { { time = 0, value = read(subject, key) } }
  elseif next(track) == nil then
    check.mistake(subject, key, 'the track "%s" has no keys; add { time, value } or remove it', key)
  end
  for index, entry in ipairs(keys.timed(track, "{ time, value }", timing.duration)) do
    check.fields(entry, { "any", "any", "any" }, "a key, { time, value, ease },")
    local time, ease = math.min(entry[1], timing.duration), keys.ease(entry, 3, timing.ease)
    list[index] = { time = time, value = read(entry, 2), ease = ease }
  end
  return list
end

local function curve_between(key, following)
  local ease = key.ease
  if type(ease) ~= "table" then
    return ease
  elseif key.value == following.value or key.time == following.time then
    return nil
  end
  local span, rise = following.time - key.time, following.value - key.value
  local time, value = key.time, key.value
  return {
    time + ease[1] * span,
    value + ease[2] * rise,
    time + ease[3] * span,
    value + ease[4] * rise,
  }
end

---A loop runs from its last key back to its first. A one-shot runs from rest to its first key.
---@param list rig.Key[] of numbers
---@param timing rig.Timing
---@param rest number
---@return pack.Key[]
function keys.blended(list, timing, rest)
  local first, last, packed = list[1], list[#list], {}
  if timing.loop and last.time < first.time + timing.duration then
    table.insert(list, { time = first.time + timing.duration, value = first.value })
  elseif not timing.loop and first.time > 0 then
    table.insert(list, 1, { time = 0, value = rest, ease = timing.ease })
  end
  for index, key in ipairs(list) do
    local curve = list[index + 1] and curve_between(key, list[index + 1])
    packed[index] = { time = key.time, value = key.value, curve = curve }
  end
  return curves.place(packed, timing, timing.delay)
end

---For values that do not blend. What the rig has at rest holds until the first key, in a loop too.
---@param list rig.Key[]
---@param timing rig.Timing
---@param rest any
---@return pack.Key[]
function keys.stepped(list, timing, rest)
  local packed = { list[1].time > 0 and { time = 0, value = rest, curve = "step" } or nil }
  for _, key in ipairs(list) do
    table.insert(packed, { time = key.time, value = key.value, curve = "step" })
  end
  if timing.loop and timing.delay ~= 0 then
    table.insert(packed, { time = timing.duration, value = list[#list].value, curve = "step" })
  end
  return timing.delay == 0 and packed or curves.place(packed, timing, timing.delay)
end

local function number_at(subject, key)
  return check.value(subject, key, "number", key == 2 and "the value of this key" or nil)
end

---Keys for samples of a channel, as few as keep the error out of sight.
---@param samples pack.Key[]
---@param channel string
---@return pack.Key[]
function keys.fit(samples, channel)
  return curves.fit(samples, TOLERANCES[channel] or FACTOR_TOLERANCE)
end

---By duration. All the functions of a clip are sampled at the same times.
local sample_times = {}

local function times_in(duration)
  sample_times[duration] = sample_times[duration] or curves.sample_times(duration)
  return sample_times[duration]
end

---A track of numbers that has been checked, and is plain data. It has `keys` or `samples`.
---@class rig.Draft
---@field timing rig.Timing
---@field rest number
---@field keys? rig.Key[]
---@field samples? number[] of a function
---@field channel? string as it was written

---Reads the track of numbers at `subject[key]`: keys, a constant, or a function of the time.
---@param timing rig.Timing
---@param rest number
---@return rig.Draft
function keys.draft(subject, key, timing, rest)
  local track, samples = subject[key], {}
  if type(track) ~= "function" then
    return { keys = keys.read(subject, key, timing, number_at), timing = timing, rest = rest }
  end
  for index, time in ipairs(times_in(timing.duration)) do
    samples[index] = track(time)
    if not check.is_number(samples[index]) then
      local label = ("the value of this function at %g s"):format(matrix.round(time, 3))
      check.value(source.at({ samples[index] }, subject, key), 1, "number", label)
    end
  end
  return { samples = samples, channel = key, timing = timing, rest = rest }
end

---@param draft rig.Draft which is used up
---@return pack.Key[]
function keys.of_draft(draft)
  local timing, samples = draft.timing, {}
  if draft.keys then
    return keys.blended(draft.keys, timing, draft.rest)
  end
  for index, time in ipairs(times_in(timing.duration)) do
    samples[index] = { time = time, value = draft.samples[index] }
  end
  return curves.place(keys.fit(samples, draft.channel), timing, timing.delay)
end

---As `draft`, but gives the keys.
---@param timing rig.Timing
---@param rest number
---@return pack.Key[]
function keys.numbers(subject, key, timing, rest)
  return keys.of_draft(keys.draft(subject, key, timing, rest))
end

return keys
