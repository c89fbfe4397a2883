-- Chooses an image's grid, or that it has none: by its pixels, its name and the images beside it.
local decisions = require "pipelines.art.decisions"
local hints = require "pipelines.art.sheets.hints"
local rm = require "rigmill"

local cells = {}

local BESIDE = "the images beside it have that size"

---What is known of an image besides its pixels.
---@class sheets.Context
---@field is_sheet? boolean an option or its name says so
---@field series? integer how many numbered images of its size share its name
---@field votes? table<string, number> by cell size, how surely the images beside it have that
---@field among_frames? number how surely the rest of its series are single pictures, from 0 to 1
---@field previews? table<string, true> the canvases of the animated files of its name
---@field count? number of cells, which its name may give

---@param size { width: integer, height: integer }
---@return string
function cells.key(size)
  return ("%dx%d"):format(size.width, size.height)
end

local function is_unspaced(starts, size)
  for index, start in ipairs(starts or {}) do
    if start ~= (index - 1) * size then
      return false
    end
  end
  return true
end

---@param grid sheets.Grid
---@return string label, string option which for a grid with margins gives only the size of its cells
function cells.describe(grid)
  if grid.is_whole then
    return "one picture", "cell=none"
  elseif grid.boxes then
    return ("%d figures that lie unevenly"):format(grid.count), "cell=uneven"
  end
  return "cells of " .. cells.key(grid), "cell=" .. cells.key(grid)
end

---@param reading sheets.Reading
---@param context sheets.Context
local function candidate_of(reading, context)
  local grid, signs = reading.grid, decisions.signs(reading.signs)
  local votes = (context.votes or {})[cells.key(grid)] or 0
  if grid.is_whole then
    local series = math.log(context.series or 1, 2)
    signs
      :add(true, 0.45, "nothing in it repeats")
      :add(math.min(series, 3), 0.5, "it is one of a numbered series")
      :add(context.among_frames, 1.2, "the rest of its series are single pictures")
      :add(context.is_sheet, -0.6, "it is said to be a sheet")
  else
    local is_squares = grid.is_exact and grid.width == grid.height and #grid.tops == 1
    local repeats = #(grid.tops or {}) == 1 and decisions.ramp(reading.alike or 0, 0.8, 0.95) or 0
    local is_hidden = reading.score < 0 -- frames that touch have no gutters
    signs:add(is_hidden and repeats * math.min(votes, 1), 1.6, BESIDE)
    signs:add(context.is_sheet and is_squares and is_hidden, 1.8, "strips are mostly of squares")
    signs:add(grid.is_exact and grid.count == context.count, 3.5, "its name counts as many")
    local is_previewed = (context.previews or {})[cells.key(grid)]
    signs:add(is_previewed, 2.5, "the animation of its name has that size")
  end
  signs:add(math.min(votes, 1.5) / 1.5, 0.9, BESIDE)
  local label, option = cells.describe(grid)
  local is_stated = is_unspaced(grid.lefts, grid.width) and is_unspaced(grid.tops, grid.height)
  return signs:candidate(label, grid, (is_stated or grid.is_whole) and option or nil)
end

---Two grids that find the same frames differ by a pixel or two of canvas, which is no rivalry.
local function is_rival(grid, chosen)
  return grid.count ~= chosen.count
end

---@param file rigmill.File
---@param readings sheets.Reading[]
---@param context sheets.Context
---@return art.Decision decision whose values are of sheets.Grid
function cells.decide(file, readings, context)
  local candidates = {}
  for index, reading in ipairs(readings) do
    candidates[index] = candidate_of(reading, context)
  end
  local best = decisions.best(candidates, 1)[1] --[[@as art.Candidate]]
  local rivals = { best }
  for _, candidate in ipairs(candidates) do
    if is_rival(candidate.value, best.value) then
      table.insert(rivals, candidate)
    end
  end
  local decision = decisions.choose({ question = "cell", subject = file.name, file = file }, rivals)
  if decision.runner_up and decision.chosen.value.is_whole then
    decision.runner_up.option = decision.runner_up.option or "cell=auto"
  end
  return decision
end

---@param cell { width: number, height: number }
---@param sheet { width: integer, height: integer }
---@return string
function cells.misfit(cell, sheet)
  return ("cells of %gx%g do not fit this %s sheet"):format(
    cell.width,
    cell.height,
    cells.key(sheet)
  )
end

---Warns if the pixels have overruled the name. A name may also give the whole sheet's size.
---@param file rigmill.File
---@param decision art.Decision
---@param sheet { width: integer, height: integer }
---@param options table
function cells.check_name(file, decision, sheet, options)
  local _, hint = hints.parse(file.stem)
  if options.cell or not hint or decision.chosen.value.is_named then
    return
  end
  local cell =
    { width = hint.width or sheet.width / hint.count, height = hint.height or sheet.height }
  if cell.width ~= sheet.width or cell.height ~= sheet.height then
    local MESSAGE = "by its name, %s; using %s, found from the gutters"
    local used = decision.chosen.label:gsub("^cells of ", "")
    rm.finding {
      code = "cell",
      file = file,
      message = MESSAGE:format(cells.misfit(cell, sheet), used),
      settle = { decisions.keeping(decision.chosen.option) },
    }
  end
end

---How much an image's own decision counts for the images beside it, from 0 to 1.
---@param decision art.Decision
---@return number
function cells.vote(decision)
  return decisions.ramp(decision.margin or 1, 0, 0.6)
end

return cells
