-- What the pixels of a few frames look like, for the questions that names leave open. Each look
-- decodes its frames, so ask only then.
local pixels = require "pipelines.art.pixels"
local rm = require "rigmill"

local looks = {}

local FULL_SHARE = 0.98

---Two drawings that are no further apart than this are one, saved twice.
local SAME_DRAWING = 0.005
looks.SAME_DRAWING = SAME_DRAWING

---@class art.Look
---@field area integer solid pixels
---@field normals number the share of them that could be of a normal map
---@field shares number[] the share of them in each box of colour

---@type fun(frames: art.Frame[]): rigmill.Future
local look_at = rm.step("art.look", function(frames)
  local pictures = {}
  for index, frame in ipairs(frames) do
    pictures[index] = frame.source and pixels.load(frame) or frame.piece
  end
  return rm.likeness.colours(pictures)
end, "Counts the colours of some frames.") --[[@as function]]

local compare = rm.step("art.compare", function(first, second)
  local pieces = {}
  for index, frame in ipairs { first, second } do
    local image = rm.image.trim(frame.source and pixels.load(frame) or frame.piece).image
    local left = image and -math.floor(image.width / 2)
    pieces[index] = image and { image = image, left = left, top = -image.height } or {}
  end
  return rm.likeness.changes(pieces)[1].next
end, "Compares two frames, wherever they lie on their canvases.")

local find = rm.step("art.find", function(frame, others)
  local image = rm.image.trim(pixels.load(frame)).image
  for _, other in ipairs(image and others or {}) do
    local theirs = other.piece and other.piece.image
    if theirs and theirs.width == image.width and theirs.height == image.height then
      local pieces = { { image = image, left = 0, top = 0 }, { image = theirs, left = 0, top = 0 } }
      if rm.likeness.changes(pieces)[1].next <= SAME_DRAWING then
        return true
      end
    end
  end
  return false
end, "Looks for a picture among the frames of other files.")

---In a plan: whether an image is the very drawing that one of some frames of sheets is.
---@param frame art.Frame
---@param others art.Frame[]
---@return boolean
function looks.is_among(frame, others)
  return rm.get(find(frame, others))
end

---In a plan: how far two drawings are apart, from 0 to 1.
---@param first art.Frame
---@param second art.Frame
---@return number
function looks.distance(first, second)
  return rm.get(compare(first, second))
end

---In a plan.
---@param frames art.Frame[]
---@return art.Look
function looks.of(frames)
  return rm.get(look_at(frames))
end

---@param frame art.Frame
---@return { width: integer, height: integer }
function looks.canvas(frame)
  return frame.source and rm.get(rm.image.size(frame.source)) or frame
end

---In a plan: whether a frame has no clear pixels to speak of, as a tile or a backdrop has none.
---@param frame art.Frame
---@return boolean
function looks.fills_its_canvas(frame)
  local canvas = looks.canvas(frame)
  return looks.of({ frame }).area >= FULL_SHARE * canvas.width * canvas.height
end

---The share of their colours that two looks have in common, from 0 to 1.
---@param first art.Look
---@param second art.Look
---@return number
function looks.overlap(first, second)
  local common = 0
  for box, share in ipairs(first.shares) do
    common = common + math.min(share, second.shares[box])
  end
  return common
end

return looks
