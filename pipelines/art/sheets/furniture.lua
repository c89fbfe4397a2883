-- Rubs out what is on a sheet but is no frame: ruled lines, a banner, and lines of text above or
-- below the figures.
local lists = require "pipelines.base.lists"
local profile = require "pipelines.art.sheets.profile"
local rm = require "rigmill"

local furniture = {}

local FULL_SHARE = 0.97 -- of a line is solid, in a rule or a banner
local RULE_WIDTH, RULE_SHARE = 4, 0.008 -- at most so many pixels, or so much of a large sheet
local FRAME_WIDTH = 16 -- or so many, round cells that had a colour of their own
local CHANGE_SHARE = 0.05 -- of a rule's pixels change colour, where it meets filler
local SHAPE_SHARE = 0.9 -- of the line beside a rule is solid, if both are of one shape
local BANNER_SHARE = 0.2 -- of the sheet's height, at most
local BANNER_ASPECT = 6 -- a banner or a line of text is at least this much wider than high
local TEXT_SHARE = 0.5 -- a letter is at most this share of a figure, both ways
local LETTER_SHARE = 0.12 -- of a figure's pixels, at most
local LETTERS = 5 -- at least
local LETTER_GAP = 0.5 -- of the text's height: most gaps between letters are less
local INK_SHARE = 0.15 -- of a line of text is drawn, at least
local FILLER_JOINS = 0.3 -- of what the cuts cross is left, at most, once filler is gone
local EMPTY_SHARE = 0.15 -- of a sheet is clear, at least; else it is a picture

---A sheet that is ready to be cut.
---@class sheets.Page
---@field image rigmill.Image
---@field columns sheets.Profile
---@field rows sheets.Profile
---@field rules { columns: sheets.Band[], rows: sheets.Band[] }
---@field top integer the first line below a banner
---@field removed string[] what was rubbed out, in words

