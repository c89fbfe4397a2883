-- Finds the hips, the spine, the neck and the head, once the limbs are known.
local lists = require "pipelines.base.lists"
local names = require "pipelines.humanoid.names"

local TRUNK_ROLES = { "hips", "spine", "neck", "head" }

local function is_trunk(name)
  for _, role in ipairs(TRUNK_ROLES) do
    if name.costs[role] and not name.side and not name.is_decoy then
      return true
    end
  end
  return false
end

---The child that rises highest and leads to no limb. Names beat height, and a tip is no bone.
local function next_up(tree, said, roles, number)
  local up, best, most = tree:way(roles.left.foot, roles.left.thigh), nil, -math.huge
  for _, child in ipairs(tree.children[number]) do
    local is_limb = said[child].is_decoy or said[child].side
    for _, side in ipairs { roles.left, roles.right } do
      is_limb = is_limb or tree:holds(child, side.thigh)
    end
    if tree:holds(child, roles.left.upper_arm) ~= tree:holds(child, roles.right.upper_arm) then
      is_limb = true
    end
    local further = tree.dot(tree:way(number, tree.heir[child] or child), up)
    local rise = math.max(tree.dot(tree:way(number, child), up), further)
    rise = is_trunk(said[child]) and math.huge or rise
    if not is_limb and rise > math.max(most, 0) then
      best, most = child, rise
    end
  end
  return best
end

---Up from a bone, to where the face's bones branch off or the names of the trunk end.
local function top_from(tree, said, roles, start)
  local top = start
  while true do
    local above = next_up(tree, said, roles, top)
    local has_face = top ~= start and #tree.children[top] > 1
    if
      not above
      or not is_trunk(said[above]) and (has_face or top ~= start and is_trunk(said[top]))
    then
      return top ~= start and top or nil
    end
    top = above
  end
end

local function first_named(said, role, is_wanted)
  return lists.filter(names.candidates(said, role), is_wanted)[1]
end

---The bone that carries the legs and the spine, or the nearest above it that is named as the hips.
---Where limbs hang beside the spine and not from it, as Rigify's do, the first of the spine.
local function hips_of(tree, said, roles, chest)
  local legs = tree:fork(roles.left.thigh, roles.right.thigh)
  local fork = tree:fork(legs, chest or legs)
  local above = tree:between(nil, fork)
  for place = #above, 1, -1 do
    if said[above[place]].costs.hips and not said[above[place]].is_decoy then
      return above[place]
    end
  end
  local is_loose = not fork or fork == chest and not is_trunk(said[fork])
  for number, name in ipairs(said) do
    if (is_loose or said[fork].is_decoy) and is_trunk(name) then
      return number
    end
  end
  return fork
end

---How many bones of the trunk are the spine's: up to the one that carries the arms.
local function spine_count(tree, said, roles, chain, chest)
  local count, arm = #chain, roles.left.upper_arm
  for place = #chain, 1, -1 do
    if said[chain[place]].costs.neck then
      count = place - 1
    end
  end
  for place = 1, count do
    if chain[place] == chest then
      return place
    end
  end
  local up = tree:way(roles.hips, chain[#chain] or roles.hips)
  while arm and count > 1 and count == #chain and tree.dot(tree:way(arm, chain[count]), up) > 0 do
    chain, count = { unpack(chain, 1, count - 1) }, count - 1
  end
  return count
end

---Adds `hips`, `spine`, `neck` and `head` to roles that have both legs.
---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@param roles humanoid.Roles
---@param given table<string, integer>
return function(tree, said, roles, given)
  ---@type integer?
  local chest = given.chest or tree:fork(roles.left.upper_arm, roles.right.upper_arm)
  roles.hips = given.hips or hips_of(tree, said, roles, chest)
  if not roles.hips then
    return
  end
  chest = tree:holds(roles.hips, chest) and chest or nil
  roles.head = given.head
    or first_named(said, "head", function(number)
      return number ~= roles.hips and tree:holds(roles.hips, number)
    end)
    or top_from(tree, said, roles, chest or roles.hips)
  local is_attached = tree:holds(roles.hips, roles.head)
  local chain = tree:between(roles.hips, is_attached and tree:parent(roles.head) or chest)
  local count = chest == roles.hips and 0 or spine_count(tree, said, roles, chain, chest)
  roles.spine, roles.neck = { unpack(chain, 1, count) }, { unpack(chain, count + 1) }
end
