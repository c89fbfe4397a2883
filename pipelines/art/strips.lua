-- Some games pack each strip whole, as one region of an atlas, and cut it in their code. Such a
-- region is cut as a loose strip would be.
local cells = require "pipelines.art.sheets.cells"
local decisions = require "pipelines.art.decisions"
local furniture = require "pipelines.art.sheets.furniture"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local survey = require "pipelines.art.sheets.survey"

---@param picture art.Picture
---@param file rigmill.File
---@return art.Picture[] frames
return function(picture, file)
  local canvas = rm.image.new(picture.width, picture.height)
  canvas:paste(picture.image, picture.left, picture.top, "replace")
  local page = furniture.remove(canvas, false)
  local decision = cells.decide(file, survey.readings(page), {})
  local grid = decision.chosen.value
  if grid.is_whole or grid.boxes or #grid.tops > 1 then
    return { picture }
  end
  decision.subject = picture.label
  for _, candidate in ipairs { decision.chosen, decision.runner_up } do
    candidate.option = nil -- no option reaches into an atlas
  end
  decisions.record(decision)
  local shape = { width = grid.width, height = grid.height, lefts = grid.lefts, tops = grid.tops }
  local stem = picture.label:gsub("%.%a+$", "")
  return lists.map(rm.sheet.cut(page.image, shape).frames, function(cell)
    local frame = { image = cell.image, left = cell.left, top = cell.top }
    frame.width, frame.height = grid.width, grid.height
    frame.label = ("%s_%d"):format(stem, cell.column - 1)
    return frame
  end)
end
