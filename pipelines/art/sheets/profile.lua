-- One side of a sheet, as rm.sheet.measure sums it up. Lines count from 0, and a range of them
-- includes `from` but not `to`.
local profile = {}

---@class sheets.Profile
---@field solid integer[] by line, from 1
---@field joins integer[]
---@field changes integer[]

---@class sheets.Band
---@field from integer
---@field to integer
---@field area integer its solid pixels

---What is drawn in a range of lines.
---@param side sheets.Profile
---@param from integer
---@param to integer
---@return sheets.Band? band none if nothing is
function profile.drawn(side, from, to)
  local first, last, area = nil, 0, 0
  for line = math.max(from, 0), math.min(to, #side.solid) - 1 do
    local solid = side.solid[line + 1]
    if solid > 0 then
      first, last, area = first or line, line, area + solid
    end
  end
  return first and { from = first, to = last + 1, area = area }
end

---The stretches of lines that pass a test.
---@param side sheets.Profile
---@param passes fun(index: integer): boolean given a line's place in the profile's lists
---@return sheets.Band[]
function profile.stretches(side, passes)
  local bands, open = {}, nil
  for index, solid in ipairs(side.solid) do
    if not passes(index) then
      open = nil
    elseif open then
      open.to, open.area = index, open.area + solid
    else
      open = { from = index - 1, to = index, area = solid }
      table.insert(bands, open)
    end
  end
  return bands
end

---The stretches between gutters.
---@param side sheets.Profile
---@return sheets.Band[]
function profile.islands(side)
  return profile.stretches(side, function(index)
    return side.solid[index] > 0
  end)
end

---How often, on average, a line across this side's lines passes into something drawn.
---@param side sheets.Profile
---@param other sheets.Profile the other side
---@return number
function profile.pieces(side, other)
  local entries, lines = 0, 0
  for index, solid in ipairs(side.solid) do
    entries = entries + solid - side.joins[index]
  end
  for _, solid in ipairs(other.solid) do
    lines = lines + math.min(solid, 1)
  end
  return entries / math.max(lines, 1)
end

---An island with less than this share of the largest is a spark, a bullet or a dropped hat.
local FIGURE_SHARE = 0.3

---The islands that are figures, each widened to take in the scraps that are nearest to it.
---@param side sheets.Profile
---@return sheets.Band[]
function profile.figures(side)
  local islands, largest, figures = profile.islands(side), 0, {}
  for _, island in ipairs(islands) do
    largest = math.max(largest, island.area)
  end
  local scraps = {}
  for _, island in ipairs(islands) do
    table.insert(island.area >= FIGURE_SHARE * largest and figures or scraps, island)
  end
  local place = 1
  for _, scrap in ipairs(scraps) do
    while
      figures[place + 1] and figures[place + 1].from - scrap.to < scrap.from - figures[place].to
    do
      place = place + 1
    end
    local figure = figures[place]
    figure.from, figure.to = math.min(figure.from, scrap.from), math.max(figure.to, scrap.to)
    figure.area = figure.area + scrap.area
  end
  return figures
end

return profile
