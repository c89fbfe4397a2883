-- Gives the sheets that the page shows their pictures, at a size that keeps the report small.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local pictures = require "pipelines.report.pictures"
local rm = require "rigmill"

---Of all the pictures of one character.
local MOST_PIXELS = 600000

---@param sheets table[] each with a rigmill.File as its `file`
---@param attach fun(extension: string, content: any, source: any): string
---@return table[] with `size`, `picture`, and the path as `file`
return function(sheets, attach)
  local sizes = rm.get(lists.map(sheets, function(sheet)
    return rm.image.size(sheet.file)
  end))
  local pixels, previews, shown = 0, {}, {}
  for _, size in ipairs(sizes) do
    pixels = pixels + size.width * size.height
  end
  -- In whole steps, so that a new sheet seldom changes the pictures of the others.
  local scale = 1 / math.ceil(math.sqrt(pixels / MOST_PIXELS))
  for index, sheet in ipairs(sheets) do
    previews[index] = pictures.preview(sheet.file, scale)
  end
  for index, preview in ipairs(rm.get(previews)) do
    local sheet = copy(sheets[index])
    sheet.file, sheet.size = sheet.file.path, { sizes[index].width, sizes[index].height }
    sheet.picture = attach("png", preview, preview)
    shown[index] = sheet
  end
  return shown
end
