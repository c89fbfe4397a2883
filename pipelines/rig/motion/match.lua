-- Settles which bones of a 2D rig are its limbs and its head. An option beats what the rig file told
-- its starter clips, that beats names, and names beat shape.
local copy = require "pipelines.base.copy"
local find_named = require "pipelines.base.find_named"
local limbs = require "pipelines.rig.motion.limbs"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local words = require "pipelines.rig.motion.words"

---@class motion.Match
---@field arms motion.Chain[]
---@field legs motion.Chain[] two
---@field head? integer

local PARTS = { "upper", "lower", "last" }

local function numbered(drawing, chains)
  return lists.map(chains, function(chain)
    chain = copy(chain)
    for _, part in ipairs(PARTS) do
      chain[part] = drawing.numbers[chain[part]]
    end
    return chain
  end)
end

local function number_of(drawing, name, role)
  return drawing.numbers[find_named(drawing.bones, name, "motion.bones." .. role).name]
end

---@return motion.Chain
local function chain_of(drawing, names, side, role)
  local bones = lists.map(names, function(name)
    return number_of(drawing, name, role)
  end)
  local lacks_middle = #bones == 2 and words(drawing:name(bones[2])).last
  local chain = { upper = bones[1], side = side, is_given = true }
  chain.lower, chain.last = not lacks_middle and bones[2] or nil, bones[lacks_middle and 2 or 3]
  for index, bone in ipairs(bones) do
    for inner = 1, index - 1 do
      if drawing:holds(bone, bones[inner]) then
        local MESSAGE = 'option "motion.bones.%s" must list its bones from the body outwards'
        rm.fail { code = "option", message = MESSAGE:format(role) }
      end
    end
  end
  return chain
end

---A bone that an option names must not carry another limb along.
local function check_apart(drawing, found, given)
  local chains = lists.append(lists.append({}, found.legs), found.arms)
  local function check(bone, own)
    for _, other in ipairs(chains) do
      if other ~= own and drawing:holds(bone, other.upper) then
        local MESSAGE =
          'option "motion.bones" names "%s", which carries the limb "%s"; name another'
        local message = MESSAGE:format(drawing:name(bone), drawing:name(other.upper))
        rm.fail { code = "option", message = message }
      end
    end
  end
  check(given.head and found.head)
  for _, chain in ipairs(chains) do
    for _, part in ipairs(chain.is_given and PARTS or {}) do
      check(chain[part], chain)
    end
  end
end

---The limbs that the option names, and while they are fewer than two, others that were found.
local function corrected(drawing, found, kind, given)
  local chains = {}
  for _, side in ipairs { "left", "right" } do
    local role = side .. "_" .. kind
    table.insert(chains, given[role] and chain_of(drawing, given[role], side, role))
  end
  local named = chains[1] and chains[1].upper
  local others = lists.filter(chains[2] and {} or found, function(chain)
    return not (drawing:holds(chain.upper, named) or drawing:holds(named, chain.upper))
  end)
  return lists.append(chains, others)
end

local function refuse(drawing, legs, file)
  local names = lists.map(legs, function(leg)
    return '"' .. drawing:name(leg.upper) .. '"'
  end)
  local found = #legs == 0 and "none" or ("%d: %s"):format(#legs, lists.some_of(names))
  local MESSAGE = "motion needs a figure on two legs, and this rig shows %s; name them with "
    .. "motion.bones.left_leg=THIGH,SHIN,FOOT and right_leg, or set motion=false"
  rm.fail { code = "motion", file = file, message = MESSAGE:format(found) }
end

---@param drawing motion.Drawing
---@param stated motion.Stated
---@param given table<string, any> the option `motion.bones`
---@param file rigmill.File the rig's
---@return motion.Match
return function(drawing, stated, given, file)
  local legs, arms = numbered(drawing, stated.legs), numbered(drawing, stated.arms)
  if stated.plan == "quadruped" then
    legs, arms = lists.append(legs, arms), {}
  end
  legs = legs[1] and legs or limbs.named(drawing, "leg")
  arms = arms[1] and arms or limbs.named(drawing, "arm")
  local is_unnamed = #legs == 0
  legs = corrected(drawing, is_unnamed and limbs.legs_by_shape(drawing) or legs, "leg", given)
  if #legs ~= 2 then
    refuse(drawing, legs, file)
  end
  local head = given.head and number_of(drawing, given.head, "head")
    or drawing.numbers[stated.head]
    or limbs.named_head(drawing, lists.append(lists.append({}, legs), arms))
    or is_unnamed and limbs.head_by_shape(drawing, legs)
    or nil
  if is_unnamed and head and not arms[1] then
    arms = limbs.arms_by_shape(drawing, legs, head)
  end
  local found = { legs = legs, arms = corrected(drawing, arms, "arm", given), head = head }
  check_apart(drawing, found, given)
  return found
end
