-- Finds the figures of a sheet that has no even grid: rows between gutters, and in each row the
-- figures between gutters.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local profile = require "pipelines.art.sheets.profile"
local rm = require "rigmill"

local islands = {}

local FEWEST = 3
local MOST = 2000
local MOST_PARTS = 8 -- that gaps divide one figure into

---@class sheets.Box
---@field left integer
---@field top integer
---@field width integer
---@field height integer
---@field row integer
---@field column integer

---@param image rigmill.Image
---@param box sheets.Box
---@return rigmill.Image
local function crop(image, box)
  return image:crop(box.left, box.top, box.width, box.height)
end

---Each box reaches half way to the next, and so takes in glows and soft edges.
local function widen(bands, length)
  local widened = {}
  for index, band in ipairs(bands) do
    local after = bands[index + 1]
    local from = index > 1 and widened[index - 1].to or 0
    widened[index] =
      { from = from, to = after and math.floor((band.to + after.from) / 2) or length }
  end
  return widened
end

---@param page sheets.Page
---@return sheets.Box[]
function islands.boxes(page)
  local image, boxes = page.image, {}
  for row, band in ipairs(widen(profile.figures(page.rows), image.height)) do
    local height = band.to - band.from
    local columns = rm.sheet.measure(image:crop(0, band.from, image.width, height)).columns
    for column, span in ipairs(widen(profile.figures(columns), image.width)) do
      local box = { left = span.from, top = band.from, width = span.to - span.from }
      box.height, box.row, box.column = height, row, column
      table.insert(boxes, box)
    end
  end
  return boxes
end

---The least of some lengths over the greatest.
local function evenness_of(lengths)
  return math.min(unpack(lengths)) / math.max(1, unpack(lengths))
end

---The figures where they lie, if there are enough, and the signs that they are frames.
---@param page sheets.Page
---@return sheets.Box[]? boxes
---@return art.Signs?
function islands.find(page)
  local boxes = islands.boxes(page)
  if #boxes < FEWEST or #boxes > MOST then
    return nil
  end
  local differences, before, widths, heights = {}, nil, {}, {}
  for _, box in ipairs(boxes) do
    local piece = rm.image.trim(crop(page.image, box))
    if before then
      table.insert(differences, rm.sheet.compare(before, piece, { centred = true }))
    end
    before = piece
    table.insert(widths, piece.image and piece.image.width or 0)
    table.insert(heights, piece.image and piece.image.height or 0)
  end
  local alike = decisions.ramp(lists.median(differences), 0.95, 0.55)
  local unevenness = decisions.ramp(evenness_of(widths) * evenness_of(heights), 0.5, 0.25)
  local in_rows = boxes[#boxes].row > 1 and #boxes > boxes[#boxes].row
  local signs = decisions
    .signs()
    :add(alike * math.log(#boxes, 2), 0.3, "the figure comes again and again")
    :add(alike, in_rows and 1.2 or 0.6, "gutters part the figures")
    :add(true, -0.7, "no grid fits")
    :add(#boxes <= MOST_PARTS and unevenness, -1.5, "they differ in size, as one figure's parts do")
  return boxes, signs
end

---The figures as a reel. Each keeps its height in its row, and stands in the middle of the canvas.
---@param image rigmill.Image
---@param boxes sheets.Box[]
---@return art.Reel
function islands.cut(image, boxes)
  local reel = { width = 1, height = 1, frames = {} }
  for index, box in ipairs(boxes) do
    local piece = rm.image.trim(crop(image, box)) --[[@as art.Picture]]
    piece.row, piece.column, reel.frames[index] = box.row, box.column, piece
    reel.width = math.max(reel.width, piece.image.width)
    reel.height = math.max(reel.height, box.height)
  end
  for _, piece in ipairs(reel.frames) do
    piece.left = math.floor((reel.width - piece.image.width) / 2)
  end
  return reel
end

return islands
