-- Compiles a rig file's bones, and the variants that switch them off.
local check = require "pipelines.rig.check"
local matrix = require "pipelines.pack.matrix"
local rest = require "pipelines.pack.rest"

---The rest pose. A clip that is written as a function gets this.
---@class rig.Skeleton
---@field bones pack.Bone[] parents first
---@field named table<string, pack.Bone>
---@field rigid table<string, boolean> bones whose art no mesh bends
---@field world table<string, number[]> each bone's matrix
---@field origin number[] the point of the drawing that is the rig's origin
local Skeleton = {}
Skeleton.__index = Skeleton

local DEPTH_LIMIT = 1000
local TIP_DECIMALS = 3 -- of the angle to a tip

Skeleton.BONE = {
  "string",
  parent = "string",
  at = "point",
  tip = "point",
  x = "number",
  y = "number",
  rotation = "number",
  scale = "number",
  scale_x = "number",
  scale_y = "number",
  shear_x = "number",
  shear_y = "number",
  length = "size",
  spring = "boolean|table",
  rigid = "boolean",
}

---The bone that `subject[key]` names.
---@return pack.Bone
function Skeleton:bone(subject, key)
  return check.known(subject, key, subject[key], self.named, "bone")
end

---From the drawing's pixels to a bone's own space; with no bone, to the rig's.
---@param name string?
---@param subject table what asks, for a mistake
---@return number[]
function Skeleton:from_drawing(name, subject)
  local MESSAGE = 'bone "%s" has a scale of 0, so nothing on it can be placed on the drawing'
  local inverse = matrix.invert(self.world[name] or matrix.IDENTITY)
    or check.mistake(subject, "at", MESSAGE, name)
  return matrix.multiply(inverse, matrix.of { x = -self.origin[1], y = -self.origin[2] })
end

---The x, y and rotation on a bone of what has those, or else `at` and a rotation on the drawing.
---@return number x, number y, number rotation
function Skeleton:place(entry, on)
  check.alone(entry, "at", "x", "y")
  if not entry.at then
    return entry.x or 0, entry.y or 0, entry.rotation or 0
  end
  local inward = self:from_drawing(on, entry)
  local placed = matrix.multiply(inward, matrix.of { rotation = entry.rotation })
  local x, y = matrix.apply(inward, entry.at[1], entry.at[2])
  return matrix.round(x), matrix.round(y), matrix.round(matrix.angle(placed[1], placed[3]))
end

function Skeleton:add(entry)
  check.alone(entry, "scale", "scale_x", "scale_y")
  check.alone(entry, "tip", "rotation", "length")
  local bone = { name = entry[1], parent = entry.parent, length = entry.length }
  bone.x, bone.y, bone.rotation = self:place(entry, bone.parent)
  bone.scale_x, bone.scale_y = entry.scale_x or entry.scale, entry.scale_y or entry.scale
  bone.shear_x, bone.shear_y = entry.shear_x, entry.shear_y
  if entry.tip then
    local x, y = matrix.apply(self:from_drawing(bone.parent, entry), entry.tip[1], entry.tip[2])
    x, y = x - bone.x, y - bone.y
    bone.rotation, bone.length =
      matrix.round(matrix.angle(x, y), TIP_DECIMALS), math.sqrt(x * x + y * y)
  end
  table.insert(self.bones, bone)
  self.named[bone.name], self.rigid[bone.name] = bone, entry.rigid
  self.world[bone.name] = rest.place(self.world, bone)
end

---Adds a bone after those above it, so that a file may list them in any order.
function Skeleton:add_with_parents(entry, entries, path)
  if self.named[entry[1]] then
    return
  end
  table.insert(path, entry[1])
  if path[entry] then
    local cycle = table.concat(path, " -> ", path[entry])
    check.mistake(entry, "parent", "parents form a cycle, %s; give one another parent", cycle)
  elseif #path > DEPTH_LIMIT then
    check.mistake(entry, "parent", "bones are over %d deep; list parents first", DEPTH_LIMIT)
  elseif entry.parent then
    path[entry] = #path
    local parent = check.known(entry, "parent", entry.parent, entries, "bone")
    self:add_with_parents(parent, entries, path)
  end
  self:add(entry)
end

---Whether a bone is another, or hangs from it.
---@param name string?
---@param ancestor string
---@return boolean
function Skeleton:is_under(name, ancestor)
  while name and name ~= ancestor do
    name = self.named[name].parent
  end
  return name ~= nil
end

---@param named table?
---@return { name: string, off: string[] }[]
function Skeleton:variants(named)
  local variants = {}
  for name, bones in check.named(named, "table") do
    local off = {}
    for key in pairs(bones) do
      table.insert(off, self:bone(bones, key).name)
    end
    table.insert(variants, { name = name, off = off })
  end
  return variants
end

---@param list table? a rig file's `bones`; with none, there is one named "root"
---@param origin? number[]
---@return rig.Skeleton
function Skeleton.new(list, origin)
  local fields = { bones = {}, named = {}, rigid = {}, world = {}, origin = origin or { 0, 0 } }
  local skeleton = setmetatable(fields, Skeleton)
  local entries, named = check.entries(list, Skeleton.BONE, "bone")
  for _, entry in ipairs(#entries > 0 and entries or { { "root" } }) do
    skeleton:add_with_parents(entry, named, {})
  end
  return skeleton
end

return Skeleton
