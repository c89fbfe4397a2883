-- How two images differ: in numbers, and as a picture.
local rm = require "rigmill"

local difference = {}

local CHANNELS, OPAQUE = 4, 255
local MARK = { 255, 0, 96, OPAQUE }
local PAPER, GUTTER = { 232, 232, 232 }, { 128, 128, 128 }
local FADE = 0.2

---Small art is enlarged until a pixel can be seen.
local LEAST_SIDE, GAP = 256, 8

---The largest difference in any channel. The colour of a clear pixel does not count.
---@return integer
local function distance_at(golden, image, x, y)
  local before, after, most = { golden:get(x, y) }, { image:get(x, y) }, 0
  if before[CHANNELS] == 0 and after[CHANNELS] == 0 then
    return 0
  end
  for channel = 1, CHANNELS do
    most = math.max(most, math.abs(before[channel] - after[channel]))
  end
  return most
end

---@class testing.Difference
---@field count integer of the pixels that differ
---@field most integer levels, in any channel
---@field first? integer[] the x and y of one
---@field marks rigmill.Image the new image, faded, with those pixels in red

---@param golden rigmill.Image
---@param image rigmill.Image
---@param tolerance number levels by which a channel may differ
---@return testing.Difference
function difference.measure(golden, image, tolerance)
  local width, height = math.max(golden.width, image.width), math.max(golden.height, image.height)
  local found = { count = 0, most = 0, marks = rm.image.new(width, height) }
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local distance = distance_at(golden, image, x, y)
      if distance > tolerance then
        found.count, found.most = found.count + 1, math.max(found.most, distance)
        found.first = found.first or { x, y }
        found.marks:set(x, y, unpack(MARK))
      else
        local red, green, blue, alpha = image:get(x, y)
        found.marks:set(x, y, red, green, blue, alpha * FADE)
      end
    end
  end
  return found
end

---The golden image, the new one and the marks, from left to right.
---@param golden rigmill.Image
---@param image rigmill.Image
---@param marks rigmill.Image
---@return rigmill.Image
function difference.draw(golden, image, marks)
  local zoom = math.ceil(LEAST_SIDE / math.max(marks.width, marks.height))
  local panels, width, height = { golden, image, marks }, marks.width * zoom, marks.height * zoom
  local picture = rm.image.new(#panels * (width + GAP) + GAP, height + 2 * GAP, GUTTER)
  for index, panel in ipairs(panels) do
    local left = GAP + (index - 1) * (width + GAP)
    picture:paste(rm.image.new(panel.width * zoom, panel.height * zoom, PAPER), left, GAP)
    picture:paste(panel:scale(zoom, { filter = "nearest" }), left, GAP)
  end
  return picture
end

return difference
