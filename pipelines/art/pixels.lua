-- Loads the frames that pipelines.art found. A step that runs for every frame requires this alone,
-- and so does not pay for loading the readers.
local rm = require "rigmill"

local pixels = {}

local function on_canvas(frame, piece)
  local canvas = rm.image.new(frame.width, frame.height)
  if piece.image then
    canvas:paste(piece.image, piece.left, piece.top, "replace")
  end
  return canvas
end

---In a step: all that shows of a frame that is not a whole file, without making its canvas.
---@param frame art.Frame
---@param for_scan? boolean
---@return art.Piece
function pixels.load_piece(frame, for_scan)
  local piece = for_scan and frame.scan or frame.piece --[[@as art.Piece]]
  local image = piece.image
  local overhangs = image
    and (
      math.min(piece.left, piece.top) < 0
      or piece.left + image.width > frame.width
      or piece.top + image.height > frame.height
    )
  return rm.image.trim(overhangs and on_canvas(frame, piece) or piece)
end

---In a step: a frame on its full canvas.
---@param frame art.Frame
---@return rigmill.Image
function pixels.load(frame)
  if not frame.source then
    return on_canvas(frame, frame.piece)
  end
  local image = rm.image.decode(frame.source)
  -- The background was found in one frame of the series, and this one may have been saved without.
  local is_opaque = frame.background and select(4, image:get(0, 0)) > 0
  return is_opaque and rm.sheet.clear(image, frame.background) or image
end

---The same, without the layers that are kept out of the feet scan.
---@param frame art.Frame
---@return rigmill.Image
function pixels.load_for_scan(frame)
  return frame.scan and on_canvas(frame, frame.scan) or pixels.load(frame)
end

return pixels
