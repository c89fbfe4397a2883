-- Finds a pair of eyes: two like spots, side by side and high up, with one colour under both. They
-- tell a face from a hat, and which way it is turned.
local line = require "pipelines.cut.find.line"
local rm = require "rigmill"

local eyes = {}

local LOWEST = 0.5 -- of the figure's height, from its top
local APART = { least = 2.6, most = 14, widest = 0.33 } -- radii of an eye; and the figure's height
local SLANT = 0.3 -- the drop from one to the other, by their distance
local UNLIKE = 260 -- between two colours, summed over the channels: it leaves a quarter of a score
local FAINT, PLAIN = 0.1, 0.3 -- scores

local function likeness(shape, first, second)
  local one, other = { shape:colour(first.x, first.y) }, { shape:colour(second.x, second.y) }
  local change = 0
  for channel = 1, 3 do
    change = change + math.abs(one[channel] - other[channel])
  end
  return math.min(one[4], other[4]) > 0 and 0.25 ^ (change / UNLIKE) or 0.25
end

local function cheek_of(spot, other)
  return { x = spot.x + (other.x - spot.x) / 6, y = spot.y + 2 * spot.radius + 2 }
end

---@return number?
local function pair_score(shape, first, second)
  local apart, radius = math.abs(first.x - second.x), (first.radius + second.radius) / 2
  local slant = math.abs(first.y - second.y) / math.max(apart, 1)
  local most = math.min(APART.most * radius, APART.widest * shape.height)
  if apart < APART.least * radius or apart > most or slant > SLANT then
    return nil
  end
  local sizes = math.min(first.radius, second.radius) / math.max(first.radius, second.radius)
  local depth = (first.y + second.y) / 2 / shape.height
  return math.sqrt(first.contrast * second.contrast * sizes)
    * likeness(shape, first, second)
    * likeness(shape, cheek_of(first, second), cheek_of(second, first))
    * (1 - slant)
    * (1 - depth)
    * radius ^ 0.3
end

---@class cut.Eyes: cut.Point between the two
---@field apart number
---@field clarity number 1 or more for a plain pair

---@param shape cut.Shape
---@return cut.Eyes? nil if no pair shows
function eyes.find(shape)
  local spots, pairings = rm.figure.spots(shape.image, LOWEST * shape.height), {}
  for index, first in ipairs(spots) do
    for other = index + 1, #spots do
      table.insert(pairings, { first, spots[other] })
    end
  end
  local pair, score = line.best(pairings, function(pair)
    return pair_score(shape, unpack(pair))
  end)
  if score < FAINT then
    return nil
  end
  local middle = line.between(pair[1], pair[2], 0.5)
  local clarity = score / PLAIN
  return { x = middle.x, y = middle.y, apart = line.distance(unpack(pair)), clarity = clarity }
end

return eyes
