-- In a generated sheet the figure wanders: its place and size differ from frame to frame for no
-- reason. This tells such a sheet from an artist's, which it leaves alone, and steadies it.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local paths = require "pipelines.art.sheets.paths"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local steady = {}

local ramp = decisions.ramp

local FEWEST = 3
local SAME_POSE = 0.5 -- a figure whose head and trunk differ less from a model's is fitted to it
local MODELS_TRIED = 3
local BODY_HEIGHT = 0.3 -- of the figure, from its top: the point that is held still
local SIZE_NOISE = 0.015 -- a fit is no surer of a size than this
local TINY = 32 -- pixels of a figure's height
local AS_DRAWN = 1 -- the score to beat
local CLOSE = 0.05 -- to leave a sheet alone is safe, so only a near tie is told
local SIZE_WEIGHT = 0.8 -- of the one sign for it that needs the figures fitted

---A frame, measured on its canvas.
---@class sheets.Figure
---@field picture art.Picture
---@field feet integer the line below its lowest solid pixel
---@field head integer
---@field left integer
---@field right integer
---@field height integer
---@field x number of its body
---@field y number
---@field size number against the others that were fitted to its model
---@field model? { image: rigmill.Image, figures: sheets.Figure[] }

local SOLID = 128

---@return sheets.Figure[] all
---@return sheets.Figure[][] rows
local function figures_of(reel)
  local all, rows, row = {}, {}, nil
  for _, picture in ipairs(reel.frames) do
    local box = picture.image and picture.image:box(SOLID)
    if box then
      if picture.row ~= row then
        row, rows[#rows + 1] = picture.row, {}
      end
      local figure = { picture = picture, feet = picture.top + box[4], height = box[4] - box[2] }
      figure.head = picture.top + box[2]
      figure.left, figure.right = picture.left + box[1], picture.left + box[3]
      table.insert(rows[#rows], figure)
      table.insert(all, figure)
    end
  end
  return all, rows
end

local function fit_to_a_model(figure, models)
  local image = figure.picture.image
  for index = #models, math.max(#models - MODELS_TRIED + 1, 1), -1 do
    local fit = rm.sheet.fit(models[index].image, image)
    if fit.difference < SAME_POSE then
      return models[index], fit
    end
  end
  table.insert(models, { image = image, figures = {} })
  return models[#models], { x = 0, y = 0, scale = 1 }
end

---Gives each figure its body's place and its size, and says what share found a model. A row starts
---with a model of its own, unless the rows are one clip: a view from the side is no measure of one
---from the front.
local function fit_all(rows, is_one_clip)
  local models, fitted, pairs_tried = {}, 0, 0
  for _, row in ipairs(rows) do
    models = is_one_clip and models or {}
    for _, figure in ipairs(row) do
      pairs_tried = pairs_tried + math.min(#models, 1)
      local model, fit = fit_to_a_model(figure, models)
      fitted = fitted + math.min(#model.figures, 1)
      figure.x = figure.picture.left + fit.x + fit.scale * model.image.width / 2
      figure.y = figure.picture.top + fit.y + fit.scale * model.image.height * BODY_HEIGHT
      figure.size, figure.model = fit.scale, model
      table.insert(model.figures, figure)
    end
  end
  return fitted / math.max(pairs_tried, 1)
end

local function series(rows, field)
  return lists.map(rows, function(row)
    return lists.pluck(row, field)
  end)
end

local function is_pixel_art(figure)
  return (rm.feet.scan(figure.picture.image).pixel_size or 0) > 0
end

---@class sheets.Origin
---@field background? sheets.Background
---@field grid sheets.Grid
---@field name string of the file

---@param origin sheets.Origin
local function first_signs(all, rows, height, origin)
  local cleared, feet, heads = origin.background, series(rows, "feet"), series(rows, "head")
  local level = math.max(paths.level_share(feet), paths.level_share(heads))
  local is_painted = cleared and (cleared.other or cleared.soft)
  local lefts, rights = series(rows, "left"), series(rows, "right")
  local may_leap = vocabulary.says(origin.name, "airborne")
  local creep = paths.creep(lefts, rights, height)
  -- A generator may well draw a level row, but then misplaces the row as a whole.
  local is_generated = is_painted and not origin.grid.is_exact
  local is_exported = origin.grid.is_exact and not cleared
  return decisions
    .signs()
    :add(origin.grid.boxes ~= nil, 3, "its figures lie on no grid")
    :add(not origin.grid.is_exact, 0.25, "its cells do not fill it")
    :add(cleared ~= nil, 0.15, "it has a background")
    :add(is_painted and true, 0.15, "its background is painted in")
    :add(paths.wander(feet, heads, height), may_leap and 0.2 or 0.45, "it wanders up and down")
    :add(paths.wander(lefts, rights, height), 0.6, "it wanders sideways")
    :add((cleared or #rows > 2) and creep, 0.4, "it slides across its cells")
    :add(is_painted and paths.unlevel(feet, height), 0.4, "its rows stand on different lines")
    :add(not is_generated and ramp(level, 0.4, 0.7), -1, "its feet or its head keep to one line")
    :add(ramp(#all, 8, 4), -0.3, "so few frames may be uneven by chance")
    :add(not cleared and is_pixel_art(all[1]), -0.5, "it is pixel art")
    :add(is_exported and ramp(height, 2 * TINY, TINY), -1.5, "no generator draws so small")
end

---How far sizes stray from a smooth course, from 0 to 1.
local function size_wander(rows)
  local changes = {}
  for _, row in ipairs(rows) do
    for index = 2, #row - 1 do
      local between = (row[index - 1].size + row[index + 1].size) / 2
      table.insert(changes, math.abs(row[index].size - between))
    end
  end
  return ramp(lists.median(changes), SIZE_NOISE / 2, 2 * SIZE_NOISE)
end

---What to multiply a figure by, to bring it to the middle size of those like it.
local function factor_of(figure)
  local factor = lists.median(lists.pluck(figure.model.figures, "size")) / figure.size
  return math.abs(factor - 1) > SIZE_NOISE and factor or 1
end

---Where a figure's body lies from the middle of its outline, on average over those like it.
local function body_offset(figure)
  return lists.mean(figure.model.figures, function(other)
    return other.x - other.picture.left - other.picture.image.width / 2
  end)
end

---The picture, placed against an origin on the ground below the body.
local function moved(figure, lift, factor)
  local picture = figure.picture
  local body, feet = figure.x - picture.left, figure.feet - picture.top
  local piece = { image = picture.image, left = 0, top = 0 }
  if factor ~= 1 then
    piece = rm.image.trim(rm.image.scale(picture.image, factor))
    feet = piece.top + (piece.image:box(SOLID) or { [4] = piece.image.height })[4]
  end
  local left = math.floor(body_offset(figure) - body * factor + 0.5) + piece.left
  return { image = piece.image, left = left, top = piece.top - feet - math.floor(lift + 0.5) }
end

---Puts the pieces on one canvas that holds them all.
local function put_on_canvas(reel, all, pieces)
  local half, above, below = 1, 1, 0
  for _, piece in ipairs(pieces) do
    half = math.max(half, -piece.left, piece.left + piece.image.width)
    above, below = math.max(above, -piece.top), math.max(below, piece.top + piece.image.height)
  end
  reel.width, reel.height = 2 * half + 2, above + below + 2
  for index, piece in ipairs(pieces) do
    local picture = all[index].picture
    picture.image, picture.left, picture.top =
      piece.image, piece.left + half + 1, piece.top + above + 1
  end
end

local function hold_still(reel, all, rows, height, origin)
  local may_resize = size_wander(rows) > 0 and not is_pixel_art(all[1])
  local pieces, is_one_flight =
    {}, vocabulary.says(origin.name, "airborne") and not origin.grid.boxes
  for _, row in ipairs(is_one_flight and { all } or rows) do
    local lifts = paths.lifts(row, height, origin.name)
    for index, figure in ipairs(row) do
      table.insert(pieces, moved(figure, lifts[index], may_resize and factor_of(figure) or 1))
    end
  end
  put_on_canvas(reel, all, pieces)
end

---In a step. Changes the reel, if its figure wanders or the option says so.
---@param reel art.Reel
---@param file rigmill.File
---@param origin sheets.Origin
---@param option? boolean
---@return art.Decision? decision whose value is whether it was steadied
function steady.apply(reel, file, origin, option)
  local all, rows = figures_of(reel)
  if option == false or #all < FEWEST then
    return nil
  end
  local height = lists.median(lists.pluck(all, "height"))
  local signs = first_signs(all, rows, height, origin)
  if not option and decisions.weigh(signs) + SIZE_WEIGHT <= AS_DRAWN then
    return nil
  end
  local fitted = fit_all(rows, vocabulary.says(origin.name, "action"))
  signs
    :add(size_wander(rows), SIZE_WEIGHT, "its size wanders")
    :add(ramp(fitted, 0.8, 0.4), -1, "its poses differ too much to tell")
    :add(option, 10, "the option says so")
  local decision = decisions.choose({
    question = "steady",
    subject = file.name,
    file = file,
    close = CLOSE,
  }, {
    { label = "drawn as it should play", value = false, score = AS_DRAWN, option = "steady=false" },
    signs:candidate("a generated sheet, and steadied", true, "steady=true"),
  })
  if decision.chosen.value then
    hold_still(reel, all, rows, height, origin)
  end
  return decision
end

return steady
