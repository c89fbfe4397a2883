-- Sheets that no data file describes: the size of their cells is given, named, or found.
local rm = require "rigmill"

local grids = {}

local SMALLEST_CELL = 8

---A band of a sheet holds a figure if what it holds is this wide, beside the widest.
local FIGURE_SHARE = 1 / 3

---In tight, square cells some neighbours touch, along at most this share of the sheet's height.
local TOUCH_SHARE = 1 / 4

---@class art.Cell
---@field width integer
---@field height integer
---@field margin? integer
---@field spacing? integer

local SIZE = "()(%d+)%s*[xX]%s*(%d+)%s*p?x?()"

---What a name says of its grid: "Run (84x38)" or GameMaker's "run_strip8".
---@param stem string
---@return string rest of the name
---@return { width?: integer, height?: integer, count?: integer }? hint
function grids.parse_name(stem)
  stem = stem:gsub("×", "x")
  local from, width, height, after = stem:match(".*%f[%d]" .. SIZE)
  if from and math.min(tonumber(width) or 0, tonumber(height) or 0) > 0 then
    local rest = stem:sub(1, from - 1):gsub("[(%[]%s*$", "") .. stem:sub(after):gsub("^[)%]]", "")
    return rest, { width = tonumber(width), height = tonumber(height) }
  end
  local rest, count = stem:match "^(.*)[_ -][sS]trip([1-9]%d*)$"
  return rest or stem, count and { count = tonumber(count) }
end

local function cuts_nothing(profile, cell, tolerance)
  for line = cell + 1, #profile.joins, cell do
    if profile.joins[line] > (tolerance or 0) then
      return false
    end
  end
  return true
end

---From the first solid line of each band to its last; blank bands at the end are left off.
local function spans_of(profile, cell)
  local spans, first = {}, {}
  for line, solid in ipairs(profile.solid) do
    local band = math.ceil(line / cell)
    if solid > 0 then
      for blank = #spans + 1, band do
        spans[blank] = 0
      end
      first[band] = first[band] or line
      spans[band] = line - first[band] + 1
    end
  end
  return spans
end

---Too fine a grid leaves every other band blank, or with only a spark or a bullet in it.
local function holds_figures(profile, cell)
  local spans, figures = spans_of(profile, cell), 0
  local widest = math.max(1, unpack(spans))
  for _, span in ipairs(spans) do
    figures = figures + (span >= widest * FIGURE_SHARE and 1 or 0)
  end
  return 2 * figures > #spans + 1
end

---The finest even division whose every cut falls in a gutter.
local function cell_length(profile)
  local length = #profile.solid
  for cell = SMALLEST_CELL, length / 2 do
    if length % cell == 0 and cuts_nothing(profile, cell) and holds_figures(profile, cell) then
      return cell
    end
  end
  return length
end

local function from_gutters(image)
  local profiles = rm.sheet.measure(image)
  local width, height = cell_length(profiles.columns), cell_length(profiles.rows)
  local may_be_squares = width < image.width and width % height == 0
  if may_be_squares and cuts_nothing(profiles.columns, height, image.height * TOUCH_SHARE) then
    width = holds_figures(profiles.columns, height) and height or width
  end
  return { width = width, height = height }
end

local function count_cells(image, cell)
  return (image.width / cell.width) * (image.height / cell.height)
end

---Whether whole cells cover all that is drawn along one side.
local function fits_side(profile, length, cell)
  local margin, spacing = cell.margin or 0, cell.spacing or 0
  local count = math.floor((#profile.solid - margin + spacing) / (length + spacing))
  local covered = margin + count * (length + spacing) - spacing
  for line = math.max(covered, 0) + 1, #profile.solid do
    if profile.solid[line] > 0 then
      return false
    end
  end
  local is_exact = covered == #profile.solid or margin + spacing > 0
  return count > 0 and (is_exact or cuts_nothing(profile, length))
end

local function fits(image, cell)
  local profiles = rm.sheet.measure(image)
  return fits_side(profiles.columns, cell.width, cell)
    and fits_side(profiles.rows, cell.height, cell)
end

---For an image that is known to be a sheet. A strip with no gutters is taken to be of squares.
local function best_guess(image)
  local cell = from_gutters(image)
  if count_cells(image, cell) == 1 and image.width % image.height == 0 then
    cell.width = image.height
  end
  return cell
end

local function misfit(image, cell)
  local MESSAGE = "cells of %gx%g do not fit this %dx%d sheet"
  return MESSAGE:format(cell.width, cell.height, image.width, image.height)
end

---@param text string "32x48", or "32" for a square
---@return { width: integer, height: integer, margin: integer?, spacing: integer? }?
function grids.parse_cell(text)
  local width, height = text:match "^%s*(%d+)%s*[xX]?%s*(%d*)%s*$"
  width, height = tonumber(width) or 0, tonumber(height) or tonumber(width) or 0
  return width > 0 and height > 0 and { width = width, height = height } or nil
end

local function from_option(image, options)
  local cell = assert(grids.parse_cell(options.cell), "a cell is a size such as 32x48")
  cell.margin, cell.spacing = options.cell_margin, options.cell_spacing
  if not fits(image, cell) then
    local found = best_guess(image)
    local MESSAGE = "%s; its gutters suggest cell=%dx%d, or set cell_margin and cell_spacing"
    rm.fail(MESSAGE:format(misfit(image, cell), found.width, found.height))
  end
  return cell
end

local function from_name(image, hint, options)
  local cell = hint.count and { width = image.width / hint.count, height = image.height } or hint
  cell.margin, cell.spacing = options.cell_margin, options.cell_spacing
  if cell.width % 1 == 0 and fits(image, cell) then
    return cell
  end
  local found = best_guess(image)
  local MESSAGE = "by its name, %s; using %dx%d, found from the gutters; rename it, or set cell=WxH"
  local message = MESSAGE:format(misfit(image, cell), found.width, found.height)
  rm.finding { code = "cell", message = message }
  return found
end

---Whether a name tells that its image is a sheet.
---@param stem string
---@return boolean
function grids.is_named_as_sheet(stem)
  return select(2, grids.parse_name(stem)) ~= nil or stem:lower():find "sheet%f[%A]" ~= nil
end

---In a step: the cells of a sheet.
---@param file rigmill.File
---@param options { cell?: string, cell_margin?: integer, cell_spacing?: integer }
---@return art.Reel
function grids.read(file, options)
  local image, _, hint = rm.image.decode(file), grids.parse_name(file.stem)
  local cell
  if options.cell and options.cell ~= "auto" then
    cell = from_option(image, options)
  elseif hint and not options.cell then
    cell = from_name(image, hint, options)
  else
    cell = best_guess(image)
  end
  return rm.sheet.cut(image, cell)
end

---The cells of an image that nothing calls a sheet, if its gutters leave no doubt that it is one.
grids.guess = rm.step("find_grid", function(file)
  local image = rm.image.decode(file)
  local cell = from_gutters(image)
  local count = count_cells(image, cell)
  return (count > 2 or count == 2 and cell.width == cell.height) and cell or nil
end)

return grids
