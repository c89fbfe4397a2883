-- A skeleton at rest, as a tree of points. Bones are given by their numbers, and parents come first.
local rm = require "rigmill"

---@class humanoid.Tree
---@field bones { name: string, parent: integer? }[]
---@field joints number[][] where each bone begins
---@field children integer[][]
---@field reach number[] the longest way from each bone to a tip below it
---@field heir table<integer, integer> the child that this way goes through
local Tree = {}
Tree.__index = Tree

---@param number? integer
---@return integer?
function Tree:parent(number)
  return number and self.bones[number].parent
end

---@param from integer
---@param to integer
---@return number[]
function Tree:way(from, to)
  local a, b = self.joints[from], self.joints[to]
  return { b[1] - a[1], b[2] - a[2], b[3] - a[3] }
end

---@param a number[]
---@param b number[]
---@return number
function Tree.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@param from integer
---@param to integer
---@return number
function Tree:distance(from, to)
  local way = self:way(from, to)
  return math.sqrt(Tree.dot(way, way))
end

---The nearest bone that is above both, or is one of them.
---@param one? integer
---@param other? integer
---@return integer?
function Tree:fork(one, other)
  while one and other and one ~= other do
    if one > other then
      one = self:parent(one)
    else
      other = self:parent(other)
    end
  end
  return one == other and one or nil
end

---Whether `lower` is `upper`, or hangs from it.
---@param upper? integer
---@param lower? integer
---@return boolean
function Tree:holds(upper, lower)
  return upper ~= nil and self:fork(upper, lower) == upper
end

---The bones below `upper` down to `lower`, in that order.
---@param upper? integer
---@param lower? integer
---@return integer[]
function Tree:between(upper, lower)
  local chain = {}
  while lower and lower ~= upper do
    table.insert(chain, 1, lower)
    lower = self:parent(lower)
  end
  return chain
end

---Call it in a step.
---@param bones table[] of a motion
---@return humanoid.Tree
function Tree.new(bones)
  local joints = rm.phase.joints(bones, nil, { 0 })[1]
  local tree = { bones = bones, joints = joints, children = {}, reach = {}, heir = {} }
  setmetatable(tree, Tree)
  for number, bone in ipairs(bones) do
    tree.children[number], tree.reach[number] = {}, 0
    if bone.parent then
      table.insert(tree.children[bone.parent], number)
    end
  end
  for number = #bones, 1, -1 do
    local parent = bones[number].parent
    local reach = parent and tree.reach[number] + tree:distance(parent, number)
    if parent and reach >= tree.reach[parent] then
      tree.reach[parent], tree.heir[parent] = reach, number
    end
  end
  return tree
end

return Tree
