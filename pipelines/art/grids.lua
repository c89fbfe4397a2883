-- Reads a sheet that no data file describes, on the grid that an option gives or that was found.
local background = require "pipelines.art.sheets.background"
local cells = require "pipelines.art.sheets.cells"
local divisions = require "pipelines.art.sheets.divisions"
local hints = require "pipelines.art.sheets.hints"
local islands = require "pipelines.art.sheets.islands"
local lists = require "pipelines.base.lists"
local motion = require "pipelines.art.sheets.motion"
local rm = require "rigmill"
local steady = require "pipelines.art.sheets.steady"
local survey = require "pipelines.art.sheets.survey"

local grids = { parse_name = hints.parse }

---The options that reading a sheet depends on. `grid` is no user's: it is what the survey chose.
grids.OPTIONS = { "cell", "cell_margin", "cell_spacing", "background", "steady", "grid" }

---@class sheets.Reel: art.Reel
---@field grid sheets.Grid
---@field rows sheets.Row[]
---@field down? sheets.Row[] its columns, measured as rows are
---@field blocks? sheets.Row[] its frames in blocks that may be directions, likewise
---@field columns integer of its grid, drawn in or not; 0 if it has none
---@field row_count integer
---@field is_column? boolean its frames stand one below another, but count as one row
---@field decisions art.Decision[]
---@field changes string[] what was done to its pixels, and the option that stops it

---@param text string "32x48", or "32" for a square
---@return { width: integer, height: integer }?
function grids.parse_cell(text)
  local width, height = text:match "^%s*(%d+)%s*[xX]?%s*(%d*)%s*$"
  width, height = tonumber(width) or 0, tonumber(height) or tonumber(width) or 0
  return width > 0 and height > 0 and { width = width, height = height } or nil
end

---Whether a name tells that its image is a sheet.
---@param stem string
---@return boolean
function grids.is_named_as_sheet(stem)
  return select(2, hints.parse(stem)) ~= nil or stem:lower():find "sheet%f[%A]" ~= nil
end

---The size of a cell, if the options spell the grid out.
---@param file rigmill.File
---@param options table
---@return { width: integer, height: integer }?
function grids.stated_cell(file, options)
  if options.cell then
    return grids.parse_cell(options.cell)
  end
  local _, hint = hints.parse(file.stem)
  local is_spaced = options.cell_margin or options.cell_spacing
  return is_spaced and hint and hint.width and hint or nil --[[@as table?]]
end

