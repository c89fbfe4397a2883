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

---Whether the area changes at once into a frame. A change that goes on the same way for three
---frames is a fast move; a stray key is over sooner.
local function leaps_into(subject, shares, frame)
  local function step(offset)
    local from, to = series.step(subject, frame, offset - 1), series.step(subject, frame, offset)
    return from and to and shares[to] - shares[from] or 0
  end
  local function goes_on(offset)
    return subject.settings.pop_ratio * step(offset) / step(0) > 1
  end
  local is_a_move = goes_on(-1) and (goes_on(-2) or goes_on(1)) or goes_on(1) and goes_on(2)
  return math.abs(step(0)) > subject.settings.coverage and not is_a_move
end

---A rig's limbs cross and uncover each other by degrees, so a smooth drift there is no fault, and
---nor is a leap that is keyed as one. They are notes, if `every` check is run.
---@param subject verify.Subject
---@param severity string
---@param rig? { steady: integer[], meant: table<integer, boolean> } each frame's coverage without the
---parts that come and go, and the frames at which the clip is keyed to change at once
function pixels.coverage(subject, severity, rig)
  local coverage, limit = lists.pluck(subject.frames, "coverage"), subject.settings.coverage
  local whole, without = deviations(coverage), deviations(rig and rig.steady or coverage)
  local function excess(frame)
    local share = math.min(math.abs(whole[frame]), math.abs(without[frame]))
    return subject.frames[frame].shown and share > limit and math.abs(whole[frame])
  end
  local function leaps(frame)
    local now = series.step(subject, frame, 0)
    return rig and now and not rig.meant[now] and leaps_into(subject, without, now)
  end
  for _, run in ipairs(lists.median(coverage) > 0 and series.runs(subject.count, excess) or {}) do
    local MESSAGE = "the figure covers %.0f%% %s than the clip's median; look for a part that %s"
    local more = whole[run.at] > 0
    local is_smooth = rig and not (leaps(run.first) or leaps(run.last + 1))
    local share, cause = 100 * run.worst, more and "grew" or "went"
    local finding = {
      code = "coverage",
      severity = is_smooth and "note" or severity,
      message = MESSAGE:format(share, more and "more" or "less", cause),
      value = run.worst,
      threshold = limit,
    }
    if subject.settings.every or not is_smooth then
      subject:report(run, finding)
    end
  end
end

return pixels
