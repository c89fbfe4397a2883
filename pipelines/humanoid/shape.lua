-- Finds the limbs of a skeleton whose names tell nothing, by its shape at rest.
local lists = require "pipelines.base.lists"

local shape = {}

---The three joints of an arm or a leg, from the body outward.
---@alias humanoid.Limb integer[]

---@class humanoid.Pair
---@field [1] humanoid.Limb
---@field [2] humanoid.Limb
---@field fork integer
---@field length number

local MIRRORED = 0.15 -- how closely two limbs must agree, against their length
local LEAST_SHARE = 0.5 -- of the way to its tip, that a limb's two long bones cover
local LEAST_OPENING = 0.35 -- of its length, from end to end: control bones double back
local LEAST_ARM = 0.3 -- in legs
local NO_LENGTH = 1e-3 -- of the way to the tip
local MOST_ABOVE_HIPS = 3 -- bones with a length: a lone pair below more is a pair of arms
local MOST_JOINTS = 16 -- from a fork, within which a limb ends

---The joints on the way to the furthest tip, but for those at the fork itself or at the one before.
local function path_from(tree, top)
  local path, number = {}, top
  while number and #path < MOST_JOINTS do
    if tree:distance(path[#path] or tree:parent(top), number) > NO_LENGTH * tree.reach[top] then
      table.insert(path, number)
    end
    number = tree.heir[number]
  end
  return path
end

---The two longest bones in a row. Each may be halved by a twist bone.
---@return humanoid.Limb?
---@return number? length
local function limb_from(tree, top)
  local path = path_from(tree, top)
  for stride = 1, 2 do
    local best, longest, most = nil, 0, 0
    for place = 1, #path - 2 * stride do
      local limb = { path[place], path[place + stride], path[place + 2 * stride] }
      local upper, lower = tree:distance(limb[1], limb[2]), tree:distance(limb[2], limb[3])
      local is_open = tree:distance(limb[1], limb[3]) > LEAST_OPENING * (upper + lower)
      if is_open and upper * lower > most then
        best, longest, most = limb, upper + lower, upper * lower
      end
    end
    if best and longest > LEAST_SHARE * tree.reach[top] then
      return best, longest
    end
  end
end

---Every pair of like limbs that hang from one bone, the longest first.
---@return humanoid.Pair[]
local function pairs_of(tree)
  local found = {}
  for fork, children in ipairs(tree.children) do
    local limbs = {}
    for _, child in ipairs(#children > 1 and children or {}) do
      local limb, length = limb_from(tree, child)
      if limb then
        table.insert(limbs, { joints = limb, length = length })
      end
    end
    table.sort(limbs, function(one, other)
      return one.length > other.length
        or one.length == other.length and one.joints[1] < other.joints[1]
    end)
    local function gap(place)
      return limbs[place + 1] and 1 - limbs[place + 1].length / limbs[place].length or math.huge
    end
    for place, limb in ipairs(limbs) do
      -- A spine or a tail may be nearly as long as a leg, but the other leg is nearer.
      if gap(place) < MIRRORED and gap(place) <= gap(place + 1) and not limb.is_taken then
        limbs[place + 1].is_taken = true
        table.insert(
          found,
          { limb.joints, limbs[place + 1].joints, fork = fork, length = limb.length }
        )
      end
    end
  end
  table.sort(found, function(one, other)
    return one.length > other.length or one.length == other.length and one[1][1] < other[1][1]
  end)
  return found
end

local function volume(a, b, c)
  return a[1] * (b[2] * c[3] - b[3] * c[2])
    + a[2] * (b[3] * c[1] - b[1] * c[3])
    + a[3] * (b[1] * c[2] - b[2] * c[1])
end

---Toes and knees point ahead, which tells left from right.
local function is_left_first(tree, pair)
  local sum = 0
  for place, leg in ipairs(pair) do
    local outward, up = tree:way(pair[3 - place][1], leg[1]), tree:way(leg[3], leg[1])
    for _, ahead in ipairs { leg[2], tree.heir[leg[3]] } do
      sum = sum + (place == 1 and 1 or -1) * volume(outward, up, tree:way(leg[3], ahead))
    end
  end
  return sum > 0
end

---The pairs that have nothing to do with two limbs that are known.
local function other_pairs(tree, found, known)
  local first = known[1]
  local least = LEAST_ARM * (tree:distance(first[1], first[2]) + tree:distance(first[2], first[3]))
  return lists.filter(found, function(pair)
    local is_apart = pair.length > least
    for _, limb in ipairs(pair) do
      for _, other in ipairs(known) do
        is_apart = is_apart and not (tree:holds(limb[1], other[3]) or tree:holds(other[1], limb[1]))
      end
    end
    return is_apart
  end)
end

local function is_above(tree, upper, lower)
  return upper.fork ~= lower.fork and tree:holds(upper.fork, lower.fork)
end

---Legs hang from a bone above the one that arms hang from, and controls from one above both.
---@return humanoid.Pair?
local function legs_among(tree, found)
  local others, legs = other_pairs(tree, found, found[1]), nil
  for _, pair in ipairs(others) do
    local is_nearer = not legs
      or is_above(tree, legs, pair) and pair.length > LEAST_SHARE * legs.length
    legs = is_above(tree, pair, found[1]) and is_nearer and pair or legs
  end
  local offsets = lists.filter(tree:between(nil, found[1].fork), function(number)
    return tree:distance(tree:parent(number) or number, number) > 0
  end)
  return legs or (others[1] or #offsets <= MOST_ABOVE_HIPS) and found[1] or nil
end

---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@return humanoid.Limb? left
---@return humanoid.Limb? right
function shape.legs(tree, said)
  local found = pairs_of(tree)
  local legs = found[1] and legs_among(tree, found)
  if not legs then
    return nil, nil
  end
  local side = said[legs[1][1]].side
  if side == "left" or not side and is_left_first(tree, legs) then
    return legs[1], legs[2]
  end
  return legs[2], legs[1]
end

---@param tree humanoid.Tree
---@param left_leg humanoid.Limb
---@param right_leg humanoid.Limb
---@return humanoid.Limb? left
---@return humanoid.Limb? right
function shape.arms(tree, left_leg, right_leg)
  local arms = other_pairs(tree, pairs_of(tree), { left_leg, right_leg })[1]
  if not arms then
    return nil, nil
  elseif tree.dot(tree:way(arms[2][1], arms[1][1]), tree:way(right_leg[1], left_leg[1])) > 0 then
    return arms[1], arms[2]
  end
  return arms[2], arms[1]
end

return shape
