-- Checks on what each frame shows: nothing, too much or too little, or art that is cut off.
local lists = require "pipelines.base.lists"
local series = require "pipelines.verify.series"

local pixels = {}

local EDGES = { "left", "top", "right", "bottom" }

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
  local median, shares = math.max(lists.median(counts), 1), {}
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
  local coverage, limit = lists.pluck(subject.frames, "coverage"), subject.settings.coverage
  local whole, without = deviations(coverage), deviations(steady or coverage)
  local function excess(frame)
    local share = math.min(math.abs(whole[frame]), math.abs(without[frame]))
    return subject.frames[frame].shown and share > limit and math.abs(whole[frame])
  end
  local function leaps(frame)
    local before, now = series.step(subject, frame, -1), series.step(subject, frame, 0)
    return before and now and math.abs(without[now] - without[before]) > limit
  end
  for _, run in ipairs(lists.median(coverage) > 0 and series.runs(subject.count, excess) or {}) do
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

return pixels
