-- From points and bounding boxes to marks. A box that bends gets a bone of its own, which the
-- solver keeps around it.
local Skeleton = require "pipelines.spine.skeleton"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"

local marks = {}

---The rectangle around a polygon that has no weights.
local function box_of(shape)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, vertex in ipairs(shape.vertices) do
    local x, y = vertex.weights[1].x, vertex.weights[1].y
    left, right = math.min(left, x), math.max(right, x)
    top, bottom = math.min(top, y), math.max(bottom, y)
  end
  local width, height = matrix.round(right - left), matrix.round(bottom - top)
  return { shape = "box", x = left, y = top, width = width, height = height }
end

local function bending_box(attachment, skeleton)
  local name, parent =
    skeleton:unused_name("bones", attachment.look .. " box"), attachment.slot.bone
  table.insert(skeleton.rig.bones, { name = name, parent = parent })
  for _, skin in pairs(skeleton.skins) do
    skin.bones[name] = skin.bones[parent]
  end
  table.insert(skeleton.constraints, {
    id = "bounds " .. name,
    kind = "bounds",
    bones = { name },
    target = parent,
    settings = { mix = 1, shape = 1 },
    shapes = { attachment.shape },
  })
  return { shape = "box", bone = name, width = 1, height = 1 }
end

local function mark_of(attachment, skeleton)
  local shape = attachment.shape
  if attachment.kind == "point" then
    return Skeleton.place_of(attachment.node)
  elseif attachment.kind == "boundingbox" and shape then
    local bends = shape.is_weighted or #shape.morphs > 0
    return bends and bending_box(attachment, skeleton) or box_of(shape)
  end
end

---Marks belong to no skin, so of several with one slot and look the first stands.
---@param skeleton spine.Skeleton whose clips have been read
function marks.add(skeleton)
  local marked = {}
  for _, attachment in ipairs(skeleton.attachments) do
    local slot, look = attachment.slot, attachment.look
    local key = slot.name .. "\0" .. look
    local mark = not marked[key] and mark_of(attachment, skeleton)
    if mark then
      mark.name, mark.bone, mark.slot, mark.look = look, mark.bone or slot.bone, slot.name, look
      table.insert(skeleton.rig.marks, mark)
      marked[key] = true
    end
  end
end

---The solver has scaled each such bone to its box. Now the box takes that size, and the bone's
---keys, which multiply its scale, still hold.
---@param skeleton spine.Skeleton
function marks.size_boxes(skeleton)
  local bones, bounding = lists.by_name(skeleton.rig.bones), {}
  for _, constraint in ipairs(skeleton.constraints) do
    if constraint.kind == "bounds" then
      bounding[constraint.bones[1]] = bones[constraint.bones[1]]
    end
  end
  for _, mark in ipairs(skeleton.rig.marks) do
    local bone = bounding[mark.bone]
    if bone then
      mark.width, mark.height, bone.scale_x, bone.scale_y = bone.scale_x, bone.scale_y, 1, 1
    end
  end
end

return marks
