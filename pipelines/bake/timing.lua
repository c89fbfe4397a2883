-- Says when each frame of a clip is taken.
local timing = {}

timing.DEFAULT_FPS = 60

---Frames at even steps. A loop stops one step short of its end, which is its start again; any
---other clip ends on its last pose.
---@param clip pack.Clip
---@param count integer
---@return number[] seconds
function timing.spread(clip, count)
  local times, steps = {}, math.max(clip.loop and count or count - 1, 1)
  for frame = 1, count do
    times[frame] = clip.duration * (frame - 1) / steps
  end
  return times
end

return timing
