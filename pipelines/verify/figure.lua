-- Faults of frames that were made one by one: the figure changes size, or stands up again.
local series = require "pipelines.verify.series"

local LEAST_PIXELS = 3

-- A shorter clip is all key poses, and has no usual height.
local LEAST_FRAMES = 4

-- Area against height: 1 for a figure that is stretched, and 2 for one that is scaled.
local LEAST_GROWTH, MOST_GROWTH = 0.75, 2.6

-- The neighbours agree if they differ by less than this share of how far the frame does.
local AGREEMENT = 1 / 3

-- As shares of the first frame's height.
local LYING, UPRIGHT = 0.65, 0.9

---One frame is taller or shorter than both neighbours, which agree. A raised arm or a crouch does
---that too, but leaves the area alone; a sword's trail adds too much, and lingers.
local function flicker(subject, frame, before, after)
  local now, limit = subject.frames[frame], subject.settings.height
  local usual = (before.height + after.height) / 2
  local taller = now.height - usual
  local larger = 2 * now.coverage / (before.coverage + after.coverage) - 1
  local is_odd = math.abs(taller) >= math.max(limit * usual, LEAST_PIXELS)
    and math.abs(before.height - after.height) < AGREEMENT * math.abs(taller)
  local growth = larger / (taller / usual)
  local is_calm = math.abs(before.coverage / after.coverage - 1) < AGREEMENT * math.abs(larger)
  if is_odd and is_calm and growth > LEAST_GROWTH and growth < MOST_GROWTH then
    local MESSAGE = "the figure is %.0f%% %s than in the frames on either side; match its size"
    local share = math.abs(taller) / usual
    return MESSAGE:format(100 * share, taller > 0 and "taller" or "shorter"), share, limit
  end
end

---The figure has been down for two frames, and is up for this one alone.
local function back_upright(subject, frame)
  local frames, standing = subject.frames, subject.frames[1].height
  local function is_down(index)
    return not frames[index] or frames[index].shown and frames[index].height < LYING * standing
  end
  local is_up = frames[frame].height > UPRIGHT * standing
  if frame > 3 and is_up and is_down(frame - 2) and is_down(frame - 1) and is_down(frame + 1) then
    local message = "the figure pops back upright after it has gone down; redraw this frame"
    return message, frames[frame].height / standing, UPRIGHT
  end
end

---@param subject verify.Subject
return function(subject)
  for frame, now in ipairs(subject.frames) do
    local before = subject.frames[series.step(subject, frame, -1)]
    local after = subject.frames[series.step(subject, frame, 1)]
    local message, value, threshold
    if not subject.loop then
      message, value, threshold = back_upright(subject, frame)
    end
    local has_neighbours = subject.count >= LEAST_FRAMES and before and after
    if not message and has_neighbours and now.height * before.height * after.height > 0 then
      message, value, threshold = flicker(subject, frame, before, after)
    end
    if message then
      local finding = { code = "pop", message = message, value = value, threshold = threshold }
      subject:report(frame, finding)
    end
  end
end
