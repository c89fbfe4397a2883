-- The sheets of a character with their cells, as the report page draws them. Its shape is `Sheet`,
-- in ../report/page/types.d.ts.
local lists = require "pipelines.base.lists"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"

---The place in its file of a frame, from 1, and what the option `sheets` calls that file.
local function origin_of(frame)
  local key, number = frame.name:match "^(.*)%.[^./]*#(%d+)$"
  return key and number + 1 or 1, key or frame.name
end

local function box_of(reel, place)
  local grid, picture = reel.grid, reel.frames[place]
  if grid.boxes then
    local box = grid.boxes[place]
    return { box.left, box.top, box.width, box.height }
  end
  local column, row = picture.column, picture.row
  if reel.is_column then
    column, row = row, column
  end
  return { grid.lefts[column], grid.tops[row], grid.width, grid.height }
end

---Its cells are those that `ranges` counts.
---@param reel sheets.Reel
---@return table sheet, table<integer, integer> numbers by place
local function of_grid(reel)
  local grid, cells, numbers = reel.grid, {}, {}
  for place, picture in ipairs(reel.frames) do
    if picture.image then
      numbers[place] = #cells
      table.insert(cells, box_of(reel, place))
    end
  end
  local lines = { width = grid.width, height = grid.height, lefts = grid.lefts, tops = grid.tops }
  return { cells = cells, grid = not grid.boxes and lines or nil }, numbers
end

---An image that is a clip by itself may be a sheet that was not seen to be one.
local function of_picture(scan)
  local grid = { width = scan.width, height = scan.height, lefts = { 0 }, tops = { 0 } }
  return { cells = { { 0, 0, scan.width, scan.height } }, grid = grid }, { 0 }
end

local function is_one_picture(sheet)
  return #sheet.cells == 1
end

local function has_cells(sheet)
  return not is_one_picture(sheet)
end

---Lone pictures come last.
---@param clips sprites.Clip[]
---@param measured sprites.Measured[]
---@return table[]
return function(clips, measured)
  local sheets, by_path, numbers = {}, {}, {}
  for index, clip in ipairs(clips) do
    local first, path = clip.frames[1], clip.frames[1].file
    local reel = clip.container and clip.container.reel --[[@as sheets.Reel?]]
    if not by_path[path] and reel and reel.grid and readers.is_image(clip.container.file) then
      by_path[path], numbers[path] = of_grid(reel)
    elseif not reel and #clip.frames == 1 and first.source then
      by_path[path], numbers[path] = of_picture(measured[index].frames[1])
    end
    local sheet = by_path[path]
    if sheet and not sheet.file then
      sheet.file, sheet.key, sheet.clips = rm.file(path), select(2, origin_of(first)), {}
      table.insert(sheets, sheet)
    end
    if sheet then
      local cells = {}
      for _, place in ipairs(lists.map(clip.frames, origin_of)) do
        table.insert(cells, numbers[path][place])
      end
      table.insert(sheet.clips, { name = clip.name, key = clip.key, cells = cells })
    end
  end
  return lists.append(lists.filter(sheets, has_cells), lists.filter(sheets, is_one_picture))
end
