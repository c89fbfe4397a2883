-- Chooses the canvas that poses are drawn on.
local canvas = {}

-- A corner this near to a whole pixel is on it.
local SLACK = 1 / 512

---What rm.bake.draw takes.
---@class bake.Canvas
---@field width integer
---@field height integer
---@field origin number[]
---@field scale number
---@field sampling? string
---@field background? integer[]
---@field columns? integer
---@field rows? integer

---@class bake.Wishes
---@field size? integer[] width and height; by default, what holds the box
---@field origin? number[] by default, the whole pixel that centres the box
---@field scale? number by default 1
---@field margin? integer pixels to leave around the box

---@param box? number[] left, top, right and bottom of all that is to be drawn
---@param wishes bake.Wishes
---@return bake.Canvas
function canvas.around(box, wishes)
  box = box or { 0, 0, 0, 0 }
  local scale, margin = wishes.scale or 1, wishes.margin or 0
  local size, origin = {}, {}
  for axis = 1, 2 do
    local low = math.floor(box[axis] * scale + SLACK) - margin
    local high = math.ceil(box[axis + 2] * scale - SLACK) + margin
    local given = wishes.origin and wishes.origin[axis]
    size[axis] = wishes.size and wishes.size[axis] or math.max(math.ceil(high + (given or -low)), 1)
    origin[axis] = given or math.floor((size[axis] - low - high) / 2)
  end
  return { width = size[1], height = size[2], origin = origin, scale = scale }
end

---"#rgb", "#rrggbb" or "#rrggbbaa", with or without the "#", or "black" or "white".
---@param text string
---@return integer[]? colour red, green, blue and alpha
function canvas.colour(text)
  local digits = (({ black = "000", white = "fff" })[text] or text):match "^#?(%x+)$" or ""
  digits = #digits == 3 and digits:gsub(".", "%0%0") or digits
  if #digits ~= 6 and #digits ~= 8 then
    return nil
  end
  local colour = { 0, 0, 0, 255 }
  for channel = 1, #digits / 2 do
    colour[channel] = tonumber(digits:sub(2 * channel - 1, 2 * channel), 16)
  end
  return colour
end

return canvas
