-- A 2D rig at rest, as a tree of joints with the art that each bone carries. Bones are given by their
-- numbers, and points are { x, y } in the rig's space.
local Tree = require "pipelines.humanoid.tree"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rest = require "pipelines.pack.rest"

---@class motion.Drawing: humanoid.Tree
---@field rig pack.Rig
---@field world table<string, number[]>
---@field roots integer[]
---@field numbers table<string, integer> by name
---@field art number[][][] by bone, points on the rim of what follows it most
---@field slots table<string, table<integer, integer>> by slot, how many of its points each bone has
---@field is_live boolean[] whether a bone moves any art, or one below it does
local Drawing = setmetatable({}, Tree)
Drawing.__index = Drawing

local LINES = 16 -- across an image, each way, along which its rim is looked for
local OPAQUE = 128

---The first and the last opaque pixel of a line, at their outer edges.
local function ends_of(count, is_opaque)
  local first, last = 0, count - 1
  while first < count and not is_opaque(first) do
    first = first + 1
  end
  while last > first and not is_opaque(last) do
    last = last - 1
  end
  return first < count and { first, last + 1 } or {}
end

---@param piece atlas.Piece
---@return number[][] points on the canvas of its image
local function rim_of(piece)
  local image, points = piece.image, {}
  if not image then
    return points
  end
  local function is_opaque(x, y)
    return select(4, image:get(x, y)) >= OPAQUE
  end
  for line = 1, LINES do
    local share = (line - 0.5) / LINES
    local column, row = math.floor(share * image.width), math.floor(share * image.height)
    local function in_column(y)
      return is_opaque(column, y)
    end
    local function in_row(x)
      return is_opaque(x, row)
    end
    for _, y in ipairs(ends_of(image.height, in_column)) do
      table.insert(points, { piece.left + column + 0.5, piece.top + y })
    end
    for _, x in ipairs(ends_of(image.width, in_row)) do
      table.insert(points, { piece.left + x, piece.top + row + 0.5 })
    end
  end
  return points
end

---What shows at rest: the first skin, under the one that adds the most to it.
---@param rig pack.Rig
---@return pack.Part[]
function Drawing.parts_shown(rig)
  local slots, fullest, by_slot = lists.by_name(rig.slots), rig.skins[1], {}
  for _, skin in ipairs(rig.skins) do
    fullest = #skin.parts > #fullest.parts and skin or fullest
  end
  for _, part in ipairs(lists.append(lists.append({}, rig.skins[1].parts), fullest.parts)) do
    local slot = slots[part.slot]
    if slot.look == part.look and slot.role ~= "shadow" and not part.clips_until then
      by_slot[part.slot] = part
    end
  end
  local parts = {}
  for _, slot in ipairs(rig.slots) do
    table.insert(parts, by_slot[slot.name])
  end
  return parts
end

function Drawing:add_point(slot, bone, x, y)
  local number = self.numbers[bone]
  table.insert(self.art[number], { x, y })
  self.slots[slot] = self.slots[slot] or {}
  self.slots[slot][number] = (self.slots[slot][number] or 0) + 1
  self.is_live[number] = true
end

function Drawing:add_mesh(part, mesh, carrier)
  for _, vertex in ipairs(mesh.vertices) do
    local strongest = vertex.weights[1]
    for _, weight in ipairs(vertex.weights) do
      strongest = (weight.weight or 1) > (strongest.weight or 1) and weight or strongest
      self.is_live[self.numbers[weight.bone or carrier]] = true
    end
    self:add_point(part.slot, strongest.bone or carrier, rest.vertex(self.world, vertex, carrier))
  end
end

function Drawing:add_art(pieces, scale)
  local slots, meshes = lists.by_name(self.rig.slots), lists.by_name(self.rig.meshes or {})
  for _, part in ipairs(Drawing.parts_shown(self.rig)) do
    local carrier = part.bone or slots[part.slot].bone
    if part.mesh then
      self:add_mesh(part, meshes[part.mesh], carrier)
    else
      local to_rig = matrix.multiply(self.world[carrier], part.matrix)
      for _, point in ipairs(rim_of(pieces[part.image])) do
        self:add_point(part.slot, carrier, matrix.apply(to_rig, point[1] / scale, point[2] / scale))
      end
    end
  end
  for number = #self.bones, 1, -1 do
    local parent = self:parent(number)
    if parent and self.is_live[number] then
      self.is_live[parent] = true
    end
  end
end

---@param number integer
---@return number[]
function Drawing:joint(number)
  local placed = self.world[self:name(number)]
  return { placed[5], placed[6] }
end

---@param number? integer
---@return string?
function Drawing:name(number)
  return number and self.bones[number].name
end

---@param number? integer none for the roots
---@return integer[]
function Drawing:live_children(number)
  return lists.filter(number and self.children[number] or self.roots, function(child)
    return self.is_live[child]
  end)
end

---A bone and the live ones below it, parents first.
---@param number integer
---@return integer[]
function Drawing:family(number)
  local family = { number }
  for _, member in ipairs(family) do
    lists.append(family, self:live_children(member))
  end
  return family
end

---@param numbers integer[]
---@return number[][] points that those bones carry themselves
function Drawing:art_of(numbers)
  local points = {}
  for _, number in ipairs(numbers) do
    lists.append(points, self.art[number])
  end
  return points
end

---@param points number[][]
---@return pack.Box? box none if there are no points
function Drawing.box_of(points)
  local box = {}
  for _, point in ipairs(points) do
    rest.include_point(box, point[1], point[2])
  end
  return box.top and box or nil
end

---Call it in a step.
---@param rig pack.Rig with its meshes, and not yet scaled
---@param pieces table<string, atlas.Piece> by image, for the parts that show
---@param scale number of the pieces
---@return motion.Drawing
function Drawing.new(rig, pieces, scale)
  local world, numbers, bones, roots = rest.world(rig.bones), {}, {}, {}
  for number, bone in ipairs(rig.bones) do
    local own, above = world[bone.name], world[bone.parent] or matrix.IDENTITY
    bones[number] = { name = bone.name, parent = numbers[bone.parent] }
    bones[number].translation = { own[5] - above[5], own[6] - above[6], 0 }
    bones[number].rotation, bones[number].scale = { 0, 0, 0, 1 }, { 1, 1, 1 }
    numbers[bone.name] = number
    if not bone.parent then
      table.insert(roots, number)
    end
  end
  local self = setmetatable(Tree.new(bones), Drawing) --[[@as motion.Drawing]]
  self.rig, self.world, self.numbers, self.roots = rig, world, numbers, roots
  self.art, self.slots, self.is_live = {}, {}, {}
  for number in ipairs(bones) do
    self.art[number] = {}
  end
  self:add_art(pieces, scale)
  return self
end

return Drawing
