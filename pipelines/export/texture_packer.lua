-- TexturePacker's JSON, which Phaser, PixiJS and Aseprite each build on.
local frames = require "pipelines.export.frames"

local texture_packer = {}

---Without `trimmed`, Phaser ignores the trim. PixiJS reads `anchor` and not `pivot`.
---@param book export.Frames
---@param frame export.Frame
---@return table
function texture_packer.frame(book, frame)
  return {
    frame = { x = frame.x, y = frame.y, w = frame.width, h = frame.height },
    rotated = false,
    trimmed = true,
    spriteSourceSize = { x = frame.left, y = frame.top, w = frame.width, h = frame.height },
    sourceSize = { w = book.width, h = book.height },
    anchor = { x = book.origin[1] / book.width, y = book.origin[2] / book.height },
  }
end

---@param book export.Frames
---@param page export.Page
---@return table
function texture_packer.meta(book, page)
  local meta = { app = "rigmill", image = page.file, format = "RGBA8888", maps = page.map_files }
  meta.size = { w = page.width, h = page.height }
  meta.scale = ("%g"):format(book.character.resolution or 1)
  return meta
end

---@param seconds number
---@return number
function texture_packer.milliseconds(seconds)
  return frames.tidy(seconds * 1000)
end

return texture_packer
