-- Marker layers: a dot named "pivot" says where its group or another layer turns.
local document = require "pipelines.layers.document"
local rm = require "rigmill"

local markers = {}

local key_of = document.key_of

---For a marker layer, the name of the layer that it is for; "" if it is for its group.
local function marker_target(layer)
  local name = key_of(layer.name):gsub("origin", "pivot", 1)
  if name == "pivot" or name == "[pivot]" then
    return ""
  end
  return name:find "^[$#@]pivot%f[%W]" and key_of(layer.name):match "^.%a+[%s:_-]*(.*)" or nil
end

---@param piece atlas.Piece which is not blank
---@return number[]
function markers.centre(piece)
  return { piece.left + piece.image.width / 2, piece.top + piece.image.height / 2 }
end

---Takes the markers out of a group, at every depth, and leaves a `pivot` where each belongs.
---@param group { layers: layers.Layer[] }
---@param file rigmill.File
function markers.lift(group, file)
  local kept, by_name, found = {}, {}, {}
  for _, layer in ipairs(group.layers) do
    if marker_target(layer) and not layer.layers then
      found[#found + 1] = layer.image and layer or nil
    else
      kept[#kept + 1], by_name[key_of(layer.name)] = layer, layer
      if layer.layers then
        markers.lift(layer, file)
      end
    end
  end
  group.layers, by_name[""] = kept, group
  for _, marker in ipairs(found) do
    local owner = by_name[marker_target(marker)]
    if owner then
      owner.pivot = markers.centre(marker)
    else
      local message = ('marker "%s" names no layer beside it; rename one'):format(marker.name)
      rm.finding { code = "layer", file = file, message = message }
    end
  end
end

return markers
