-- Checks on the change from each frame to the next: too much at once, or none.
local lists = require "pipelines.base.lists"
local series = require "pipelines.verify.series"

local changes = {}

-- A change is judged beside so many of the nearest others.
local NEIGHBOURS = 4

-- Where this share of the frames repeat, repeating is how the clip was timed.
local HELD_SHARE = 0.3

-- In a clip on twos or threes, the longest hold is at most this many times the shortest.
local UNEVEN_HOLDS = 2

-- A clip with fewer is all key poses, and has no usual change.
local LEAST_DRAWINGS = 4

local LEAST_UNCHANGED = 0.01

-- A figure with less than this share of its usual area is a speck.
local SPECK = 0.25

---The change into a frame, if it has a frame before it and both show something.
local function change_into(subject, frame)
  local before = subject.count > 1 and series.step(subject, frame, -1)
  local now = subject.frames[frame]
  return before and now.shown and subject.frames[before].shown and now.change or nil
end

local function is_repeat(subject, frame)
  local change = change_into(subject, frame)
  return change and change <= subject.settings.stall
end

---Change cannot pass 1, so two large ones are compared as odds.
local function odds(change)
  return change / math.max(1 - change, LEAST_UNCHANGED)
end

---For how many frames each drawing shows. A loop's last may run on into its first.
local function holds_of(subject)
  local holds = { 1 }
  for frame = 2, subject.count do
    if is_repeat(subject, frame) then
      holds[#holds] = holds[#holds] + 1
    else
      table.insert(holds, 1)
    end
  end
  if #holds > 1 and is_repeat(subject, 1) then
    local last = table.remove(holds)
    holds[1] = holds[1] + last
  end
  return holds
end

---The longest hold of a clip whose drawings are all held about alike. A one-shot may rest on its last.
---@return integer? longest, integer drawings or else frames
local function even_hold(subject)
  local holds, shortest, longest = holds_of(subject), math.huge, 0
  for index, hold in ipairs(holds) do
    local may_rest = not subject.loop and index == #holds and index > 2
    shortest, longest = math.min(shortest, hold), math.max(longest, may_rest and 0 or hold)
  end
  if #holds > 1 and shortest > 1 and longest <= UNEVEN_HOLDS * shortest then
    return longest, #holds
  end
  return nil, subject.count
end

---The second largest of the changes around a frame: one odd frame makes two large ones.
local function usual_change(subject, frame, hold)
  local found, seen, compared = {}, { [frame] = true }, 0
  local function look_at(other)
    local change = other and not seen[other] and change_into(subject, other)
    if change then
      seen[other], compared = true, compared + 1
      if change > subject.settings.stall then
        table.insert(found, change)
      end
    end
  end
  for distance = 1, 2 * NEIGHBOURS * hold do
    if #found < NEIGHBOURS then
      look_at(series.step(subject, frame, -distance))
      look_at(series.step(subject, frame, distance))
    end
  end
  table.sort(found)
  return compared >= 2 and (found[#found - 1] or 0) or nil
end

---What is known of a rig's frames, and not of drawn ones.
---@class verify.Staging
---@field meant table<integer, boolean> frames at which the clip is keyed to change at once
---@field effects integer[] pixels that effects show, by frame

---How much of a change is the figure's own. What effects could account for is not, and the change
---of a speck that has yet to grow counts by its size.
---@param staging verify.Staging
local function own_change(subject, frame, staging, usual_area)
  local before = series.step(subject, frame, -1)
  local area = math.max(subject.frames[before].coverage, subject.frames[frame].coverage)
  local effects = (staging.effects[before] or 0) + (staging.effects[frame] or 0)
  local changed = subject.frames[frame].change * math.max(area, 1) - effects
  return staging.meant[frame] and 0 or changed / math.max(area, SPECK * usual_area, 1)
end

---@param subject verify.Subject
---@param severity string
---@param staging? verify.Staging
function changes.pop(subject, severity, staging)
  local settings, hold, drawings = subject.settings, even_hold(subject)
  if drawings < LEAST_DRAWINGS then
    return
  end
  local usual_area = lists.median(lists.pluck(subject.frames, "coverage"))
  for frame = 1, subject.count do
    local change = change_into(subject, frame)
    local own = change and staging and own_change(subject, frame, staging, usual_area) or change
    local usual = own and own > settings.pop and usual_change(subject, frame, hold or 1)
    local allowed = usual and settings.pop_ratio * odds(usual)
    if change and allowed and odds(change) > allowed then
      local MESSAGE = "%.0f%% of the picture changes at once, where %.0f%% is usual; %s"
      local mend = frame == 1 and "the loop's end does not meet its start"
        or "compare this frame with the one before"
      subject:report(frame, {
        code = "pop",
        severity = severity,
        message = MESSAGE:format(100 * change, 100 * usual, mend),
        value = change,
        threshold = math.max(settings.pop, allowed / (1 + allowed)),
      })
    end
  end
end

local function report_stall(subject, run, severity)
  subject:report(run, {
    code = "stall",
    severity = severity,
    message = run.last == 1 and "the loop's last frame repeats its first, so it hitches; drop one"
      or "nothing changes from the frame before; drop the repeat, or accept it as a hold",
    value = run.worst,
    threshold = subject.settings.stall,
  })
end

---@param subject verify.Subject
---@param severity string
---@param wrap_only? boolean
function changes.stall(subject, severity, wrap_only)
  local stalls = 0
  local runs = series.runs(subject.count, function(frame)
    local still = is_repeat(subject, frame)
    stalls = stalls + (still and 1 or 0)
    return still and change_into(subject, frame)
  end)
  local is_timed_so = #runs > 2 and stalls >= HELD_SHARE * subject.count or even_hold(subject)
  for _, run in ipairs(is_timed_so and {} or runs) do
    local settles = not subject.loop and run.first > 2 and run.first < run.last
    if run.last == 1 or not (wrap_only or settles and run.last == subject.count) then
      report_stall(subject, run, severity)
    end
  end
end

return changes
