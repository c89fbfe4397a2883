-- Sets one figure apart from the rest of a picture: from transparency, a flat colour, or paper.
local background = require "pipelines.art.sheets.background"
local cut = require "pipelines.cut"
local rm = require "rigmill"

local figure = {}

local SOLID = 128

---Levels of contrast. The least that counts as ink rises until ruled lines, which run off the
---picture, drop out.
local INK = { least = 13, times_grain = 3.5, most = 130, rise = 1.45, crossings = 12 }

---Of the figure's longer side: the widest gap to a loose hand or a held thing. On paper, what lies
---further off is mostly a name, a sun or a smudge.
local REACH, REACH_ON_PAPER = 0.25, 0.06
local SPECK_ON_PAPER = 0.003 -- of the figure's pixels

local FLAT = { grain = 1, shading = 6 } -- levels
local ROUGHEST_PAPER = 16 -- levels of grain: with more, it is a scene
local CHECKER = { steps = 4, levels = 12 }
local LINE_ART_SHARE = 0.6 -- of what its outline encloses: with less, a figure is not coloured in
local OUTLINE_SHARE, FACE_SHARE = 0.02, 0.4 -- of the figure's height
local MOST_ON_FRAME = 0.5 -- of the picture's edge
local LEAST_SIDE, LEAST_SHARE_ON_PAPER = 8, 0.08

local function size_of(piece)
  return piece.box[3] - piece.box[1], piece.box[4] - piece.box[2]
end

local function pixels_of(image)
  local sum = 0
  for _, piece in ipairs(rm.figure.pieces(image)) do
    sum = sum + piece.pixels
  end
  return sum
end

local function enclosed_by_ink(picture, paper)
  local contrast = math.min(math.max(INK.least, paper.grain * INK.times_grain), INK.most)
  local first = rm.figure.enclose(picture, paper.ink, math.floor(contrast))
  local found = first
  while found.crossings > INK.crossings and contrast * INK.rise <= INK.most do
    contrast = contrast * INK.rise
    found = rm.figure.enclose(picture, paper.ink, math.floor(contrast))
  end
  return (found.crossings > INK.crossings and first or found).image
end

---A white glove has only its outline between it and the outside, and eyes are high up. Other holes,
---such as one under an arm, show the background.
local function with_own_holes(cleared, picture)
  local box = cleared:box(SOLID) or { 0, 0, 0, 0 }
  local height = box[4] - box[2]
  local holes = { wall = OUTLINE_SHARE * height + 1.5, above = box[2] + FACE_SHARE * height }
  return rm.figure.restore(cleared, picture, holes)
end

---Shaded paper has two greys round its edge too, but no steps between them.
local function is_checkered(picture, settings)
  local apart, steps = math.abs(settings.colour[1] - settings.other[1]), 0
  for x = 2, picture.width - 1, 2 do
    if
      math.abs(picture:get(x, 0) - picture:get(x - 2, 0)) > math.max(apart / 2, settings.tolerance)
    then
      steps = steps + 1
    end
  end
  return steps >= CHECKER.steps and apart >= CHECKER.levels
end

---@param picture rigmill.Image opaque
---@param file rigmill.File
---@return rigmill.Image
---@return boolean is_paper whether it was paper, and no flat colour
local function without_background(picture, file)
  local paper = rm.figure.paper(picture)
  local flat, settings = background.clear(picture, file)
  if settings and settings.other and is_checkered(picture, settings) then
    return flat, false
  end
  if paper.grain > ROUGHEST_PAPER then
    return picture, true
  end
  local enclosed = enclosed_by_ink(picture, paper)
  local is_even = paper.grain <= FLAT.grain and paper.shading <= FLAT.shading and not paper.on_table
  if
    not settings
    or settings.other
    or not is_even
    or pixels_of(flat) < LINE_ART_SHARE * pixels_of(enclosed)
  then
    return enclosed, true
  end
  return settings.everywhere and flat or with_own_holes(flat, picture), false
end

