-- From Spine's bones, slots and skins to a rig's. Spine's y points up, so y, angles and shears change
-- sign.
local copy = require "pipelines.base.copy"
local schema = require "pipelines.pack.schema"

---@class spine.Skeleton
---@field rig pack.Rig
---@field indices { bones: table<string, integer>, slots: table<string, integer> } from 1, by name
---@field inherits table<string, integer> by bone, one of Skeleton.INHERITS
---@field skins table<string, spine.Skin>
---@field attachments spine.Attachment[]
---@field constraints spine.Constraint[] in the order in which they apply
---@field private skin_bones table<string, boolean> those that only some skins have
---@field private taken table<string, table<string, integer>> by kind and name
local Skeleton = {}
Skeleton.__index = Skeleton

---@class spine.Skin
---@field node spine.Node
---@field bones table<string, true>
---@field attachments table<string, table<string, spine.Attachment>> by slot and look

---As the solver numbers them.
Skeleton.INHERITS = {
  normal = 0,
  onlytranslation = 1,
  norotationorreflection = 2,
  noscale = 3,
  noscaleorreflection = 4,
}

---@param node spine.Node
function Skeleton.place_of(node)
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

---@return pack.Slot
function Skeleton:slot_named(node, key, name)
  return self.rig.slots[node:known(key, name, self.indices.slots, "slot")]
end

function Skeleton:add_bone(node)
  local bone = Skeleton.place_of(node)
  bone.parent = node.value.parent ~= nil and self:bone_at(node, "parent") or nil
  bone.length = node:number "length"
  bone.shear_x, bone.shear_y = -node:number "shearX", -node:number "shearY"
  self:add("bones", node, bone)
  local inherit = node.value.inherit ~= nil and "inherit" or "transform" -- its name before 4.2
  self.inherits[bone.name] = node:word(inherit, Skeleton.INHERITS, "normal")
  self.skin_bones[bone.name], self.taken.bones[bone.name] = node:flag "skin", 1
end

function Skeleton:add_slot(node)
  local slot = { bone = self:bone_at(node, "bone"), colour = node:colour "color" }
  slot.look = node:get("attachment", "string", false) or nil
  slot.blend = node:get("blend", "string", "normal")
  node:known("blend", slot.blend, schema.codes "BLEND", "blend")
  if node.value.dark ~= nil then
    slot.dark = { unpack(node:colour "dark", 1, 3) }
  end
  self:add("slots", node, slot)
end

---The bones that a skin has: those that belong to no skin, those that it lists, and all above those.
---@return table<string, true>
function Skeleton:bones_of(listed)
  local bones, present = self.rig.bones, {}
  for index in ipairs(listed.value) do
    local bone = bones[self.indices.bones[self:bone_at(listed, index)]]
    while bone and not present[bone.name] do
      present[bone.name], bone = true, bones[self.indices.bones[bone.parent]]
    end
  end
  for _, bone in ipairs(bones) do
    if not self.skin_bones[bone.name] and (not bone.parent or present[bone.parent]) then
      present[bone.name] = true
    end
  end
  return present
end

function Skeleton:add_skin(name, node)
  local skin = { name = name, parts = {} }
  if self.skins[name] then
    node:damaged("name", "is used twice")
  end
  self.skins[name] = { node = node, bones = self:bones_of(node:child "bones"), attachments = {} }
  table.insert(self.rig.skins, name == "default" and 1 or #self.rig.skins + 1, skin)
end

---By look, what a slot may show in a skin: its own attachments, and the default skin's.
---@return table<string, spine.Attachment>
function Skeleton:worn(skin, slot)
  local worn = copy(self.skins.default.attachments[slot] or {})
  for look, attachment in pairs(self.skins[skin].attachments[slot] or {}) do
    worn[look] = attachment
  end
  return worn
end

---A name that nothing else of its kind has.
---@param kind "bones"|"meshes"
---@return string
function Skeleton:unused_name(kind, wanted)
  local taken, name = self.taken[kind], wanted
  while taken[name] do
    taken[wanted] = taken[wanted] + 1
    name = ("%s %d"):format(wanted, taken[wanted])
  end
  taken[name] = 1
  return name
end

---@param root spine.Node which has nothing to refuse
---@return spine.Skeleton
function Skeleton.read(root)
  local self = setmetatable({ inherits = {}, skin_bones = {}, skins = {} }, Skeleton)
  self.rig = { name = "", bones = {}, slots = {}, marks = {}, meshes = {}, skins = {} }
  self.indices, self.taken = { bones = {}, slots = {} }, { bones = {}, meshes = {} }
  self.attachments, self.constraints = {}, {}
  for _, node in root:child("bones"):items() do
    self:add_bone(node)
  end
  for _, node in root:child("slots"):items() do
    self:add_slot(node)
  end
  for _, node in root:child("skins"):items() do
    self:add_skin(node:get("name", "string"), node)
  end
  if not self.skins.default then
    self:add_skin("default", root:child "no skin")
  end
  return self
end

return Skeleton
