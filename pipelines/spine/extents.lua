-- How large a skeleton is, and how far from each bone its parts lie. Together they say how closely
-- solved keys must be fitted.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rest = require "pipelines.pack.rest"

local extents = {}

---A region's corners, as vertices. Its matrix is still that of the unit square.
local function corners_of(part)
  local corners = {}
  for index = 0, 3 do
    local x, y = matrix.apply(part.matrix, index % 2, math.floor(index / 2))
    table.insert(corners, { weights = { { x = x, y = y } } })
  end
  return corners
end

---@param visit fun(vertex: pack.Vertex, carrier: string, is_shown: boolean)
local function each_vertex(rig, skin, visit)
  local slots, meshes = lists.by_name(rig.slots), lists.by_name(rig.meshes)
  for _, part in ipairs(skin.parts) do
    local slot = slots[part.slot]
    for _, vertex in ipairs(part.mesh and meshes[part.mesh].vertices or corners_of(part)) do
      visit(vertex, part.bone or slot.bone, slot.look == part.look and not part.clips_until)
    end
  end
end

local function longer_side(box)
  return math.max(box.right - box.left, box.bottom - box.top)
end

---The longer side of the rest pose, in the skin in which that is longest. If it shows nothing, then
---of all that it could show.
---@param rig pack.Rig
---@param bones pack.Bone[] in place of its own
---@return number
function extents.size(rig, bones)
  local world, shown_side, whole_side = rest.world(bones), 0, 0
  for _, skin in ipairs(rig.skins) do
    local shown, whole = {}, {}
    each_vertex(rig, skin, function(vertex, carrier, is_shown)
      local x, y = rest.vertex(world, vertex, carrier)
      rest.include_point(is_shown and shown or whole, x, y)
    end)
    shown_side = math.max(shown_side, shown.top and longer_side(shown) or 0)
    whole_side = math.max(whole_side, whole.top and longer_side(whole) or 0)
  end
  return shown_side > 0 and shown_side or whole_side
end

---@param rig pack.Rig
---@return table<string, number> radii by bone: all that it carries is this near, in its own space
function extents.radii(rig)
  local radii = {}
  local function include(bone, x, y)
    radii[bone] = math.max(radii[bone] or 0, math.sqrt(x * x + y * y))
  end
  for _, bone in ipairs(rig.bones) do
    include(bone.name, bone.length or 0, 0)
  end
  for _, mark in ipairs(rig.marks) do
    include(
      mark.bone,
      math.abs(mark.x or 0) + (mark.width or 0),
      math.abs(mark.y or 0) + (mark.height or 0)
    )
  end
  for _, skin in ipairs(rig.skins) do
    each_vertex(rig, skin, function(vertex, carrier)
      for _, weight in ipairs(vertex.weights) do
        include(weight.bone or carrier, weight.x, weight.y)
      end
    end)
  end
  return radii
end

return extents
