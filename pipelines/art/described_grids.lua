-- Where a data file gives the cells of a sheet but not its clips: makes of them what ../sheets/ makes
-- of a sheet that it has cut itself, so that the clips are found in the same way.
local lists = require "pipelines.base.lists"
local motion = require "pipelines.art.sheets.motion"

---Rectangles come row by row. A new row starts with one that lies mostly below the last.
local function number_cells(frames, regions)
  local row, column, widest, bottom = 0, 0, 0, -math.huge
  for place, region in ipairs(regions) do
    local _, top, _, height = unpack(region.stored)
    if top + height / 2 >= bottom then
      row, column, bottom = row + 1, 0, top + height
    end
    column = column + 1
    widest, frames[place].row, frames[place].column = math.max(widest, column), row, column
  end
  return widest, row
end

---In a step.
---@param reel sheets.Reel|art.Reel changed in place
---@param regions art.Region[] of its frames
return function(reel, regions)
  reel.columns, reel.row_count = number_cells(reel.frames, regions)
  reel.is_column = reel.columns == 1 and reel.row_count > 1
  local last_drawn = {}
  for place, picture in ipairs(reel.frames) do
    if reel.is_column then
      picture.row, picture.column = 1, place
    end
    last_drawn[picture.row] = picture.image and picture.column or last_drawn[picture.row]
  end
  reel.width, reel.height = reel.frames[1].width, reel.frames[1].height
  reel.decisions, reel.changes, reel.is_unnamed = {}, {}, true
  reel.cells = lists.filter(reel.frames, function(picture)
    return picture.column <= (last_drawn[picture.row] or 0)
  end)
  motion.measure(reel --[[@as sheets.Reel]], reel.cells)
end