---Where whole cells start along one side, if they cover all that is drawn.
local function starts_along(side, size, margin, spacing)
  local count = math.floor((#side.solid - margin + spacing) / (size + spacing))
  local division = divisions.even("exact", size, count, margin, size + spacing)
  local covered = margin + count * (size + spacing) - spacing
  for line = math.max(covered, 0) + 1, #side.solid do
    if side.solid[line] > 0 then
      return nil
    end
  end
  local is_short = covered < #side.solid and margin + spacing == 0
  for _, start in ipairs(is_short and division.starts or {}) do
    if side.joins[start + 1] > 0 then
      return nil
    end
  end
  return count > 0 and division.starts or nil
end

---For an image that is known to be a sheet.
---@return art.Decision
local function decide_alone(file, page, options)
  local hint = not options.cell and select(2, hints.parse(file.stem)) or nil
  local readings = survey.readings(page, hint)
  return cells.decide(file, readings, { is_sheet = true })
end

---@return sheets.Grid
local function stated_grid(file, image, cell, options)
  local measured = rm.sheet.measure(image)
  local margin, spacing = options.cell_margin or 0, options.cell_spacing or 0
  local grid = { width = cell.width, height = cell.height, is_exact = true }
  grid.lefts = starts_along(measured.columns, cell.width, margin, spacing)
  grid.tops = starts_along(measured.rows, cell.height, margin, spacing)
  if not (grid.lefts and grid.tops) then
    local page = survey.open(file, options.background)
    local MESSAGE = "%s; its gutters suggest %s, or set cell_margin and cell_spacing"
    local _, suggested = cells.describe(decide_alone(file, page, options).chosen.value)
    rm.fail(MESSAGE:format(cells.misfit(cell, image), suggested))
  end
  return grid
end

---The image to cut and its grid. What was decided and changed goes into `record`.
---@return rigmill.Image, sheets.Grid, sheets.Background?
local function open(file, options, record)
  local cell = grids.stated_cell(file, options)
  if cell then
    local image, cleared, decision =
      background.clear(survey.picture_of(file), file, options.background)
    table.insert(record.decisions, decision)
    return image, stated_grid(file, image, cell, options), cleared
  end
  local page, found = survey.open(file, options.background)
  table.insert(record.decisions, found.decision)
  if #page.removed > 0 then
    local removed = table.concat(page.removed, " and ")
    table.insert(record.changes, ("left out %s; cell=WxH cuts the sheet as it is"):format(removed))
  end
  local grid = options.grid
  if options.cell == "uneven" then
    grid = { width = 0, height = 0, boxes = islands.boxes(page) }
  elseif not grid then
    local decision = decide_alone(file, page, options)
    cells.check_name(file, decision, page.image, options)
    table.insert(record.decisions, decision)
    grid = decision.chosen.value
  end
  return page.image, grid, found.background
end

---A cell that ends a row with less than this share of the box before it holds a stray speck.
local SPECK_SHARE = 0.002

local function is_drawn(picture)
  return picture.image
end

---Unused cells are sometimes filled with one colour.
local function without_filler(frames)
  local drawn = lists.filter(frames, function(picture)
    return not picture.is_flat
  end)
  return #lists.filter(drawn, is_drawn) > 0 and drawn or frames
end

local function without_specks(frames)
  local function area_of(picture)
    return picture.image.width * picture.image.height
  end
  local kept = {}
  for place, picture in ipairs(frames) do
    local before, after = frames[place - 1], frames[place + 1]
    local ends_row = before
      and before.row == picture.row
      and not (after and after.row == picture.row)
    if not (ends_row and area_of(picture) < SPECK_SHARE * area_of(before)) then
      table.insert(kept, picture)
    end
  end
  return kept
end

---A blank cell between frames is a frame that shows nothing. So is one at the start of a strip,
---and one at its end if the name has counted it.
local function with_blanks(frames, is_strip, count)
  local all = {}
  local function pad(row, from, to)
    for column = from, to do
      table.insert(all, { row = row, column = column })
    end
  end
  for _, picture in ipairs(frames) do
    local before = all[#all] or is_strip and { row = picture.row, column = 0 }
    if before and before.row == picture.row then
      pad(picture.row, before.column + 1, picture.column - 1)
    end
    table.insert(all, picture)
  end
  if is_strip and #all > 0 then
    pad(all[#all].row, #all + 1, count or 0)
  end
  return all
end

---@return sheets.Reel
local function cut(image, grid, hint)
  if grid.boxes then
    local reel = islands.cut(image, grid.boxes) --[[@as sheets.Reel]]
    reel.columns, reel.row_count = 0, 0
    return reel
  end
  local shape = { width = grid.width, height = grid.height, lefts = grid.lefts, tops = grid.tops }
  local reel = rm.sheet.cut(image, shape)
  reel.columns, reel.row_count = #grid.lefts, #grid.tops
  reel.is_column = reel.columns == 1 and reel.row_count > 1
  for _, picture in ipairs(reel.is_column and reel.frames or {}) do
    picture.row, picture.column = 1, picture.row
  end
  local is_strip = math.min(reel.columns, reel.row_count) == 1
  local count = hint and hints.agreement(hint, grid) > 0 and hint.count or nil
  local frames = is_strip and reel.frames or without_specks(reel.frames)
  reel.frames = without_filler(with_blanks(frames, is_strip, count))
  return reel
end

---In a step: the cells of a sheet.
---@param file rigmill.File
---@param options table those of `grids.OPTIONS`
---@return sheets.Reel
function grids.read(file, options)
  local record = { decisions = {}, changes = {} }
  local image, grid, cleared = open(file, options, record)
  local reel = cut(image, grid, select(2, hints.parse(file.stem)))
  reel.decisions, reel.changes = record.decisions, record.changes
  reel.grid = grid
  if cleared then
    table.insert(reel.changes, background.note(cleared))
  end
  local origin = { background = cleared, grid = grid, name = file.stem }
  local steadied = steady.apply(reel, file, origin, options.steady)
  table.insert(reel.decisions, steadied)
  if steadied and steadied.chosen.value then
    table.insert(reel.changes, "steadied the figure; steady=false leaves it where it was drawn")
  end
  motion.measure(reel, reel.frames)
  return reel
end

return grids
