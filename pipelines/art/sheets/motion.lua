-- Measures how the frames of a sheet follow each other, for `rows.lua` to divide them by.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local motion = {}

local MAY_BE_DIRECTIONS = { [2] = true, [4] = true } -- by the count of rows
local MIRRORS_TRIED = 3 -- frames of a row
local DIRECTIONS = 4
local LEAST_STEP = 0.03 -- frames that differ less are as good as the same

---@class sheets.Row
---@field places integer[] of its frames in the reel
---@field number integer on the sheet, from 1
---@field last_column integer
---@field steps number[] how much each frame differs from the one before it
---@field entry? number and the first from the last of the row above
---@field closure number and the first from the last
---@field mirror? number[] in a sheet of two or four rows: by row, how much it differs from that one mirrored
---@field unlike? number[] and from that one as it is

local function piece_of(picture)
  return { image = picture.image, left = picture.left, top = picture.top }
end

local function difference(one, other, options)
  return rm.sheet.compare(piece_of(one), piece_of(other), options or {})
end

---A sword moves the middle of a figure's outline, so two are also compared as they lie in their cells.
local function least_difference(one, other, mirror, width)
  local lying = piece_of(other)
  lying.left = mirror and width - other.left - other.image.width or other.left
  return math.min(
    difference(one, other, { centred = true, mirror = mirror }),
    difference(one, lying, { mirror = mirror })
  )
end

---A mirrored row may run the other way, so each frame is paired with the one that suits it best.
local function row_difference(drawn, others, mirror, width)
  local sum, count = 0, math.min(#drawn, MIRRORS_TRIED)
  for index = 1, count do
    local least = 1
    for _, place in ipairs { math.min(index, #others), math.max(#others + 1 - index, 1) } do
      least = math.min(least, least_difference(drawn[index], others[place], mirror, width))
    end
    sum = sum + least
  end
  return sum / count
end

local function compare_rows(rows, drawn, width)
  for index, row in ipairs(rows) do
    row.mirror, row.unlike = {}, {}
    for other = 1, #rows do
      row.mirror[other] = row_difference(drawn[index], drawn[other], true, width)
      row.unlike[other] = row_difference(drawn[index], drawn[other], false, width)
    end
  end
end

---A line of cells that is measured as a row is.
---@alias sheets.Line { number: integer, places: integer[] }

---@param lines sheets.Line[] changed in place
---@param width? integer of a cell, if the lines may be directions
---@return sheets.Row[]
local function measured(frames, lines, width)
  local drawn, before = {}, nil
  for index, row in ipairs(lines) do
    ---@cast row sheets.Row
    local own = {}
    drawn[index], row.steps = own, {}
    for _, place in ipairs(row.places) do
      local picture = frames[place]
      row.last_column = picture.column
      if picture.image then
        local step = before and difference(before, picture)
        if #own > 0 then
          table.insert(row.steps, step)
        else
          row.entry = step
        end
        table.insert(own, picture)
        before = picture
      end
    end
    row.closure = #own > 0 and difference(own[#own], own[1]) or 0
  end
  if width and #lists.filter(drawn, next) == #lines then
    compare_rows(lines, drawn, width)
  end
  return lines
end

---@return sheets.Line[]
local function rows_of(frames)
  local rows = {}
  for place, picture in ipairs(frames) do
    if #rows == 0 or rows[#rows].number ~= picture.row then
      table.insert(rows, { places = {}, number = picture.row })
    end
    table.insert(rows[#rows].places, place)
  end
  return rows
end

---@return sheets.Line[]? columns none unless each runs from the top with no hole
local function columns_of(frames)
  local columns = {}
  for place, picture in ipairs(frames) do
    if picture.image then
      local column = columns[picture.column] or { places = {}, number = picture.column }
      table.insert(column.places, place)
      columns[picture.column] = column
      if
        #column.places ~= picture.row or picture.column > 1 and not columns[picture.column - 1]
      then
        return nil
      end
    end
  end
  return columns
end

---How much each frame differs from the next, in the order of reading.
local function steps_in_order(rows)
  local steps = {}
  for _, row in ipairs(rows) do
    lists.append(lists.append(steps, { row.entry }), row.steps)
  end
  return steps
end

---The frames in blocks of some lengths, and how much greater the steps between those are than any
---within one.
---@return { lines: sheets.Line[], score: number }
local function blocks_of(steps, lengths)
  local lines, place, within, between = {}, 0, LEAST_STEP, math.huge
  for number, length in ipairs(lengths) do
    lines[number] = { places = {}, number = number }
    for order = 1, length do
      if order > 1 then
        within = math.max(within, steps[place])
      elseif number > 1 then
        between = math.min(between, steps[place])
      end
      place = place + 1
      lines[number].places[order] = place
    end
  end
  return { lines = lines, score = between / within }
end

---A strip may hold two sides in turn, perhaps with a front view between them, or four directions.
---@return sheets.Line[]?
local function turns_of(steps)
  local count, ways = #steps + 1, {}
  local half, quarter = math.floor(count / 2), count / DIRECTIONS
  if half > 1 then
    table.insert(ways, blocks_of(steps, count % 2 == 0 and { half, half } or { half, 1, half }))
  end
  if quarter > 1 and quarter % 1 == 0 then
    table.insert(ways, blocks_of(steps, { quarter, quarter, quarter, quarter }))
  end
  local best = decisions.best(ways, 1)[1] --[[@as table?]]
  return best and best.score > 1 and best.lines or nil
end

---In a step: gives a reel its `rows`, and the other lines in which its clips may lie.
---@param reel sheets.Reel changed in place
---@param frames art.Picture[] its cells
function motion.measure(reel, frames)
  local rows = rows_of(frames)
  reel.rows = measured(frames, rows, MAY_BE_DIRECTIONS[#rows] and reel.width)
  local steps = steps_in_order(reel.rows)
  local has_holes = #steps + 1 < #frames
  local columns = #reel.rows > 1 and reel.columns > 1 and columns_of(frames)
  if columns and (#columns == DIRECTIONS or has_holes) then
    reel.down = measured(frames, columns, not has_holes and reel.width or nil)
  end
  local may_be_blocks = not has_holes and #reel.rows < DIRECTIONS
  local blocks = may_be_blocks and turns_of(steps)
  if blocks and #blocks > #reel.rows then
    reel.blocks = measured(frames, blocks, reel.width)
  end
end

return motion
