-- Finds arms and legs by the names of their bones, and what hangs at their ends.
local lists = require "pipelines.base.lists"
local names = require "pipelines.humanoid.names"

local limbs = {}

limbs.LEG, limbs.ARM = { "thigh", "shin", "foot" }, { "upper_arm", "forearm", "hand" }
limbs.FINGERS = { "thumb", "index", "middle", "ring", "little" }

local MOST_CANDIDATES = 6
local DETACHED_COST = 4 -- of a bone that does not hang from the one before, as in an IK rig
local UNNAMED_COST = 7 -- of an end that is only the tip of the bone before
local FINGER_BONES = 3

local function likeliest(said, role, side)
  return { unpack(names.candidates(said, role, side), 1, MOST_CANDIDATES) }
end

local function link_cost(tree, upper, lower)
  if tree:holds(lower, upper) then
    return math.huge
  end
  return tree:holds(upper, lower) and 0 or DETACHED_COST
end

---The three bones whose names and order together fit best. The last may be missing.
---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@param roles string[] LEG or ARM
---@param side string
---@return humanoid.Limb?
function limbs.named(tree, said, roles, side)
  local best, least, ends = nil, math.huge, likeliest(said, roles[3], side)
  local function weigh(limb, cost)
    if cost < least then
      best, least = limb, cost
    end
  end
  local lowers = likeliest(said, roles[2], side)
  for _, upper in ipairs(likeliest(said, roles[1], side)) do
    for _, lower in ipairs(lowers) do
      local cost = said[upper].costs[roles[1]] + said[lower].costs[roles[2]]
      if upper ~= lower and tree:holds(upper, lower) then
        for _, last in ipairs(ends) do
          local own = said[last].costs[roles[3]] + link_cost(tree, lower, last)
          weigh({ upper, lower, last }, cost + own)
        end
        -- The words of a prefix are in every name, so they cost a missing one the same.
        weigh({ upper, lower, tree.heir[lower] }, cost + cost / 2 + UNNAMED_COST)
      end
    end
  end
  return best
end

---A limb with the user's bones in it. Its others stay if they are in line with those.
---@param tree humanoid.Tree
---@param found? humanoid.Limb
---@param given table<integer, integer> by place in the limb
---@return humanoid.Limb?
function limbs.corrected(tree, found, given)
  local known = given[3] or given[2] or given[1]
  if not known then
    return found
  end
  local fits = found
    and (tree:holds(found[1], known) or tree:holds(known, found[1]) or found[3] == known)
  local limb = {}
  for place = 1, 3 do
    limb[place] = given[place] or found and fits and found[place] or nil
  end
  limb[2] = limb[2] or tree:parent(limb[3]) or tree.heir[limb[1]]
  limb[1], limb[3] = limb[1] or tree:parent(limb[2]), limb[3] or tree.heir[limb[2]]
  return limb[1] and limb[2] and limb or nil
end

---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@param foot integer
---@return integer? toe
function limbs.toe(tree, said, foot)
  for _, toe in ipairs(names.candidates(said, "toe", said[foot].side)) do
    if toe ~= foot and tree:holds(foot, toe) then
      return toe
    end
  end
  return tree.heir[foot]
end

---The last three bones of each finger that is named, since some begin inside the palm.
---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@param hand integer
---@return table<string, integer[]>
function limbs.fingers(tree, said, hand)
  local fingers = {}
  for _, finger in ipairs(limbs.FINGERS) do
    local chain = lists.filter(names.candidates(said, finger, said[hand].side), function(number)
      return number ~= hand and tree:holds(hand, number)
    end)
    table.sort(chain)
    -- A fourth is the tip, unless the first is nearer the wrist than the second: a metacarpal.
    local is_in_palm = #chain > FINGER_BONES
      and finger ~= "thumb"
      and tree:distance(hand, chain[1]) < tree:distance(chain[1], chain[2])
    local first = is_in_palm and 2 or 1
    fingers[finger] = chain[1] and { unpack(chain, first, first + FINGER_BONES - 1) }
  end
  return fingers
end

return limbs
