-- Frames that still have a background measure as rectangles: those of a GIF or an engine's
-- sprite, and images whose background is not of one colour.
local pixels = require "pipelines.art.pixels"
local rm = require "rigmill"

local OPAQUE = 255
local PICTURE_SIDE = 128 -- pixels: a smaller opaque frame may be a block or a tile
local ALIKE = 12 -- levels, which allows for a JPEG's noise

local function is_like(image, x, y, colour)
  local pixel = { image:get(x, y) }
  for channel, level in ipairs(colour) do
    if math.abs(pixel[channel] - level) > ALIKE then
      return false
    end
  end
  return true
end

---Opaque corners, of one colour unless it is large, and something else across the middle.
local has_backdrop = rm.step("sprites.backdrop", function(frame)
  local image = pixels.load(frame)
  local right, bottom, colour = image.width - 1, image.height - 1, { image:get(0, 0) }
  for _, corner in ipairs { { right, 0 }, { 0, bottom }, { right, bottom } } do
    local is_opaque = select(4, image:get(corner[1], corner[2])) == OPAQUE and colour[4] == OPAQUE
    local is_large = math.min(image.width, image.height) >= PICTURE_SIDE
    if not (is_opaque and (is_large or is_like(image, corner[1], corner[2], colour))) then
      return false
    end
  end
  for x = 0, right do
    if not is_like(image, x, math.floor(bottom / 2), colour) then
      return true
    end
  end
  return false
end, "Says whether a frame is drawn on a background.")

---In a plan: warns once, of the first such clip.
---@param clips sprites.Clip[]
---@param measured sprites.Measured[]
return function(clips, measured)
  for number, clip in ipairs(clips) do
    local frame, scan = clip.frames[1], measured[number].frames[1]
    local is_full = scan.head_y == 0 and scan.feet_y == scan.height and scan.stance == scan.width
    if is_full and rm.get(has_backdrop(frame)) then
      local message = "it has an opaque background, which hides its feet and will show in the "
        .. "game; export it with transparency, name that layer in hide_layers, or for plain "
        .. "images set background=RRGGBB"
      return rm.finding {
        code = "background",
        file = frame.file,
        clip = clip.name,
        message = message,
      }
    end
  end
end
