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

local function include(box, to_world, image)
  for _, u in ipairs { image.left, image.left + image.width } do
    for _, v in ipairs { image.top, image.top + image.height } do
      local x, y = matrix.apply(to_world, u, v)
      box.left, box.right = math.min(box.left or x, x), math.max(box.right or x, x)
      box.top, box.bottom = math.min(box.top or y, y), math.max(box.bottom or y, y)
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
  for _, part in ipairs(rig.skins[1].parts) do
    local slot, image = slots[part.slot], images[part.image]
    if slot.look == part.look and image.page and is_wanted(slot) then
      include(box, matrix.multiply(world[slot.bone], part.matrix), image)
    end
  end
  return box.top and box or nil
end

return rest
