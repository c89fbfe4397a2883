-- Says when each frame of a clip is taken.
local timing = {}

local DEFAULT_FPS = 60

---@class pack.Timing
---@field times number[] when each frame is posed, in seconds
---@field durations number[] how long each is shown; they add up to the clip's duration
---@field fps number

---Frames at even steps. A loop stops one step short of its end, which is its start again; any
---other clip ends on its last pose.
---@param clip pack.Clip
---@param count integer
---@return number[] seconds
function timing.spread(clip, count)
  local times, steps = {}, clip.loop and count or count - 1
  for frame = 1, count do
    times[frame] = steps > 0 and clip.duration * (frame - 1) / steps or clip.duration
  end
  return times
end

---@param clip pack.Clip
---@return number
function timing.fps(clip)
  return (clip.fps or 0) > 0 and clip.fps or DEFAULT_FPS
end

---@param clip pack.Clip
---@param count integer
---@return pack.Timing
local function even(clip, count)
  local durations = {}
  for frame = 1, count do
    durations[frame] = clip.duration / count
  end
  local fps = clip.duration > 0 and count / clip.duration or timing.fps(clip)
  return { times = timing.spread(clip, count), durations = durations, fps = fps }
end

---@param clip pack.Clip
---@param fps? number
---@return integer
function timing.count(clip, fps)
  return math.max(math.floor(clip.duration * (fps or timing.fps(clip)) + 0.5), 1)
end

---Without a rate, a flipbook keeps its own frames and any other clip its own rate.
---@param clip pack.Clip
---@param fps? number
---@return pack.Timing
function timing.of(clip, fps)
  if fps or (clip.frames or 0) == 0 then
    return even(clip, timing.count(clip, fps))
  end
  local frames, keys = even(clip, clip.frames), clip.tracks[1].keys
  for frame, key in ipairs(keys) do
    frames.times[frame] = key.time
    frames.durations[frame] = (keys[frame + 1] and keys[frame + 1].time or clip.duration) - key.time
  end
  return frames
end

return timing
