-- The rest pose of a rig that has its images.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"

local rest = {}

---@alias pack.Box { left: number, top: number, right: number, bottom: number }

---@param world table<string, number[]> by name, the matrices of the bones above it
---@param bone pack.Bone
---@return number[] matrix
function rest.place(world, bone)
  return matrix.multiply(world[bone.parent] or matrix.IDENTITY, matrix.of(bone))
end

---@param bones pack.Bone[]
---@return table<string, number[]> matrices by name
function rest.world(bones)
  local world = {}
  for _, bone in ipairs(bones) do
    world[bone.name] = rest.place(world, bone)
  end
  return world
end

---Where a vertex of a mesh is at rest.
---@param world table<string, number[]>
---@param vertex pack.Vertex
---@param carrier string the bone of its part
---@return number x, number y
function rest.vertex(world, vertex, carrier)
  local sum_x, sum_y = 0, 0
  for _, weight in ipairs(vertex.weights) do
    local x, y = matrix.apply(world[weight.bone or carrier], weight.x or 0, weight.y or 0)
    sum_x, sum_y = sum_x + x * (weight.weight or 1), sum_y + y * (weight.weight or 1)
  end
  return sum_x, sum_y
end

---Grows a box, which may begin as an empty table.
function rest.include_point(box, x, y)
  box.left, box.right = math.min(box.left or x, x), math.max(box.right or x, x)
  box.top, box.bottom = math.min(box.top or y, y), math.max(box.bottom or y, y)
end

local function include_image(box, to_world, image)
  for _, u in ipairs { image.left, image.left + image.width } do
    for _, v in ipairs { image.top, image.top + image.height } do
      rest.include_point(box, matrix.apply(to_world, u, v))
    end
  end
end

---Around what some slots show in the first skin.
---@param rig pack.Rig
---@param world table<string, number[]>
---@param is_wanted fun(slot: pack.Slot): boolean
---@return pack.Box? box none if they show nothing
function rest.box(rig, world, is_wanted)
  local box, slots, images = {}, lists.by_name(rig.slots), lists.by_name(rig.images or {})
  local meshes = lists.by_name(rig.meshes or {})
  for _, part in ipairs(rig.skins[1].parts) do
    local slot, image = slots[part.slot], images[part.image]
    local shows = slot.look == part.look and image.page and not part.clips_until and is_wanted(slot)
    if shows and part.mesh then
      for _, vertex in ipairs(meshes[part.mesh].vertices) do
        rest.include_point(box, rest.vertex(world, vertex, part.bone or slot.bone))
      end
    elseif shows then
      include_image(box, matrix.multiply(world[part.bone or slot.bone], part.matrix), image)
    end
  end
  return box.top and box or nil
end

return rest
