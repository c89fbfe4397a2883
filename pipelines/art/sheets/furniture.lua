-- Rubs out what is on a sheet but is no frame: ruled lines, a banner, and lines of text above or
-- below the figures.
local lists = require "pipelines.base.lists"
local profile = require "pipelines.art.sheets.profile"
local rm = require "rigmill"

local furniture = {}

local FULL_SHARE = 0.97 -- of a line is solid, in a rule or a banner
local RULE_WIDTH, RULE_SHARE = 4, 0.008 -- at most so many pixels, or so much of a large sheet
local CHANGE_SHARE = 0.05 -- of a rule's pixels change colour, where it meets filler
local BANNER_SHARE = 0.2 -- of the sheet's height, at most
local BANNER_ASPECT = 6 -- a banner or a line of text is at least this much wider than high
local TEXT_HEIGHT = 0.5 -- of a row of figures, at most
local LETTERS = 5 -- at least
local LETTER_GAP = 0.5 -- of the text's height: most gaps between letters are less
local INK_SHARE = 0.15 -- of a line of text is drawn, at least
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

local function rules_of(side, across)
  local widest = math.max(RULE_WIDTH, RULE_SHARE * #side.solid)
  local plain = profile.stretches(side, function(index)
    return side.solid[index] >= FULL_SHARE * across and side.changes[index] <= CHANGE_SHARE * across
  end)
  return lists.filter(plain, function(band)
    return band.to - band.from <= widest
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
  local columns, rows = rules_of(page.columns, height), rules_of(page.rows, width)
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

---Letters are many, low and close together. Small frames stand a cell apart.
local function is_text(image, band, tallest)
  local height = band.to - band.from
  if height > TEXT_HEIGHT * tallest then
    return false
  end
  local letters =
    profile.islands(rm.sheet.measure(image:crop(0, band.from, image.width, height)).columns)
  local gaps, widths = {}, { letters[1].to - letters[1].from }
  for index = 2, #letters do
    gaps[index - 1] = letters[index].from - letters[index - 1].to
    widths[index] = letters[index].to - letters[index].from
  end
  local pitch = lists.median(gaps) + lists.median(widths)
  local ink = band.area / height / (letters[#letters].to - letters[1].from)
  local is_dense = ink >= INK_SHARE and #letters >= LETTERS
  return is_dense and lists.median(gaps) < LETTER_GAP * height and pitch < tallest / 2
end

local function rub_out_text(page)
  local bands, tallest = profile.islands(page.rows), 0
  for _, band in ipairs(bands) do
    tallest = math.max(tallest, band.to - band.from)
  end
  local text = lists.filter(bands, function(band)
    return is_text(page.image, band, tallest)
  end)
  rub_out(page, "lines of text", text, "rows")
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
