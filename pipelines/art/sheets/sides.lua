-- Scores the divisions of one side of a sheet. The right one keeps the figure whole, has one in
-- each cell, and finds it in the same place from cell to cell.
local decisions = require "pipelines.art.decisions"
local divisions = require "pipelines.art.sheets.divisions"
local lists = require "pipelines.base.lists"
local profile = require "pipelines.art.sheets.profile"

local sides = {}

local ramp = decisions.ramp

---How unusual each way to fit the cells is. It must keep the figure that much stiller to win.
---@type table<sheets.Fit, number>
local ODDNESS = { ruled = -1, exact = 0, spaced = 0.3, padded = 0.4, rounded = 0.3, shifted = 0.6 }

---A texture is often padded to a power of two.
local PADDED_TEXTURE = 0.2

local SCRAP_SHARE = 0.1 -- of the fullest cell: with less, a cell holds no figure
local HOPELESS_CUT = 0.5 -- of a figure's thickness: such cuts are not worth a closer look
local KEPT = 4
local MAY_HOLD = { [2] = true, [3] = true } -- figures that touch, in one cell

---@class sheets.Side: sheets.Division
---@field count integer of the cells that are drawn in
---@field signs art.Sign[]
---@field score number
---@field alike? number how much of its outline a cell shares with the next, from 0 to 1
---@field whole? number how little its cuts cross the figure, from 0 to 1
---@field is_single boolean no cell has a gutter between two figures
---@field is_clean boolean each cell has one figure, whole

---The thickness of the figures: the mean, over their pixels, of the joins in that pixel's line.
local function thickness_of(side)
  local sum, squares = 0, 0
  for _, joins in ipairs(side.joins) do
    sum, squares = sum + joins, squares + joins * joins
  end
  return math.max(squares / math.max(sum, 1), 1)
end

---How much of a figure's thickness the cuts cross: on average, and at worst.
local function crossings(side, division, drawn, thickness)
  local sum, worst, count = 0, 0, 0
  for _, start in ipairs(division.starts) do
    if start > drawn.from and start < drawn.to then
      local crossed = math.min(side.joins[start + 1] / thickness, 1)
      sum, worst, count = sum + crossed, math.max(worst, crossed), count + 1
    end
  end
  return sum / math.max(count, 1), worst
end

