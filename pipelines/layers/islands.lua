-- Loose parts on one image, as a document with a layer for each.
local rm = require "rigmill"

---Rows from the top, and each from the left. A row holds what starts above its first's middle.
local function in_reading_order(pieces)
  local row, row_middle = 0, -1
  for index, piece in ipairs(pieces) do -- they come from the top down
    if piece.top > row_middle then
      row, row_middle = row + 1, piece.top + piece.image.height / 2
    end
    pieces[index] = { piece = piece, row = row, index = index }
  end
  table.sort(pieces, function(first, second)
    if first.row ~= second.row then
      return first.row < second.row
    elseif first.piece.left ~= second.piece.left then
      return first.piece.left < second.piece.left
    end
    return first.index < second.index
  end)
  return pieces
end

---In a step.
---@param file rigmill.File
---@param names? string[] in reading order; by default part_1 and so on
---@return layers.Document
return function(file, names)
  local image, layers = rm.image.decode(file), {}
  for index, item in ipairs(in_reading_order(rm.layers.islands(image))) do
    local layer = item.piece
    layer.name = names and names[index] or "part_" .. index
    layer.visible, layer.opacity, layer.blend = true, 255, "normal"
    layers[index] = layer
  end
  if names and #names ~= #layers then
    local MESSAGE = "it has %d separate shapes, but %d names are given; `rigmill extract --set "
      .. "parts=true` shows them in order"
    rm.fail { code = "option", file = file, message = MESSAGE:format(#layers, #names) }
  end
  return { width = image.width, height = image.height, layers = layers }
end
