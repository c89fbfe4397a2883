-- Brushes for pixel scenery.
local paint = {}

local DITHER = { [0] = 0.35, 0.55, 0.65, 0.45 } -- where one shade gives way to the next, by pixel

---@param hexes string
---@return number[][]
function paint.colours(hexes)
  local colours = {}
  for red, green, blue in hexes:gmatch "(%x%x)(%x%x)(%x%x)" do
    local bytes = { tonumber(red, 16), tonumber(green, 16), tonumber(blue, 16) }
    table.insert(colours, { love.math.colorFromBytes(bytes) })
  end
  return colours
end

---The colour of a ramp at a place from 0 to 1, dithered for a pixel.
function paint.shade(ramp, along, x, y)
  local index = math.floor(along * (#ramp - 1) + DITHER[x % 2 + y % 2 * 2])
  return ramp[math.max(0, math.min(index, #ramp - 1)) + 1]
end

---By default one pixel.
function paint.box(colour, x, y, width, height)
  love.graphics.setColor(colour)
  love.graphics.rectangle("fill", x, y, width or 1, height or 1)
end

local WOOD, PLANK = paint.colours "f0c184 c48a5c 7a4e45", 4

function paint.planks(x, y, width)
  paint.box(WOOD[3], x, y, width, 3)
  for left = x, x + width - 1, PLANK do
    local plank = math.min(PLANK - 0.5, x + width - left)
    paint.box(WOOD[2], left, y, plank, 2)
    paint.box(WOOD[1], left, y, plank, 1)
  end
end

return paint