local function cells_of(side, division)
  local cells = {}
  for index, start in ipairs(division.starts) do
    local cell = profile.drawn(side, start, start + division.size)
    if cell then
      table.insert(cells, { from = cell.from, to = cell.to, area = cell.area, start = start })
      cells[#cells].index = index
    end
  end
  return cells
end

---The share of one cell's outline along this side that the other has in the same place.
---@param side sheets.Profile
---@param one { from: integer, to: integer, area: integer }
---@param other { area: integer, from: integer, to: integer }
---@param shift integer from a line of the one to the same line of the other
---@return number
local function overlap(side, one, other, shift)
  local sum, solid = 0, side.solid
  for line = math.max(one.from, other.from - shift), math.min(one.to, other.to - shift) - 1 do
    sum = sum + math.min(solid[line + 1] / one.area, solid[line + 1 + shift] / other.area)
  end
  return sum
end

---The middle one of the moves of a figure's two edges and no move at all: a figure that holds
---out a sword moves one edge, and a wrong pitch moves both.
local function move_between(one, other)
  local shift = other.start - one.start
  return lists.median { other.from - one.from - shift, other.to - one.to - shift, 0 }
end

---How alike neighbours are, and how far the figure creeps one way at each cell, in its widths.
local function stillness(side, cells)
  local sum, moves, spans = 0, {}, { cells[1].to - cells[1].from }
  for index = 2, #cells do
    local one, other = cells[index - 1], cells[index]
    sum = sum + overlap(side, one, other, other.start - one.start)
    moves[index - 1], spans[index] = move_between(one, other), other.to - other.from
  end
  local move, agreement = lists.median(moves), 0
  for _, other in ipairs(moves) do
    agreement = agreement + (other * move > 0 and 1 or 0) - (other * move < 0 and 1 or 0)
  end
  return sum / #moves, math.abs(move) * agreement / lists.median(spans)
end

---Of the cells from the first drawn to the last, the share that holds no figure.
local function hollow_share(cells)
  local fullest, figures = 0, 0
  for _, cell in ipairs(cells) do
    fullest = math.max(fullest, cell.area)
  end
  for _, cell in ipairs(cells) do
    figures = figures + (cell.area >= SCRAP_SHARE * fullest and 1 or 0)
  end
  return 1 - figures / (cells[#cells].index - cells[1].index + 1), figures
end

---The share of cells that hold more than one figure.
local function crowded_share(cells, figures)
  local crowded, place = 0, 1
  for _, cell in ipairs(cells) do
    local first = place
    while figures[place] and (figures[place].from + figures[place].to) / 2 < cell.to do
      place = place + 1
    end
    crowded = crowded + (place - first > 1 and 1 or 0)
  end
  return crowded / #cells
end

---Some pitch keeps any two figures still, so the fewer there are, the less a free one proves.
local function oddness_of(division, length, count)
  local is_texture = bit.band(length, length - 1) == 0
  local oddness = division.fit == "padded" and is_texture and PADDED_TEXTURE
    or ODDNESS[division.fit]
  return oddness > 0 and oddness * (1 + 1 / math.max(count - 1, 1) ^ 2) or oddness
end

---@return sheets.Side?
local function judge(side, division, facts)
  local mean_cut, worst_cut = crossings(side, division, facts.drawn, facts.thickness)
  local is_stated = division.fit == "exact" or division.fit == "ruled"
  if mean_cut > HOPELESS_CUT and not is_stated then
    return nil
  end
  local cells = cells_of(side, division)
  if #cells == 0 or #cells == 1 and not is_stated then
    return nil
  end
  local hollow, figures = hollow_share(cells)
  local blank = 1 - #cells / (cells[#cells].index - cells[1].index + 1)
  local crowded = crowded_share(cells, facts.figures)
  local signs = decisions
    .signs()
    :add(true, -oddness_of(division, #side.solid, #cells), "the cells lie between ruled lines")
    :add(#cells == 1 and #division.starts > 1, -0.5, "all but one cell are blank")
    :add(crowded, -0.6, "a cell holds two figures")
  local judged = { fit = division.fit, size = division.size, starts = division.starts }
  if #cells > 1 then
    local alike, creep = stillness(side, cells)
    local whole = 1 - ramp(mean_cut, 0, 0.7)
    judged.alike, judged.whole = alike, whole
    signs
      :add(whole * math.log(figures, 2), 0.3, "the figure comes again and again")
      :add(whole * ramp(alike, 0.2, 1), 1.6, "it stays in its place")
      :add(true, -0.6, "it is cut up")
      :add(ramp(creep, 0.05, 0.5), -0.6, "it creeps across the cells")
      :add(ramp(mean_cut, 0, 0.7), -1.2, "the cuts cross it")
      :add(ramp(worst_cut, 0, 0.5), -0.3, "a cut crosses it")
      :add(not is_stated and blank, -3, "its cells are odd, and some are blank")
      :add(ramp(hollow, 0.2, 0.6), -1.5, "many cells hold no figure")
  end
  judged.count, judged.signs, judged.score = #cells, signs, decisions.weigh(signs)
  judged.is_single = crowded == 0
  judged.is_clean = worst_cut == 0 and crowded == 0 and (is_stated or blank == 0)
  return judged
end

---Figures that touch leave no gutter to count them by, but a cell of two or three repeats within itself.
---@param side sheets.Side changed in place
---@param others sheets.Side[]
local function weigh_finer(side, others)
  local doubled = 0
  for _, finer in ipairs(side.alike and side.is_single and others or {}) do
    local parts = side.size / finer.size
    if finer.fit == "exact" and MAY_HOLD[parts] and finer.count == side.count * parts then
      local is_as_still = ramp(finer.alike - side.alike, -0.1, -0.03) * ramp(finer.alike, 0.8, 0.9)
      doubled = math.max(doubled, is_as_still * ramp(finer.whole, 0.3, 0.6))
    end
  end
  side.signs = decisions.signs(side.signs):add(doubled, -1.4, "each cell holds the figure again")
  side.score = decisions.weigh(side.signs)
end

local function facts_of(side)
  local drawn = profile.drawn(side, 0, #side.solid)
  return { drawn = drawn, thickness = thickness_of(side), figures = profile.figures(side) }
end

---Every exact or wished-for one, as a name or the other sheets may yet speak for it. Of the
---rest, only the best of those that find the same number of figures. The side is not blank.
---@param side sheets.Profile
---@param rules sheets.Band[]
---@param origin integer
---@param wishes sheets.Wishes
---@return sheets.Side[]
function sides.candidates(side, rules, origin, wishes)
  local facts, kept, others, place_of = facts_of(side), {}, {}, {}
  local counts = lists.set(wishes.counts)
  for _, division in ipairs(divisions.of(side, rules, origin, wishes)) do
    local judged = judge(side, division, facts)
    local is_wished = division.size == wishes.size or counts[#division.starts]
    if judged and (judged.fit == "exact" or is_wished) then
      table.insert(kept, judged)
    elseif judged then
      local place = place_of[judged.count] or #others + 1
      if not others[place] or judged.score > others[place].score then
        others[place], place_of[judged.count] = judged, place
      end
    end
  end
  for _, judged in ipairs(kept) do
    weigh_finer(judged, kept)
  end
  return lists.append(kept, decisions.best(others, KEPT))
end

return sides
