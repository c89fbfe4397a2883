-- The pixel pass: checks that need only the frames.
local series = require "pipelines.verify.series"

local pixels = {}

local EDGES = { "left", "top", "right", "bottom" }

-- A change is judged beside so many of the nearest others.
local NEIGHBOURS = 4

-- Where this share of the frames repeat, repeating is how the clip was timed.
local HELD_SHARE = 0.3

---@param subject verify.Subject
---@param severity string
function pixels.empty(subject, severity)
  local function is_empty(frame)
    return not subject.frames[frame].shown and 1
  end
  for _, run in ipairs(series.runs(subject.count, is_empty)) do
    local message = "nothing shows; see whether the art is hidden, missing or off the canvas"
    subject:report(
      run,
      { code = "empty", severity = severity, message = message, value = 0, threshold = 1 }
    )
  end
end

---@param subject verify.Subject
---@param severity string
function pixels.clipped(subject, severity)
  local function on_edge(frame)
    local most = math.max(unpack(subject.frames[frame].edges))
    return most > subject.settings.clipped and most
  end
  for _, run in ipairs(series.runs(subject.count, on_edge)) do
    local edge = 1
    while subject.frames[run.at].edges[edge] < run.worst do
      edge = edge + 1
    end
    local MESSAGE = "the art runs into the %s edge for %d px; enlarge the canvas or move the origin"
    subject:report(run, {
      code = "clipped",
      severity = severity,
      message = MESSAGE:format(EDGES[edge], run.worst),
      value = run.worst,
      threshold = subject.settings.clipped,
    })
  end
end

local function deviations(counts)
  local median, shares = math.max(series.median(counts), 1), {}
  for frame, count in ipairs(counts) do
    shares[frame] = count / median - 1
  end
  return shares
end

---A rig's limbs cross and uncover each other by degrees, so a smooth drift there is only a note.
---@param subject verify.Subject
---@param severity string
---@param steady? integer[] each frame's coverage without the parts that come and go
function pixels.coverage(subject, severity, steady)
  local coverage, limit = series.of(subject.frames, "coverage"), subject.settings.coverage
  local whole, without = deviations(coverage), deviations(steady or coverage)
  local function excess(frame)
    local share = math.min(math.abs(whole[frame]), math.abs(without[frame]))
    return subject.frames[frame].shown and share > limit and math.abs(whole[frame])
  end
  local function leaps(frame)
    local before, now = series.step(subject, frame, -1), series.step(subject, frame, 0)
    return before and now and math.abs(without[now] - without[before]) > limit
  end
  for _, run in ipairs(series.median(coverage) > 0 and series.runs(subject.count, excess) or {}) do
    local MESSAGE = "the figure covers %.0f%% %s than the clip's median; look for a part that %s"
    local more = whole[run.at] > 0
    local is_smooth = steady and not (leaps(run.first) or leaps(run.last + 1))
    local share, cause = 100 * run.worst, more and "grew" or "went"
    subject:report(run, {
      code = "coverage",
      severity = is_smooth and "note" or severity,
      message = MESSAGE:format(share, more and "more" or "less", cause),
      value = run.worst,
      threshold = limit,
    })
  end
end

---The change into a frame, if it has a frame before it and both show something.
local function change_into(subject, frame)
  local before = subject.count > 1 and series.step(subject, frame, -1)
  local now = subject.frames[frame]
  return before and now.shown and subject.frames[before].shown and now.change or nil
end

---Change cannot pass 1, so two large ones are compared as odds.
local function odds(change)
  return change / math.max(1 - change, 0.01)
end

---The second largest of the changes around a frame: one odd frame makes two large ones.
local function usual_change(subject, frame)
  local found, seen, pairs_seen = {}, { [frame] = true }, 0
  for distance = 1, 2 * NEIGHBOURS do
    for direction = -1, #found < NEIGHBOURS and 1 or -2, 2 do
      local other = series.step(subject, frame, direction * distance)
      local change = other and not seen[other] and change_into(subject, other)
      if other and change then
        seen[other], pairs_seen = true, pairs_seen + 1
        found[#found + 1] = change > subject.settings.stall and change or nil
      end
    end
  end
  table.sort(found)
  return pairs_seen >= 2 and (found[#found - 1] or 0) or nil
end

---@param subject verify.Subject
---@param severity string
---@param meant? table<integer, boolean> frames at which the clip is keyed to change at once
function pixels.pop(subject, severity, meant)
  local settings = subject.settings
  for frame = 1, subject.count do
    local change = not (meant and meant[frame]) and change_into(subject, frame)
    local usual = change and change > settings.pop and usual_change(subject, frame)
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
function pixels.stall(subject, severity, wrap_only)
  local stalls = 0
  local runs = series.runs(subject.count, function(frame)
    local change = change_into(subject, frame)
    local still = change and change <= subject.settings.stall
    stalls = stalls + (still and 1 or 0)
    return still and change
  end)
  local is_timed_so = #runs > 2 and stalls >= HELD_SHARE * subject.count
  for _, run in ipairs(is_timed_so and {} or runs) do
    local settles = not subject.loop and run.first > 2 and run.first < run.last
    if run.last == 1 or not (wrap_only or settles and run.last == subject.count) then
      report_stall(subject, run, severity)
    end
  end
end

return pixels
