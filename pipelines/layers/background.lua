-- Leaves the paper out of a layered file's parts: an opaque lowest layer that fills the canvas.
local document = require "pipelines.layers.document"
local rm = require "rigmill"

local OPAQUE = 255
local CHANNELS = 4

local function covers(layer, read)
  local image = layer.image
  if not image or layer.mask or image.width < read.width or image.height < read.height then
    return false
  end
  local on_canvas = image:crop(-layer.left, -layer.top, read.width, read.height)
  local pixels = on_canvas:pixels()
  for at = CHANNELS - 1, read.width * read.height * CHANNELS - 1, CHANNELS do
    if pixels[at] < OPAQUE then
      return false
    end
  end
  return true
end

local function shows_any(stacks, first)
  for index = first, #stacks do
    for _, layer in ipairs(document.all(stacks[index], true)) do
      if layer.image then
        return true
      end
    end
  end
  return false
end

---@param stacks layers.Layer[][] back to front, each a layer and those clipped to it; changed in place
---@param read layers.Document
---@param file rigmill.File
---@param options layers.Options
return function(stacks, read, file, options)
  local lowest = shows_any(stacks, 2) and stacks[1][1]
  for _, name in ipairs(options.show_layers or {}) do
    lowest = lowest and document.key_of(name) ~= document.key_of(lowest.name) and lowest
  end
  if lowest and covers(lowest, read) then
    table.remove(stacks, 1)
    local MESSAGE = 'layer "%s" fills the canvas, so it is left out as a background; to keep it, '
      .. "name it in show_layers"
    local message = MESSAGE:format(lowest.name)
    rm.finding { severity = "note", code = "ignored", file = file, message = message }
  end
end
