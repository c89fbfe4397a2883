-- Measures how the frames of a sheet follow each other, for `rows.lua` to divide them by.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local motion = {}

local MAY_BE_DIRECTIONS = { [2] = true, [4] = true } -- by the count of rows
local MIRRORS_TRIED = 3 -- frames of a row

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

---A mirrored row may run the other way, so each frame is paired with the one that suits it best.
local function row_difference(drawn, others, mirror)
  local sum, count = 0, math.min(#drawn, MIRRORS_TRIED)
  for index = 1, count do
    local least = 1
    for _, place in ipairs { math.min(index, #others), math.max(#others + 1 - index, 1) } do
      local options = { centred = true, mirror = mirror }
      least = math.min(least, difference(drawn[index], others[place], options))
    end
    sum = sum + least
  end
  return sum / count
end

local function compare_rows(rows, drawn)
  for index, row in ipairs(rows) do
    row.mirror, row.unlike = {}, {}
    for other = 1, #rows do
      row.mirror[other] = row_difference(drawn[index], drawn[other], true)
      row.unlike[other] = row_difference(drawn[index], drawn[other], false)
    end
  end
end

---In a step.
---@param reel art.Reel
---@return sheets.Row[]
function motion.rows(reel)
  local rows, drawn, before = {}, {}, nil
  for place, picture in ipairs(reel.frames) do
    if #rows == 0 or rows[#rows].number ~= picture.row then
      table.insert(rows, { places = {}, number = picture.row, steps = {} })
      table.insert(drawn, {})
    end
    local row = rows[#rows]
    table.insert(row.places, place)
    row.last_column = picture.column
    if picture.image then
      local step = before and difference(before, picture)
      if #drawn[#rows] > 0 then
        table.insert(row.steps, step)
      else
        row.entry = step
      end
      table.insert(drawn[#rows], picture)
      before = picture
    end
  end
  for index, pictures in ipairs(drawn) do
    rows[index].closure = #pictures > 0 and difference(pictures[#pictures], pictures[1]) or 0
  end
  if MAY_BE_DIRECTIONS[#rows] and #lists.filter(drawn, next) == #rows then
    compare_rows(rows, drawn)
  end
  return rows
end

return motion
