-- Points, and lines through them, in the pixels of a sketch.
local line = {}

---@class cut.Point
---@field x number
---@field y number
---@field radius? number of the largest disc about it that lies in the silhouette

---@return number
function line.distance(first, second)
  return math.sqrt((first.x - second.x) ^ 2 + (first.y - second.y) ^ 2)
end

---@param share number 0 gives `from` and 1 gives `to`; it may lie outside those
---@return cut.Point
function line.between(from, to, share)
  return { x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share }
end

---So far from one point towards another; away from it, if negative.
---@return cut.Point
function line.towards(from, to, distance)
  return line.between(from, to, distance / math.max(line.distance(from, to), 1e-6))
end

---@generic T
---@param points T[]
---@return T[]
function line.slice(points, first, last)
  return { unpack(points, first, last or #points) }
end

---@param points cut.Point[]
---@return number
function line.length(points)
  local length = 0
  for index = 2, #points do
    length = length + line.distance(points[index - 1], points[index])
  end
  return length
end

---The first point that is at least so far along, or the last.
---@param points cut.Point[]
---@return cut.Point, integer index
function line.along(points, distance)
  for index = 2, #points do
    distance = distance - line.distance(points[index - 1], points[index])
    if distance <= 0 then
      return points[index], index
    end
  end
  return points[#points], #points
end

---The item with the highest score; of equals, the first. An item scored nil does not count.
---@generic T
---@param items T[]
---@param score fun(item: T, index: integer): number?
---@return T item, number score, integer index nil, and minus infinity, if none counts
function line.best(items, score)
  local best, highest, place = nil, -math.huge, nil
  for index, item in ipairs(items) do
    local value = score(item, index)
    if value and value > highest then
      best, highest, place = item, value, index
    end
  end
  return best, highest, place --[[@as integer]]
end

---@param points cut.Point[]
---@return cut.Point, integer index
function line.nearest(points, to)
  local point, _, index = line.best(points, function(point)
    return -line.distance(point, to)
  end)
  return point, index
end

---@param points cut.Point[]
---@param rank? number from 0, the thinnest, to 1; by default the median
---@return number
function line.radius(points, rank)
  local radii = {}
  for index, point in ipairs(points) do
    radii[index] = point.radius or 0
  end
  table.sort(radii)
  return math.max(radii[1 + math.floor((rank or 0.5) * (#radii - 1))], 1)
end

---The same line from an earlier start, with a point for each pixel.
---@param points cut.Point[]
---@return cut.Point[]
function line.from(start, points)
  local whole, steps = {}, math.floor(line.distance(start, points[1]))
  for step = 0, steps - 1 do
    table.insert(whole, line.between(start, points[1], step / steps))
  end
  for _, point in ipairs(points) do
    table.insert(whole, point)
  end
  return whole
end

---The sum of squares by which the points between two stray from the straight line through them.
---@param points cut.Point[]
---@return number
function line.straying(points, first, last)
  local from, to, sum = points[first], points[last], 0
  local across, down = to.x - from.x, to.y - from.y
  for index = first + 1, last - 1 do
    sum = sum + ((points[index].x - from.x) * down - (points[index].y - from.y) * across) ^ 2
  end
  return sum / math.max(across ^ 2 + down ^ 2, 1)
end

---@return number
function line.clamp(value, least, most)
  return math.max(least, math.min(value, most))
end

return line
