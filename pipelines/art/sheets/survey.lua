-- Looks at one image that no data file describes: clears its background, and lists the grids that
-- it may have, with what its own pixels say for each. `cells.lua` chooses among them.
local background = require "pipelines.art.sheets.background"
local decisions = require "pipelines.art.decisions"
local furniture = require "pipelines.art.sheets.furniture"
local hints = require "pipelines.art.sheets.hints"
local islands = require "pipelines.art.sheets.islands"
local lists = require "pipelines.base.lists"
local pixels = require "pipelines.art.pixels"
local profile = require "pipelines.art.sheets.profile"
local repeats = require "pipelines.art.sheets.repeats"
local rm = require "rigmill"
local sides = require "pipelines.art.sheets.sides"

local survey = {}

local WORKING_FILES = { ase = true, aseprite = true }
local KEPT = 12
local MOST_CELLS = 20000
local FEWEST_WITH_FILLER = 6 -- cells
local SCATTERED = 8 -- a row and a column of one figure pass into it fewer times than this

---Where an image's frames are.
---@class sheets.Grid
---@field width integer of a cell
---@field height integer
---@field lefts? integer[]
---@field tops? integer[]
---@field is_exact? boolean it fills the sheet as an editor's export does
---@field boxes? sheets.Box[] in place of `lefts` and `tops`, if the figures lie unevenly
---@field count integer about how many cells are drawn in; 1 if the image is one picture
---@field is_named? boolean the name of the file describes it
---@field is_whole? boolean the one cell is the whole image

---@class sheets.Reading
---@field grid sheets.Grid
---@field signs art.Sign[]
---@field score number
---@field alike? number of its columns

---@class sheets.Survey
---@field width integer
---@field height integer
---@field readings sheets.Reading[]
---@field is_scattered? boolean it holds many separate drawings
---@field background? sheets.Background
---@field decision? art.Decision of the background

local function is_plain(side)
  return side.fit == "exact" or side.fit == "ruled"
end

---@return sheets.Reading
local function reading_of(across, down, hint)
  local grid =
    { width = across.size, height = down.size, lefts = across.starts, tops = down.starts }
  grid.count, grid.is_exact = across.count * down.count, is_plain(across) and is_plain(down)
  grid.is_whole = #across.starts * #down.starts == 1 or nil
  local agreement = hints.agreement(hint, grid)
  grid.is_named = agreement > 0 or nil
  local aspect = math.max(grid.width / grid.height, grid.height / grid.width)
  local is_two_squares = grid.width == 2 * grid.height and not across.is_single
    or grid.height == 2 * grid.width and not down.is_single
  local signs = decisions
    .signs(across.signs, down.signs)
    :add(agreement, grid.is_whole and 1 or 3.5, "its name says so")
    :add(grid.width == grid.height and not grid.is_whole, 0.3, "the cells are square")
    :add(grid.count == 2 and grid.width ~= grid.height, -0.5, "any two things side by side look so")
    :add(is_two_squares, -0.6, "a cell is two squares, with a figure in each")
    :add(
      not grid.is_whole and decisions.ramp(math.min(grid.width, grid.height), 14, 8),
      -0.4,
      "the cells are tiny"
    )
    :add(decisions.ramp(aspect, 2.5, 6), -0.8, "the cells are long and thin")
  return { grid = grid, signs = signs, score = decisions.weigh(signs), alike = across.alike }
end

---Those that a name or another sheet is likely to speak for are kept whatever their score.
local function is_likely(grid, image)
  local is_strip = grid.is_exact and grid.height == image.height
  return grid.is_whole or grid.is_named or is_strip or grid.is_exact and grid.width == grid.height
end

local function grids_of(page, hint)
  local likely, others, is_clean, best = {}, {}, false, -math.huge
  local downs = sides.candidates(page.rows, page.rules.rows, page.top, hints.wishes(hint, "height"))
  local acrosses =
    sides.candidates(page.columns, page.rules.columns, 0, hints.wishes(hint, "width"))
  repeats.weigh(downs, page.image, true)
  repeats.weigh(acrosses, page.image, false)
  for _, across in ipairs(acrosses) do
    for _, down in ipairs(downs) do
      local count = #across.starts * #down.starts
      local is_lone = count > 1 and across.count * down.count == 1 and not hint
      if count <= MOST_CELLS and not is_lone then
        local reading = reading_of(across, down, hint)
        table.insert(is_likely(reading.grid, page.image) and likely or others, reading)
        if reading.score > best then
          best, is_clean =
            reading.score, across.is_clean and down.is_clean and reading.grid.count > 1
        end
      end
    end
  end
  return lists.append(likely, decisions.best(others, KEPT)), is_clean
end

local function best_squares(readings)
  local squares = lists.filter(readings, function(reading)
    local grid = reading.grid
    return grid.is_exact and grid.width == grid.height and grid.count >= FEWEST_WITH_FILLER
  end)
  local best = decisions.best(squares, 1)[1]
  return best and best.score > -1 and best or nil
end

---@param page sheets.Page
---@param hint? sheets.Hint
---@return sheets.Reading[]
function survey.readings(page, hint)
  local width, height = page.image.width, page.image.height
  if not profile.drawn(page.rows, 0, height) then
    local grid = { width = width, height = height, lefts = { 0 }, tops = { 0 }, count = 1 }
    grid.is_whole, grid.is_exact = true, true
    return { { grid = grid, signs = {}, score = 0 } }
  end
  local readings, is_clean = grids_of(page, hint)
  local squares = best_squares(readings)
  local unfilled = squares and furniture.without_filler(page, squares.grid)
  if unfilled then
    return survey.readings(unfilled, hint)
  end
  local has_gutters = #profile.islands(page.rows) + #profile.islands(page.columns) > 2
  if has_gutters and not is_clean then
    local boxes, signs = islands.find(page)
    if boxes and signs then
      local grid = { width = 0, height = 0, boxes = boxes, count = #boxes }
      table.insert(readings, { grid = grid, signs = signs, score = (decisions.weigh(signs)) })
    end
  end
  return readings
end

---In a step: an image, or the one frame of a working file.
---@param file rigmill.File
---@return rigmill.Image
function survey.picture_of(file)
  if not WORKING_FILES[file.extension] then
    return rm.image.decode(file)
  end
  local reel = require("pipelines.art.readers").read(file, { background = "none" })
  ---@cast reel art.Reel
  local frame = { file = file.path, name = file.stem, piece = reel.frames[1] }
  frame.width, frame.height = reel.width, reel.height
  return pixels.load(frame)
end

---In a step: an image with nothing on it but its frames.
---@param file rigmill.File
---@param option? string the option `background`
---@return sheets.Page
---@return sheets.Survey survey as yet with no readings
function survey.open(file, option)
  local image, cleared, decision = background.clear(survey.picture_of(file), file, option)
  local found = { width = image.width, height = image.height, readings = {} }
  found.background, found.decision = cleared, decision
  return furniture.remove(image, cleared ~= nil), found
end

---@type fun(file: rigmill.File, option?: string, hint?: sheets.Hint): sheets.Survey
survey.of = rm.step("survey_image", function(file, option, hint)
  local page, found = survey.open(file, option)
  found.readings = survey.readings(page, hint)
  found.is_scattered = profile.pieces(page.rows, page.columns)
      + profile.pieces(page.columns, page.rows)
    >= SCATTERED
  return found
end, "Finds an image's background, and the grids that it may have.") --[[@as function]]

return survey
