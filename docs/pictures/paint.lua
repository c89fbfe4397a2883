-- Smooth lines, boxes and labels on an image, and the frame that every before-and-after picture has.
local rm = require "rigmill"

local paint = { WIDTH = 600, HEIGHT = 300 } -- of one panel

---@alias paint.Colour number[] red, green, blue and perhaps alpha, from 0 to 255
---@alias paint.Point number[] x and y

paint.INK, paint.RED, paint.GREEN = { 43, 33, 64 }, { 222, 70, 70 }, { 24, 140, 120 }

local PAPERS = { before = { 246, 236, 230 }, after = { 226, 242, 238 } }
local CORNER, GAP = 18, 8

---Lays a colour over a box of the image, wherever `distance` is below 0.
---@param distance fun(x: number, y: number): number
local function fill(image, box, colour, distance)
  local left, top = math.floor(box[1]) - 1, math.floor(box[2]) - 1
  local layer = rm.image.new(math.ceil(box[3]) - left + 1, math.ceil(box[4]) - top + 1)
  for y = 0, layer.height - 1 do
    for x = 0, layer.width - 1 do
      local cover = math.min(1, 0.5 - distance(left + x + 0.5, top + y + 0.5))
      if cover > 0 then
        layer:set(x, y, colour[1], colour[2], colour[3], cover * (colour[4] or 255))
      end
    end
  end
  image:paste(layer, left, top)
end

---A line with round ends.
---@param image rigmill.Image
---@param from paint.Point
---@param to paint.Point
---@param width number
---@param colour paint.Colour
function paint.line(image, from, to, width, colour)
  local radius, across, down = width / 2, to[1] - from[1], to[2] - from[2]
  local squared = math.max(across ^ 2 + down ^ 2, 1e-9)
  local left, top = math.min(from[1], to[1]), math.min(from[2], to[2])
  local right, bottom = left + math.abs(across), top + math.abs(down)
  local box = { left - radius, top - radius, right + radius, bottom + radius }
  fill(image, box, colour, function(x, y)
    x, y = x - from[1], y - from[2]
    local along = math.max(0, math.min(1, (x * across + y * down) / squared))
    return math.sqrt((x - along * across) ^ 2 + (y - along * down) ^ 2) - radius
  end)
end

---@param image rigmill.Image
---@param box number[] left, top, right and bottom
---@param radius number of its corners
---@param colour paint.Colour
function paint.box(image, box, radius, colour)
  fill(image, box, colour, function(x, y)
    local across = math.max(box[1] + radius - x, x - box[3] + radius, 0)
    local down = math.max(box[2] + radius - y, y - box[4] + radius, 0)
    return math.sqrt(across ^ 2 + down ^ 2) - radius
  end)
end

---@param image rigmill.Image
---@param points paint.Point[]
---@param width number
---@param colour paint.Colour
function paint.path(image, points, width, colour)
  for index = 2, #points do
    paint.line(image, points[index - 1], points[index], width, colour)
  end
end

---Part of a circle, with degrees that go anticlockwise from the right.
local function arc(x, y, radius, first, last)
  local STEPS, points = 16, {}
  for step = 0, STEPS do
    local angle = math.rad(first + (last - first) * step / STEPS)
    table.insert(points, { x + radius * math.cos(angle), y + radius * math.sin(angle) })
  end
  return points
end

-- The letters of the two labels as strokes, with y up. A small letter is 2 high.
local LETTERS = {
  a = { width = 2, arc(1, 1, 1, 0, 360), { { 2, 0 }, { 2, 2 } } },
  b = { width = 2, arc(1, 1, 1, 0, 360), { { 0, 0 }, { 0, 3.1 } } },
  e = { width = 2, arc(1, 1, 1, 0, 315), { { 0, 1 }, { 2, 1 } } },
  f = {
    width = 1.1,
    arc(1, 2.4, 0.7, 70, 180),
    { { 0.3, 0 }, { 0.3, 2.4 } },
    { { -0.1, 1.9 }, { 1.1, 1.9 } },
  },
  o = { width = 2, arc(1, 1, 1, 0, 360) },
  r = { width = 1, arc(1, 1, 1, 85, 180), { { 0, 0 }, { 0, 2 } } },
  t = {
    width = 1.2,
    arc(1, 0.7, 0.7, 180, 285),
    { { 0.3, 0.7 }, { 0.3, 2.7 } },
    { { -0.1, 1.9 }, { 1.1, 1.9 } },
  },
}

local function label(image, word, colour)
  local UNIT, SPACING, STROKE, BASELINE = 6.5, 0.85, 3.2, 36
  local left = 22
  for letter in word:gmatch "." do
    for _, stroke in ipairs(LETTERS[letter]) do
      local points = {}
      for index, point in ipairs(stroke) do
        points[index] = { left + point[1] * UNIT, BASELINE - point[2] * UNIT }
      end
      paint.path(image, points, STROKE, colour)
    end
    left = left + (LETTERS[letter].width + SPACING) * UNIT
  end
end

---@param draw fun(panel: rigmill.Image, is_after: boolean)
---@return rigmill.Image picture with "before" above "after"
function paint.before_and_after(draw)
  local picture = rm.image.new(paint.WIDTH, 2 * paint.HEIGHT + GAP)
  for index, word in ipairs { "before", "after" } do
    local panel, is_after = rm.image.new(paint.WIDTH, paint.HEIGHT), word == "after"
    paint.box(panel, { 0, 0, paint.WIDTH, paint.HEIGHT }, CORNER, PAPERS[word])
    draw(panel, is_after)
    label(panel, word, is_after and paint.GREEN or paint.RED)
    picture:paste(panel, 0, (index - 1) * (paint.HEIGHT + GAP))
  end
  return picture
end

---Draws a pose of a pack with its origin at a point.
---@param image rigmill.Image
---@param pack rigmill.File
---@param pose { clip: string, time: number, skin: string? }
---@param origin paint.Point
---@param scale number
function paint.pose(image, pack, pose, origin, scale)
  local OVERSAMPLING = 3
  local poses = { clip = pose.clip, times = { pose.time }, skin = pose.skin }
  local sheets = rm.bake.draw(pack, poses, {
    width = image.width * OVERSAMPLING,
    height = image.height * OVERSAMPLING,
    origin = { origin[1] * OVERSAMPLING, origin[2] * OVERSAMPLING },
    scale = scale * OVERSAMPLING,
  })
  image:paste(sheets[1]:scale(1 / OVERSAMPLING), 0, 0)
end

return paint