local function rub_out(page, what, bands, side)
  local image = page.image
  for _, band in ipairs(bands) do
    local length = band.to - band.from
    if side == "rows" then
      image:paste(rm.image.new(image.width, length), 0, band.from, "replace")
    else
      image:paste(rm.image.new(length, image.height), band.from, 0, "replace")
    end
  end
  if #bands > 0 then
    local measured = rm.sheet.measure(image)
    page.columns, page.rows = measured.columns, measured.rows
    if page.removed[#page.removed] ~= what then
      table.insert(page.removed, what)
    end
  end
end

---Whether a band is only the widest part of a shape, which goes on beside it.
local function is_in_a_shape(band, side, across)
  local beside = math.max(side.solid[band.from] or 0, side.solid[band.to + 1] or 0)
  return beside >= SHAPE_SHARE * across
end

local function rules_of(side, across, had_background)
  local widest = math.max(had_background and FRAME_WIDTH or RULE_WIDTH, RULE_SHARE * #side.solid)
  local plain = profile.stretches(side, function(index)
    return side.solid[index] >= FULL_SHARE * across and side.changes[index] <= CHANGE_SHARE * across
  end)
  return lists.filter(plain, function(band)
    return band.to - band.from <= widest
      and (had_background or not is_in_a_shape(band, side, across))
  end)
end

---A spear is a thin straight line too, and so is a row of belts. But rules run both ways, or have
---next to nothing beside them.
local function stand_clear(rules, side, across)
  for _, rule in ipairs(rules) do
    if math.max(side.solid[rule.from] or 0, side.solid[rule.to + 1] or 0) > across / 4 then
      return false
    end
  end
  return #rules > 0
end

local function rub_out_rules(page, had_background)
  local width, height = page.image.width, page.image.height
  local columns, rows =
    rules_of(page.columns, height, had_background), rules_of(page.rows, width, had_background)
  local is_lattice = math.min(#columns, #rows) > 0 and #columns + #rows > 2
  local is_one_way = stand_clear(columns, page.columns, height) and #columns > 1
  if is_lattice and (had_background or math.max(#columns, #rows) > 2) or is_one_way then
    page.rules = { columns = columns, rows = rows }
    rub_out(page, "ruled lines", columns, "columns")
    rub_out(page, "ruled lines", rows, "rows")
  end
end

local function rub_out_banners(page)
  local width, height = page.image.width, page.image.height
  local full = profile.stretches(page.rows, function(index)
    return page.rows.solid[index] >= FULL_SHARE * width
  end)
  local banners = lists.filter(full, function(band)
    local length = band.to - band.from
    local is_at_edge = band.from == 0 or band.to == height
    local inner = band.from == 0 and page.rows.joins[band.to + 1] or page.rows.joins[band.from + 1]
    local is_slim = length <= BANNER_SHARE * height and BANNER_ASPECT * length <= width
    return is_at_edge and is_slim and (inner or 0) < width / 2
  end)
  page.top = banners[1] and banners[1].from == 0 and banners[1].to or 0
  rub_out(page, "a banner", banners, "rows")
end

local function columns_of(image, band)
  return rm.sheet.measure(image:crop(0, band.from, image.width, band.to - band.from)).columns
end

---Letters are many, low and close together. Small frames stand a cell apart.
local function is_text(image, band, figure)
  local height = band.to - band.from
  if height > TEXT_SHARE * figure.height then
    return false
  end
  local letters, gaps = profile.islands(columns_of(image, band)), {}
  for index = 2, #letters do
    gaps[index - 1] = letters[index].from - letters[index - 1].to
  end
  local width = letters[#letters].to - letters[1].from
  local is_dense = band.area >= INK_SHARE * height * width
    and lists.median(gaps) < LETTER_GAP * height
  local is_small = width / #letters <= TEXT_SHARE * figure.pitch
    and band.area / #letters <= LETTER_SHARE * figure.area
  return is_dense and is_small and #letters >= LETTERS
end

local function rub_out_text(page)
  local bands = profile.islands(page.rows)
  if #bands < 2 then
    return
  end
  local tallest = bands[1]
  for _, band in ipairs(bands) do
    tallest = band.to - band.from > tallest.to - tallest.from and band or tallest
  end
  local figures = profile.figures(columns_of(page.image, tallest))
  local figure = { height = tallest.to - tallest.from, area = tallest.area / #figures }
  figure.pitch = math.min((figures[#figures].to - figures[1].from) / #figures, figure.height)
  local text = lists.filter(bands, function(band)
    return #figures > 1 and is_text(page.image, band, figure)
  end)
  rub_out(page, "lines of text", text, "rows")
end

local function joins_at(side, starts)
  local sum = 0
  for _, start in ipairs(starts) do
    sum = sum + side.joins[start + 1]
  end
  return sum
end

---Unused cells that are filled with one colour join up, and hide the gutters. Gives a copy of the
---page without them, if that is what keeps a grid from being clean.
---@param page sheets.Page
---@param grid sheets.Grid an exact one
---@return sheets.Page?
function furniture.without_filler(page, grid)
  local shape = { width = grid.width, height = grid.height, lefts = grid.lefts, tops = grid.tops }
  local before = joins_at(page.columns, grid.lefts) + joins_at(page.rows, grid.tops)
  local frames = before > 0 and rm.sheet.cut(page.image, shape).frames or {}
  local filler = lists.filter(frames, function(picture)
    return picture.is_flat
  end)
  if #filler == 0 or #filler == #frames then
    return nil
  end
  local image = page.image:crop(0, 0, page.image.width, page.image.height)
  local blank = rm.image.new(grid.width, grid.height)
  for _, picture in ipairs(filler) do
    image:paste(blank, grid.lefts[picture.column], grid.tops[picture.row], "replace")
  end
  local clean = rm.sheet.measure(image)
  local after = joins_at(clean.columns, grid.lefts) + joins_at(clean.rows, grid.tops)
  clean.image, clean.rules, clean.top, clean.removed = image, page.rules, page.top, page.removed
  return after < FILLER_JOINS * before and clean or nil
end

---In a step. It draws on the image.
---@param image rigmill.Image
---@param had_background boolean
---@return sheets.Page
function furniture.remove(image, had_background)
  local measured = rm.sheet.measure(image)
  local page = { image = image, columns = measured.columns, rows = measured.rows }
  page.rules, page.top, page.removed = { columns = {}, rows = {} }, 0, {}
  local drawn = profile.drawn(page.rows, 0, image.height)
  if drawn and drawn.area <= (1 - EMPTY_SHARE) * image.width * image.height then
    rub_out_rules(page, had_background)
    rub_out_banners(page)
    rub_out_text(page)
  end
  return page
end

return furniture
