-- The top edge of a terrain image, as the heights of a rig_surface in runtime/rigground.h.
local rm = require "rigmill"

local surface = {}

local UNIT = 4096 -- RIG_UNIT

---@type rigmill.Schema
surface.OPTIONS = {
  spacing = { type = "integer", min = 1, default = 1, summary = "Most pixels between heights." },
  stepped = { type = "boolean", default = false, summary = "Each height holds up to the next." },
  threshold = { type = "integer", min = 1, max = 255, default = 128, summary = "Of solid alpha." },
  depth = {
    type = "integer",
    min = 1,
    default = 1,
    summary = "Pixels that must be solid in a row, downwards: more passes over rain and specks.",
  },
}

---@class ground.Surface
---@field width integer of the obstacle's box, in pixels
---@field height integer
---@field stepped boolean
---@field heights integer[] from the bottom of the image, 4,096 to the pixel

local function column_height(image, x, options)
  local run = 0
  for y = 0, image.height - 1 do
    run = select(4, image:get(x, y)) >= options.threshold and run + 1 or 0
    if run >= options.depth then
      return image.height - y + run - 1
    end
  end
  return run
end

---The mean height of the columns that a span of x touches.
local function mean(columns, from, to)
  local first, last, sum = math.max(math.floor(from), 0) + 1, math.min(math.ceil(to), #columns), 0
  for x = first, last do
    sum = sum + columns[x]
  end
  return math.floor(sum / (last - first + 1) * UNIT + 0.5)
end

---@type fun(source: rigmill.File|rigmill.Image, options?: table): ground.Surface
surface.scan = rm.step("ground.surface", function(source, given)
  local options, is_file = rm.options(surface.OPTIONS, given or {}), rm.type(source) == "file"
  local image, columns, heights = is_file and rm.image.decode(source) or source, {}, {}
  local highest = 0
  for x = 1, image.width do
    columns[x] = column_height(image, x - 1, options)
    highest = math.max(highest, columns[x])
  end
  if highest == 0 then
    local MESSAGE = "nothing in the image is solid; draw the ground opaque, or lower `threshold`"
    rm.fail { code = "input", file = is_file and source or nil, message = MESSAGE }
  end
  local pieces = math.ceil(image.width / options.spacing)
  for index = 0, options.stepped and pieces - 1 or pieces do
    local x = index * image.width / pieces
    heights[index + 1] = options.stepped and mean(columns, x, (index + 1) * image.width / pieces)
      or mean(columns, x - 0.5, x + 0.5)
  end
  local stepped = options.stepped
  return { width = image.width, height = image.height, stepped = stepped, heights = heights }
end, "Scans the top edge of a terrain image.") --[[@as function]]

return surface
