-- Marker layers: a dot named "pivot" says where its group or another layer turns, and dots named
-- "joint" where it bends.
local document = require "pipelines.layers.document"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local markers = {}

local key_of = document.key_of

local SPECK = 0.1 -- of the largest dot
local KINDS = { pivot = "pivot", origin = "pivot", joint = "joint", joints = "joint" }

---@return string? kind of marker, if the layer is one
---@return string? target the name of the layer that it is for; "" if it is for its group
local function read_name(layer)
  local name = key_of(layer.name)
  local word, target = name:match "^[$#@](%a+)%f[%W][%s:_-]*(.*)"
  if KINDS[name] == "pivot" then -- a layer that is named just "joint" may well be art
    word = name
  end
  return KINDS[word or name:match "^%[(%a+)%]$"], target or ""
end

---@param piece atlas.Piece which is not blank
---@return number[]
function markers.centre(piece)
  return { piece.left + piece.image.width / 2, piece.top + piece.image.height / 2 }
end

local function add_joints(owner, marker)
  owner.joints = owner.joints or {}
  for _, dot in ipairs(rm.layers.islands(marker.image, { speck = SPECK })) do
    local centre = markers.centre(dot)
    table.insert(owner.joints, { marker.left + centre[1], marker.top + centre[2] })
  end
end

---Joints as a limb has them: from the pivot, each is the nearest that is left.
---@param pivot number[]
---@param joints number[][]
---@return number[][]
function markers.in_order(pivot, joints)
  local left, ordered, last = lists.append({}, joints), {}, pivot
  local function distance(point)
    return (point[1] - last[1]) ^ 2 + (point[2] - last[2]) ^ 2
  end
  while #left > 0 do
    local nearest = 1
    for index, joint in ipairs(left) do
      if distance(joint) < distance(left[nearest]) then
        nearest = index
      end
    end
    last = table.remove(left, nearest)
    table.insert(ordered, last)
  end
  return ordered
end

---Takes the markers out of a group, at every depth, and leaves a `pivot` or `joints` where each
---belongs.
---@param group { layers: layers.Layer[] }
---@param file rigmill.File
function markers.lift(group, file)
  local kept, by_name, found = {}, {}, {}
  for _, layer in ipairs(group.layers) do
    if read_name(layer) and not layer.layers then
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
    local kind, target = read_name(marker)
    local owner = by_name[target]
    if owner and kind == "joint" then
      add_joints(owner, marker)
    elseif owner then
      owner.pivot = markers.centre(marker)
    else
      local message = ('marker "%s" names no layer beside it; rename one'):format(marker.name)
      rm.finding { code = "layer", file = file, message = message }
    end
  end
end

return markers
