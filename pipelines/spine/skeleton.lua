-- From Spine's setup pose to a rig. Spine's y points up, so y, angles and shears change sign.
local matrix = require "pipelines.pack.matrix"
local schema = require "pipelines.pack.schema"

---@class spine.Skeleton
---@field rig pack.Rig
---@field indices { bones: table<string, integer>, slots: table<string, integer> } from 1, by name
---@field regions spine.Use[] what its parts need from the atlas
---@field private paths table<string, string> by the name of an image
---@field private marked table<string, true>
local Skeleton = {}
Skeleton.__index = Skeleton

---A part whose matrix waits for the size of its image.
---@class spine.Use
---@field path string the region's name in the atlas
---@field part pack.Part its matrix takes the unit square to the bone

local function place_of(node)
  return {
    x = node:number "x",
    y = -node:number "y",
    rotation = -node:number "rotation",
    scale_x = node:number("scaleX", 1),
    scale_y = node:number("scaleY", 1),
  }
end

---@param kind "bones"|"slots"
function Skeleton:add(kind, node, item)
  item.name = node:get("name", "string")
  if self.indices[kind][item.name] then
    node:damaged("name", "is used twice")
  end
  table.insert(self.rig[kind], item)
  self.indices[kind][item.name] = #self.rig[kind]
end

function Skeleton:bone_at(node, key)
  local name = node:get(key, "string")
  return node:known(key, name, self.indices.bones, "bone") and name
end

function Skeleton:add_bone(node)
  local bone = place_of(node)
  bone.parent = node.value.parent ~= nil and self:bone_at(node, "parent") or nil
  bone.length = node:number "length"
  bone.shear_x, bone.shear_y = -node:number "shearX", -node:number "shearY"
  self:add("bones", node, bone)
end

function Skeleton:add_slot(node)
  local slot = { bone = self:bone_at(node, "bone"), colour = node:colour "color" }
  slot.look = node:get("attachment", "string", false) or nil
  slot.blend = node:get("blend", "string", "normal")
  node:known("blend", slot.blend, schema.codes "BLEND", "blend")
  self:add("slots", node, slot)
end

---An image has its attachment's name, unless another region has taken that.
function Skeleton:image_name(name, path)
  local count = 1
  while (self.paths[name] or path) ~= path do
    name, count = count == 1 and path or ("%s %d"):format(path, count), count + 1
  end
  self.paths[name] = path
  return name
end

function Skeleton:add_region(skin, slot, look, node)
  local name = node:get("name", "string", look)
  local path = node:get("path", "string", name)
  local width, height = node:get("width", "number"), node:get("height", "number")
  local part = { slot = slot.name, look = look, colour = node:colour "color" }
  part.image = self:image_name(name, path)
  part.matrix =
    matrix.multiply(matrix.of(place_of(node)), { width, 0, 0, height, -width / 2, -height / 2 })
  table.insert(skin.parts, part)
  table.insert(self.regions, { path = path, part = part })
end

---The rectangle around a polygon.
local function box_of(vertices)
  local left, top = vertices:number(1), -vertices:number(2)
  local right, bottom = left, top
  for index = 3, #vertices.value, 2 do
    local x, y = vertices:number(index), -vertices:number(index + 1)
    left, right = math.min(left, x), math.max(right, x)
    top, bottom = math.min(top, y), math.max(bottom, y)
  end
  local width, height = matrix.round(right - left), matrix.round(bottom - top)
  return { shape = "box", x = left, y = top, width = width, height = height }
end

---Marks belong to no skin, so of several with one slot and look the first stands.
function Skeleton:add_mark(slot, look, mark)
  local key = slot.name .. "\0" .. look
  mark.name, mark.bone, mark.slot, mark.look = look, slot.bone, slot.name, look
  if not self.marked[key] then
    table.insert(self.rig.marks, mark)
    self.marked[key] = true
  end
end

function Skeleton:add_skin(node)
  local name, skins = node:get("name", "string"), self.rig.skins
  local skin = name == "default" and skins[1] or { name = name, parts = {} }
  local slots = node:child "attachments"
  skins[#skins + 1] = name ~= "default" and skin or nil
  for slot_name, attachments in slots:members() do
    local slot = self.rig.slots[slots:known(slot_name, slot_name, self.indices.slots, "slot")]
    for look, attachment in attachments:members() do
      local kind = attachment:get("type", "string", "region")
      if kind == "region" then
        self:add_region(skin, slot, look, attachment)
      elseif kind == "point" then
        self:add_mark(slot, look, place_of(attachment))
      elseif kind == "boundingbox" then
        self:add_mark(slot, look, box_of(attachment:child "vertices"))
      end
    end
  end
end

---@param root spine.Node which has nothing to refuse
---@return spine.Skeleton
function Skeleton.read(root)
  local self = setmetatable({ regions = {}, paths = {}, marked = {} }, Skeleton)
  self.rig =
    { name = "", bones = {}, slots = {}, marks = {}, skins = { { name = "default", parts = {} } } }
  self.indices = { bones = {}, slots = {} }
  for _, node in root:child("bones"):items() do
    self:add_bone(node)
  end
  for _, node in root:child("slots"):items() do
    self:add_slot(node)
  end
  for _, node in root:child("skins"):items() do
    self:add_skin(node)
  end
  return self
end

return Skeleton
