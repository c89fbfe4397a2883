-- Checks on single parts: one that goes missing, or jumps as it is handed over.
local effects = require "pipelines.verify.effects"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local series = require "pipelines.verify.series"

local parts = {}

local NOT_DRAWN = effects.NOT_DRAWN

-- A part with fewer pixels than this is too small to miss.
local LEAST_PIXELS = 4

-- Of its median: a part is plain to see above the first, and gone below the second.
local PLAIN, GONE = 0.6, 0.05

-- Going behind another part takes time, and so does coming out again.
local LONGEST_BLINK, LEAST_BLINK_PIXELS = 2, 24

-- In frames. A part that the rest pose lacks may be off for longer: it twinkles, or has been put away.
local LONGEST_DROPOUT = 4

local INSTANT = 1e-4

---Each frame's coverage, less effects and the other parts that are not always drawn.
---@param subject verify.Subject
---@param slots pack.Slot[]
---@param counts integer[][] by slot and frame
---@return integer[]
function parts.steady_coverage(subject, slots, counts)
  local steady, is_effect = lists.pluck(subject.frames, "coverage"), effects.find(slots, counts)
  for index, visible in ipairs(counts) do
    local is_left_out = is_effect[index] or effects.comes_and_goes(visible)
    for frame, count in ipairs(is_left_out and visible or {}) do
      steady[frame] = steady[frame] - math.max(count, 0)
    end
  end
  return steady
end

---Whether another part takes its place, as a shut eye does an open one's, or shards do a head's. For
---a blink, that must be on the same bone.
local function is_replaced(slots, counts, index, frames, is_brief)
  for other, slot in ipairs(slots) do
    local appears = counts[other][frames[1]] == NOT_DRAWN and counts[other][frames[2]] >= 0
    if
      appears and (not is_brief or slot.bone == slots[index].bone and counts[other][frames[2]] > 0)
    then
      return true
    end
  end
  return false
end

local function check_part(subject, slots, counts, index)
  local visible, slot = counts[index], slots[index]
  local median = lists.median(visible)
  local function is_gone(frame)
    return subject.frames[frame].shown and visible[frame] < GONE * median and 1
  end
  for _, run in ipairs(median >= LEAST_PIXELS and series.runs(subject.count, is_gone) or {}) do
    local before, after = series.step(subject, run.first, -1), series.step(subject, run.last, 1)
    local is_sudden = before and visible[before] > PLAIN * median
    local returns = after and visible[after] > PLAIN * median
    local blinks = returns and run.last - run.first < LONGEST_BLINK and median >= LEAST_BLINK_PIXELS
    local is_brief = returns and run.last - run.first < LONGEST_DROPOUT
    local is_expected = is_brief or effects.shows_at_rest(slot)
    local is_lost = is_sudden and (blinks or is_expected and visible[run.first] == NOT_DRAWN)
    if is_lost and not is_replaced(slots, counts, index, { before, run.first }, is_brief) then
      local MESSAGE = '"%s" is gone, though it usually shows %d px; see its image, alpha and order'
      subject:report(run, {
        code = "coverage",
        severity = (after or subject.loop) and "warning" or "note",
        message = MESSAGE:format(slot.name, median),
        bone = slot.bone,
        value = math.max(visible[run.first], 0),
        threshold = GONE * median,
      })
    end
  end
end

---@param subject verify.Subject
---@param slots pack.Slot[]
---@param counts integer[][] by slot and frame
function parts.missing(subject, slots, counts)
  for index in ipairs(slots) do
    check_part(subject, slots, counts, index)
  end
end

local function part_at(film, slot, time)
  local poses = film.poses
  local choice = { clip = poses.clip, skin = poses.skin, variant = poses.variant, time = time }
  for _, part in ipairs(rm.pack.pose(film.pack, choice).draw) do
    if part.slot == slot and part.colour[4] > 0 then
      return part
    end
  end
end

---How far a slot's farthest corner moves at an instant; 0 if it also changes its image.
local function jump_at(film, slot, time)
  local before, after = part_at(film, slot, time - INSTANT), part_at(film, slot, time + INSTANT)
  if not (before and after and before.image == after.image) then
    return 0
  end
  local from, to, farthest = before.corners or before.vertices, after.corners or after.vertices, 0
  for x = 1, #from == #to and #to or 0, 2 do
    local across, down = to[x] - from[x], to[x + 1] - from[x + 1]
    farthest = math.max(farthest, math.sqrt(across ^ 2 + down ^ 2))
  end
  return farthest
end

---@param subject verify.Subject
---@param film verify.Film
---@param limit number pixels
function parts.handovers(subject, film, limit)
  local times = film.poses.times
  for _, track in ipairs(film.take.rig.clips[1].tracks) do
    for _, key in ipairs(track.channel == "holder" and track.keys or {}) do
      local jump, frame = jump_at(film, track.slot, key.time), 1
      while times[frame + 1] and times[frame] < key.time - INSTANT do
        frame = frame + 1
      end
      if jump > limit then
        local MESSAGE = '"%s" jumps %.1f px as this bone takes it; bring the two bones together'
        subject:report(frame, {
          code = "joint",
          message = MESSAGE:format(track.slot, jump),
          bone = key.value,
          value = jump,
          threshold = limit,
        })
      end
    end
  end
end

return parts
