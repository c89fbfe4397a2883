-- A pack's keys as straight lines and steps, which Godot follows just as the runtime does.
local tracks = require "pipelines.pack.curves"

local curves = {}

---@alias godot.Point pack.Key a line or a step

-- Godot takes keys that are much closer than this, in seconds, for one.
local INSTANT = 1e-4

local SAMPLES_PER_SECOND = 60
local MOST_PIECES = 4096

local function mix(from, to, share)
  return from + (to - from) * share
end

---Of two points at one time, the first is where the value arrives, an instant before it jumps.
local function add_point(points, point)
  local last, before = points[#points], points[#points - 1]
  if last and point.time == last.time then
    local has_room = before and not before.curve and before.time < last.time - INSTANT
    last.time, last.curve = last.time - INSTANT, "step"
    if not has_room then
      table.remove(points)
    end
  end
  table.insert(points, point)
end

---@param points godot.Point[]
---@param time number
---@return any
function curves.value_at(points, time)
  return tracks.sample(points, time, points[1].value)
end

---Godot does not look at keys past the end, so a line that leads to one is cut there.
local function cut(points, duration)
  local final = { time = duration, value = curves.value_at(points, duration) }
  if points[#points].time > duration then
    while points[1] and points[#points].time >= duration do
      points[#points] = nil
    end
    table.insert(points, final)
  end
  return points
end

---From the start of a clip to its end.
---@param keys pack.Key[]
---@param rest any the value before the first key
---@param duration number
---@return godot.Point[]
function curves.of_keys(keys, rest, duration)
  local points = { { time = 0, value = rest, curve = "step" } }
  for _, key in ipairs(tracks.straighten(keys)) do
    local held = key.curve == "step" or type(key.value) ~= "number"
    add_point(points, { time = key.time, value = key.value, curve = held and "step" or nil })
  end
  return cut(points, duration)
end

---@param points godot.Point[]
---@param change fun(value: any): any
---@return godot.Point[]
function curves.map(points, change)
  local changed = {}
  for index, point in ipairs(points) do
    changed[index] = { time = point.time, value = change(point.value), curve = point.curve }
  end
  return changed
end

---Where a line arrives at a time, before any jump, and whether it was held on the way.
---@param index integer of its last point before that time
local function arrival(points, index, time)
  if points[index].curve or index == #points then
    return points[index].value, true
  end
  return curves.value_at(points, time), false
end

---One line plus a multiple of another.
---@param first godot.Point[]
---@param second godot.Point[]
---@param factor number
---@return godot.Point[]
function curves.sum(first, second, factor)
  local sum, at_first, at_second, time = {}, 1, 1, 0
  local function time_after(points, index)
    return points[index + 1] and points[index + 1].time or math.huge
  end
  while true do
    local value = curves.value_at(first, time) + factor * curves.value_at(second, time)
    add_point(sum, { time = time, value = value })
    time = math.min(time_after(first, at_first), time_after(second, at_second))
    if time == math.huge then
      return sum
    end
    local one, is_one_held = arrival(first, at_first, time)
    local other, is_other_held = arrival(second, at_second, time)
    if is_one_held and is_other_held then
      sum[#sum].curve = "step"
    elseif one ~= curves.value_at(first, time) or other ~= curves.value_at(second, time) then
      add_point(sum, { time = time, value = one + factor * other })
    end
    at_first = at_first + (time_after(first, at_first) == time and 1 or 0)
    at_second = at_second + (time_after(second, at_second) == time and 1 or 0)
  end
end

---Adds points so that no line rises or falls by more than `most`.
---@param points godot.Point[]
---@param most number
---@return godot.Point[]
function curves.split(points, most)
  local finer = {}
  for index, point in ipairs(points) do
    local following = not point.curve and points[index + 1] or point
    local pieces = math.min(math.ceil(math.abs(following.value - point.value) / most), MOST_PIECES)
    table.insert(finer, point)
    for piece = 1, pieces - 1 do
      local time = mix(point.time, following.time, piece / pieces)
      local value = mix(point.value, following.value, piece / pieces)
      table.insert(finer, { time = time, value = value })
    end
  end
  return finer
end

---Times at which to sample something that depends on all of these: their points, both sides of
---their steps, and enough in between.
---@param all godot.Point[][]
---@return number[]
function curves.sample_times(all)
  local wanted, times = {}, {}
  for _, points in ipairs(all) do
    for index, point in ipairs(points) do
      local span = points[index + 1] and points[index + 1].time - point.time or 0
      local pieces = point.curve and 1
        or math.min(math.ceil(span * SAMPLES_PER_SECOND), MOST_PIECES)
      wanted[point.time] = true
      wanted[point.time + (point.curve and math.max(span - INSTANT, 0) or 0)] = true
      for piece = 1, pieces - 1 do
        wanted[point.time + span * piece / pieces] = true
      end
    end
  end
  for time in pairs(wanted) do
    table.insert(times, time)
  end
  table.sort(times)
  return times
end

return curves
