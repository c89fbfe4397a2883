-- Lists the ways in which one side of a sheet may be divided into even cells. It judges none.
local lists = require "pipelines.base.lists"
local profile = require "pipelines.art.sheets.profile"

local divisions = {}

local SMALLEST_CELL = 8
local USUAL_GAP, WIDEST_GAP = 4, 16

---@alias sheets.Fit
---| "exact" the cells fill the side
---| "spaced" they fill it with gaps or a margin
---| "ruled" they lie between ruled lines
---| "padded" blank space follows them
---| "rounded" the side is no multiple of their count, so each starts at the nearest pixel
---| "shifted" they start anywhere

---@class sheets.Division
---@field fit sheets.Fit
---@field size integer of a cell
---@field starts integer[]

---@param fit sheets.Fit
---@param size integer
---@param count integer
---@param origin? integer
---@param pitch? number
---@return sheets.Division
function divisions.even(fit, size, count, origin, pitch)
  local starts = {}
  for index = 1, count do
    starts[index] = (origin or 0) + math.floor((index - 1) * (pitch or size) + 0.5)
  end
  return { fit = fit, size = size, starts = starts }
end

local even = divisions.even

---Whether nothing is drawn outside the cells.
---@param side sheets.Profile
---@param division sheets.Division
---@return boolean
function divisions.covers(side, division)
  local from = 0
  for _, start in ipairs(division.starts) do
    if profile.drawn(side, from, start) then
      return false
    end
    from = start + division.size
  end
  return not profile.drawn(side, from, #side.solid)
end

---Packers put the gap between cells, or after each, or round them all.
local function add_spaced(list, side, count)
  for gap = 1, WIDEST_GAP do
    local fit = gap <= USUAL_GAP and "spaced" or "shifted" -- some wide gap fits almost any size
    for _, around in ipairs { { 0, 0 }, { gap, gap }, { gap, 0 } } do
      local size = (#side.solid - around[1] - around[2] - (count - 1) * gap) / count
      if size % 1 == 0 and size >= math.max(SMALLEST_CELL, 4 * gap) then
        table.insert(list, even(fit, size, count, around[1], size + gap))
      end
    end
    local size = (#side.solid - 2 * gap) / count
    if size % 1 == 0 and size >= math.max(SMALLEST_CELL, 4 * gap) then
      table.insert(list, even(fit, size, count, gap))
    end
  end
end

---Cells at the pitch of the figures, placed so that the cuts cross as little as they can.
local function add_shifted(list, side, drawn)
  local figures, steps = profile.figures(side), {}
  for index = 2, #figures do
    local before, after = figures[index - 1], figures[index]
    steps[index - 1] = (after.from + after.to - before.from - before.to) / 2
  end
  local middle = math.floor(lists.median(steps) + 0.5)
  for size = math.max(middle - 1, SMALLEST_CELL), middle + 1 do
    local best, least = {}, math.huge
    for origin = drawn.from - size + 1, drawn.from do
      local crossed = 0
      for cut = origin + size, drawn.to - 1, size do
        crossed = crossed + side.joins[cut + 1]
      end
      if crossed < least then
        best, least = {}, crossed
      end
      if crossed == least then
        table.insert(best, origin)
      end
    end
    local origin = best[math.ceil(#best / 2)]
    table.insert(list, even("shifted", size, math.ceil((drawn.to - origin) / size), origin))
  end
end

---Between rules that are evenly spaced, give or take a pixel.
local function add_ruled(list, side, rules)
  local starts, sizes, from = {}, {}, 0
  for _, rule in ipairs(lists.append(lists.append({}, rules), { { from = #side.solid } })) do
    if rule.from - from >= SMALLEST_CELL then
      table.insert(starts, from)
      table.insert(sizes, rule.from - from)
    end
    from = rule.to
  end
  if #rules > 0 and #sizes > 0 and math.max(unpack(sizes)) <= lists.median(sizes) + 2 then
    table.insert(list, { fit = "ruled", size = math.max(unpack(sizes)), starts = starts })
  end
end

---The plainest come first.
---@param side sheets.Profile
---@param rules sheets.Band[]
---@param origin integer where the cells start, if they have no margin
---@param wishes sheets.Wishes
---@return sheets.Division[]
function divisions.of(side, rules, origin, wishes)
  local length, list = #side.solid, {}
  local drawn = profile.drawn(side, 0, length)
  add_ruled(list, side, rules)
  table.insert(list, even("exact", length, 1))
  if not drawn then
    return list
  end
  for count = 2, length / SMALLEST_CELL do
    if length % count == 0 then
      table.insert(list, even("exact", length / count, count))
    else
      add_spaced(list, side, count)
      table.insert(list, even("rounded", math.ceil(length / count), count, 0, length / count))
    end
  end
  for _, count in ipairs { length / (wishes.size or length), unpack(wishes.counts) } do
    if count % 1 == 0 and length % count == 0 and count > math.max(length / SMALLEST_CELL, 1) then
      table.insert(list, even("exact", length / count, count))
    end
  end
  for _, start in ipairs(origin > 0 and { 0, origin } or { 0 }) do
    for size = SMALLEST_CELL, drawn.to - start - 1 do
      local count = math.ceil((drawn.to - start) / size)
      if start + count * size <= length and (start > 0 or length % size > 0) then
        table.insert(list, even("padded", size, count, start))
      end
    end
  end
  add_shifted(list, side, drawn)
  return lists.filter(list, function(division)
    return divisions.covers(side, division)
  end)
end

return divisions
