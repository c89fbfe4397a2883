-- Chooses the canvas that poses are drawn on.
local canvas = {}

-- A corner this near to a whole pixel is on it.
local SLACK = 1 / 512

-- A united box is rounded to no more than this part of its length.
local GRID = 24

---What rm.bake.draw takes.
---@class pack.Canvas
---@field width integer
---@field height integer
---@field origin number[]
---@field scale number
---@field sampling? string
---@field background? integer[]
---@field columns? integer
---@field rows? integer

---@class pack.Wishes
---@field size? integer[] width and height; by default, what holds the box
---@field origin? number[] by default, the whole pixel that centres the box
---@field scale? number by default 1
---@field margin? integer pixels to leave around the box

---@param box? number[] left, top, right and bottom of all that is to be drawn
---@param wishes pack.Wishes
---@return pack.Canvas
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

---@param box number[]
---@return number
function canvas.longer_side(box)
  return math.max(box[3] - box[1], box[4] - box[2])
end

---A box around others. It is rounded outwards, so that a small change to one pose seldom moves it,
---and with it every frame of every clip.
---@param boxes table<any, number[]>
---@return number[]?
function canvas.unite(boxes)
  local all
  for _, box in pairs(boxes) do
    all = all or { unpack(box) }
    for axis = 1, 2 do
      all[axis] = math.min(all[axis], box[axis])
      all[axis + 2] = math.max(all[axis + 2], box[axis + 2])
    end
  end
  if not all then
    return nil
  end
  local grid = 2 ^ math.floor(math.log(math.max(canvas.longer_side(all) / GRID, 1), 2))
  for axis = 1, 2 do
    all[axis] = math.floor(all[axis] / grid) * grid
    all[axis + 2] = math.ceil(all[axis + 2] / grid) * grid
  end
  return all
end

---The largest scale at which a box fits the wished size, margin and origin.
---@param box number[]
---@param wishes pack.Wishes
---@return number
function canvas.scale_to_fit(box, wishes)
  local scale, margin = math.huge, wishes.margin or 0
  local function fit(room, length)
    scale = length > 0 and math.min(scale, math.max(room, 1) / length) or scale
  end
  for axis = 1, 2 do
    local size, origin = wishes.size[axis], wishes.origin and wishes.origin[axis]
    if origin then
      fit(origin - margin, -box[axis])
      fit(size - origin - margin, box[axis + 2])
    else
      fit(size - 2 * margin - 1, box[axis + 2] - box[axis]) -- 1 for a whole-pixel origin
    end
  end
  return scale < math.huge and scale or 1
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
