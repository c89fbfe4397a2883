-- What a file's name says of its grid: "Run (84x38)", "walk_4x2" or GameMaker's "run_strip8".
local hints = {}

local SIZE = "()(%d+)%s*[xX]%s*(%d+)%s*p?x?()"

---Numbers up to this may count columns and rows, and from `SMALLEST_CELL` on be pixels.
local MOST_COUNTED, SMALLEST_CELL = 12, 8

---@alias sheets.Hint { width?: integer, height?: integer, count?: integer }

---@param stem string
---@return string rest of the name
---@return sheets.Hint?
function hints.parse(stem)
  stem = stem:gsub("×", "x")
  local from, width, height, after = stem:match(".*%f[%d]" .. SIZE)
  if from and math.min(tonumber(width) or 0, tonumber(height) or 0) > 0 then
    local rest = stem:sub(1, from - 1):gsub("[(%[]%s*$", "") .. stem:sub(after):gsub("^[)%]]", "")
    return rest, { width = tonumber(width), height = tonumber(height) }
  end
  local rest, count = stem:match "^(.*)[_ -][sS]trip([1-9]%d*)$"
  return rest or stem, count and { count = tonumber(count) }
end

---The 3 of "run_strip_3". It counts cells only if no "run_strip_2" lies beside it.
---@param stem string
---@return number?
function hints.lone_count(stem)
  return tonumber(stem:match "[_ -][sS]trip[_ -](%d+)$")
end

---The size and counts of cells to try along one side, however they score.
---@alias sheets.Wishes { size?: integer, counts: integer[] }

---@param hint? sheets.Hint
---@param side "width"|"height"
---@return sheets.Wishes
function hints.wishes(hint, side)
  if not hint then
    return { counts = {} }
  elseif hint.count then
    return { counts = { hint.count } }
  end
  local may_count = math.max(hint.width, hint.height) <= MOST_COUNTED
  return { size = hint[side], counts = may_count and { hint.width, hint.height } or {} }
end

---How well a name describes a grid, from 0 to 1.
---@param hint? sheets.Hint
---@param grid sheets.Grid
---@return number
function hints.agreement(hint, grid)
  if not hint or not grid.lefts then
    return 0
  end
  local columns, rows = #grid.lefts, #grid.tops
  if hint.count then
    return columns * rows == hint.count and 1 or 0
  elseif hint.width == grid.width and hint.height == grid.height then
    return math.min(hint.width, hint.height) >= SMALLEST_CELL and 1 or 0.7
  elseif math.max(hint.width, hint.height) > MOST_COUNTED then
    return 0
  elseif hint.width == columns and hint.height == rows then
    return 0.9
  end
  return hint.width == rows and hint.height == columns and 0.7 or 0
end

return hints
