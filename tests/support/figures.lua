-- Made-up characters with known joints, drawn as round-ended strokes.
local png = require "tests.support.png"

local figures = {}

local SKIN, SHIRT, TROUSERS = { 240, 200, 160 }, { 200, 50, 50 }, { 40, 60, 140 }

-- A stroke is { colour, radius, x, y, x, y, ... }, on a canvas of 200 by 200.
figures.BIPED = {
  { TROUSERS, 7, 90, 118, 80, 150, 76, 182, 66, 184 },
  { TROUSERS, 7, 110, 118, 120, 150, 124, 182, 134, 184 },
  { SHIRT, 19, 100, 76, 100, 106 },
  { SKIN, 5, 82, 68, 56, 82, 32, 74, 24, 72 },
  { SKIN, 5, 118, 68, 144, 82, 168, 74, 176, 72 },
  { SKIN, 6, 100, 45, 100, 56 },
  { SKIN, 19, 100, 30, 100, 31 },
}

-- Faces right, with its one arm over its body.
figures.SIDE = {
  { TROUSERS, 7, 96, 118, 88, 150, 76, 182, 92, 185 },
  { TROUSERS, 7, 104, 118, 118, 150, 118, 184, 134, 185 },
  { SHIRT, 20, 100, 74, 100, 108 },
  { SKIN, 6, 100, 45, 100, 52 },
  { SKIN, 19, 102, 28, 102, 29 },
  { SKIN, 6, 94, 68, 92, 94, 108, 114 },
}

-- Faces right.
figures.QUADRUPED = {
  { TROUSERS, 5, 52, 120, 48, 175 },
  { TROUSERS, 5, 70, 120, 72, 178 },
  { TROUSERS, 5, 118, 120, 116, 178 },
  { TROUSERS, 5, 135, 120, 139, 175 },
  { SHIRT, 3, 45, 100, 24, 82, 16, 56 },
  { SHIRT, 22, 62, 110, 126, 110 },
  { SHIRT, 9, 135, 100, 155, 70 },
  { SHIRT, 17, 160, 60, 168, 62 },
}

local function stroke(picture, colour, radius, from, to)
  local across, down = to[1] - from[1], to[2] - from[2]
  local left, top = math.min(from[1], to[1]) - radius, math.min(from[2], to[2]) - radius
  for y = math.floor(top), top + math.abs(down) + 2 * radius do
    for x = math.floor(left), left + math.abs(across) + 2 * radius do
      local share = ((x - from[1]) * across + (y - from[2]) * down) / (across ^ 2 + down ^ 2)
      share = math.max(0, math.min(share, 1))
      if (from[1] + across * share - x) ^ 2 + (from[2] + down * share - y) ^ 2 <= radius ^ 2 then
        picture:set(x, y, colour[1], colour[2], colour[3], 255)
      end
    end
  end
end

-- `place` may give a `scale`, a `left`, and `mirrored`.
function figures.draw(picture, strokes, place)
  place = place or {}
  local scale = place.scale or 1
  local function point(entry, index)
    local x = place.mirrored and 200 - entry[index] or entry[index]
    return { x * scale + (place.left or 0), entry[index + 1] * scale }
  end
  for _, entry in ipairs(strokes) do
    for index = 3, #entry - 3, 2 do
      stroke(picture, entry[1], entry[2] * scale, point(entry, index), point(entry, index + 2))
    end
  end
  return picture
end

-- Grainy, and darker towards one corner.
function figures.paper(side)
  local picture, seed = png.picture(side, side), 1
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      seed = seed * 16807 % 2147483647
      local level = math.floor(235 - 30 * (x + y) / side) + seed % 7
      picture:set(x, y, level, level - 4, level - 12, 255)
    end
  end
  return picture
end

return figures
