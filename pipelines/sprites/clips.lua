-- From the clips that were found to the clips that were asked for: overrides, timing, reference.
local art = require "pipelines.art"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local clips = {}

---@class sprites.Clip
---@field name string
---@field frames art.Frame[]
---@field loop? boolean what the art says
---@field override sprites.Override

---The clip that an option names. Letter case counts only where it tells two clips apart.
---@generic T: { name: string }
---@param list T[]
---@param name any
---@param option string
---@return T
function clips.named(list, name, option)
  local known, alike = {}, {}
  for index, clip in ipairs(list) do
    if clip.name == tostring(name) then
      return clip
    elseif clip.name:lower() == tostring(name):lower() then
      table.insert(alike, clip)
    end
    known[index] = clip.name
  end
  local MESSAGE = 'option "%s" names the clip "%s", and there is none; %s'
  return #alike == 1 and alike[1]
    or rm.fail {
      code = "option",
      message = MESSAGE:format(option, tostring(name), rm.suggest(tostring(name), known)),
    }
end

---@param source string
---@param options table
---@return sprites.Clip[]
function clips.find(source, options)
  local list = {}
  for index, clip in ipairs(art.find(source, options).clips) do
    list[index] = { name = clip.name, frames = clip.frames, loop = clip.loop, override = {} }
  end
  for name, override in pairs(options.clips) do
    local merged = clips.named(list, name, "clips").override
    for key, value in pairs(override) do
      merged[key] = value
    end
  end
  return list
end

---The plainest idle, else the first clip.
---@generic T: { name: string }
---@param list T[]
---@return T
function clips.default_reference(list)
  local best
  for _, clip in ipairs(list) do
    local is_idle = vocabulary.says(clip.name, "idle") and not vocabulary.says(clip.name, "bent")
    if is_idle and (not best or clip.name:lower() == "idle" or clip.name:lower() == "stand") then
      best = best and best.name:lower() == "idle" and best or clip
    end
  end
  return best or list[1]
end

---@param list sprites.Clip[]
---@param loop? boolean|string[] the option
---@return table<string, boolean> by name
function clips.loops(list, loop)
  local listed, loops = {}, {}
  for _, name in ipairs(type(loop) == "table" and loop or {}) do
    listed[clips.named(list, name, "loop")] = true
  end
  for _, clip in ipairs(list) do
    if clip.override.loop ~= nil then
      loops[clip.name] = clip.override.loop
    elseif loop ~= nil then
      loops[clip.name] = loop == true or listed[clip] == true
    elseif clip.loop ~= nil then
      loops[clip.name] = clip.loop
    else
      loops[clip.name] = vocabulary.says(clip.name, "looping")
    end
  end
  return loops
end

---The place in a clip's list of a frame that an option numbers from 0.
local function place_of(clip, frame, option)
  local number = tonumber(frame)
  if not number or not clip.frames[number + 1] then
    local MESSAGE = 'option "clips.%s.%s" names frame %s, but the frames run from 0 to %d'
    local message = MESSAGE:format(clip.name, option, tostring(frame), #clip.frames - 1)
    rm.fail { code = "option", clip = clip.name, message = message }
  end
  return number + 1
end

---@class sprites.Timing
---@field starts number[] of each frame, in seconds
---@field duration number
---@field fps number the rate at which the shortest frame lasts one tick
---@field events { name: string, time: number }[] in order

---The option replaces the art's events of the same name.
local function events_of(clip, starts)
  local events, given = {}, clip.override.events or {}
  for index, frame in ipairs(clip.frames) do
    for _, name in ipairs(frame.events or {}) do
      if not given[name] then
        table.insert(events, { name = name, time = starts[index] })
      end
    end
  end
  for name, frames in pairs(given) do
    for _, frame in ipairs(frames) do
      local time = starts[place_of(clip, frame, "events")]
      table.insert(events, { name = tostring(name), time = time })
    end
  end
  table.sort(events, function(left, right)
    return left.time < right.time or (left.time == right.time and left.name < right.name)
  end)
  return events
end

---@param clip sprites.Clip
---@param fps number for frames that have no duration
---@return sprites.Timing
function clips.timing(clip, fps)
  local holds, starts, time, rate = {}, {}, 0, 0
  for frame, hold in pairs(clip.override.holds or {}) do
    holds[place_of(clip, frame, "holds")] = hold
  end
  for index, frame in ipairs(clip.frames) do
    local own = frame.duration and frame.duration > 0 and 1 / frame.duration
    local frame_rate = clip.override.fps or own or fps
    starts[index], time = time, time + (holds[index] or 1) / frame_rate
    rate = math.max(rate, frame_rate)
  end
  return { starts = starts, duration = time, fps = rate, events = events_of(clip, starts) }
end

return clips