local function likeness(first, second)
  return math.min(first, second) / math.max(first, second)
end

---A shield or a loose head may be large, but is close by and of another shape than the body.
local function is_another_figure(piece, main)
  local width, height = size_of(piece)
  local main_width, main_height = size_of(main)
  local bulk, tallness = piece.pixels / main.pixels, height / main_height
  local shared_columns = math.min(piece.box[3], main.box[3]) - math.max(piece.box[1], main.box[1])
  local is_beside = shared_columns < 0.3 * math.min(width, main_width)
  local is_twin = bulk > 0.8
    and math.min(likeness(width, main_width), likeness(height, main_height)) > 0.88
  local is_far = piece.gap > 0.12 * main_height
  return is_twin
    or is_beside and bulk > 0.4 and tallness > 0.6
    or is_far and bulk > 0.2 and tallness > 0.45
end

local function refuse_several(pieces, file)
  local others = {}
  for index = 2, #pieces do
    if is_another_figure(pieces[index], pieces[1]) then
      table.insert(others, pieces[index].box)
    end
  end
  if #others > 0 then
    local MESSAGE =
      "it shows several figures, such as those at %d, %d and at %d, %d; crop it to one"
    local first, second = pieces[1].box, others[1]
    rm.fail { file = file, message = MESSAGE:format(first[1], first[2], second[1], second[2]) }
  end
end

---@return rigmill.Image, boolean has_dropped
local function without_strays(image, main, is_paper, file)
  local reach = (is_paper and REACH_ON_PAPER or REACH) * math.max(size_of(main))
  local speck = SPECK_ON_PAPER * main.pixels
  local kept = rm.figure.keep(image, reach, is_paper and speck or 0)
  if kept.dropped > speck then
    local MESSAGE =
      "%d px that lie away from the figure were left out; to keep them, join them to it"
    local severity = is_paper and "note" or "warning"
    local message = MESSAGE:format(kept.dropped)
    rm.finding { code = "stray", severity = severity, file = file, message = message }
  end
  return kept.image, kept.dropped > 0
end

---@return string? reason why the largest piece is no figure
local function absence(main, image, is_paper)
  local least = is_paper and LEAST_SHARE_ON_PAPER * math.min(image.width, image.height) or 0
  if not main or math.max(size_of(main)) < math.max(LEAST_SIDE, least) then
    return "it is blank, or has only specks; give a drawing of one character"
  elseif main.on_frame > MOST_ON_FRAME * 2 * (image.width + image.height) then
    return "nothing stands apart from its background; put the figure on transparency, a flat "
      .. "colour or plain paper, or give its silhouette with --mask"
  end
  return nil
end

---For a drawing whose skeleton is given: all that it shows, without any background that can be told.
---@param picture rigmill.Image
---@param file rigmill.File
---@return rigmill.Image
---@return boolean is_changed
function figure.clear(picture, file)
  if not cut.is_on_paper(picture) then
    return picture, false
  end
  local image, is_paper = without_background(picture, file)
  local main = rm.figure.pieces(image)[1]
  if absence(main, image, is_paper) then
    return picture, false
  end
  return is_paper and without_strays(image, main, is_paper, file) or image, true
end

---Fails unless there is exactly one.
---@param picture rigmill.Image
---@param file rigmill.File
---@return rigmill.Image figure on transparency
---@return boolean is_changed
function figure.find(picture, file)
  local image, is_paper, is_opaque = picture, false, cut.is_on_paper(picture)
  if is_opaque then
    image, is_paper = without_background(picture, file)
  end
  local pieces = rm.figure.pieces(image)
  local reason = absence(pieces[1], image, is_paper)
  if reason then
    rm.fail { file = file, message = "there is no figure in it: " .. reason }
  end
  refuse_several(pieces, file)
  if #pieces == 1 then
    return image, is_opaque
  end
  local kept, has_dropped = without_strays(image, pieces[1], is_paper, file)
  return kept, is_opaque or has_dropped
end

return figure
