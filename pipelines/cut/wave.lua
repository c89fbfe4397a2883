-- Chooses the limb that a new rig waves, and how far it can turn without tearing a seam.

local LIFT, FLAP, DIP = 20, 30, 5 -- degrees

---Angles are in degrees, clockwise.
---@class cut.Wave
---@field upper? string the bone that lifts
---@field lift integer
---@field lower string the bone that flaps
---@field flap integer
---@field dip integer back past its rest

local function add_with_children(set, joint)
  set[joint.name] = true
  for _, child in ipairs(joint.children) do
    add_with_children(set, child)
  end
  return set
end

---At most `wanted` degrees. Two joints turn at once, so each may use half of the tolerance.
local function free_turn(joint, wanted, parts, outcome)
  local carried = add_with_children({}, joint)
  for _, seam in ipairs(outcome.seams) do
    if carried[parts[seam.front].bone] ~= carried[parts[seam.rear].bone] then
      local lever = math.sqrt((seam.at[1] - joint.at[1]) ^ 2 + (seam.at[2] - joint.at[2]) ^ 2)
      wanted = math.min(wanted, math.deg(outcome.tear_tolerance / 2 / lever))
    end
  end
  return math.ceil(wanted)
end

local function is_hand(joint)
  local name = joint.name:lower()
  return name:find "hand" or name:find "wrist"
end

---The ends of limbs, from what reaches farthest out and up: all that are named as hands, or else one.
local function hands_of(joints)
  local root, ends, hands, reach = joints[1], {}, {}, {}
  for index, joint in ipairs(joints) do
    if joint.parent and #joint.children == 0 then
      local out, up = math.abs(joint.at[1] - root.at[1]), root.at[2] - joint.at[2]
      table.insert(is_hand(joint) and hands or ends, joint)
      reach[joint] = { length = out + up / 2, index = index }
    end
  end
  table.sort(hands[1] and hands or ends, function(one, other)
    one, other = reach[one], reach[other]
    return one.length > other.length or one.length == other.length and one.index < other.index
  end)
  return hands[1] and hands or { ends[1] }
end

---@return cut.Wave
local function wave_of(hand, named, parts, outcome)
  local elbow = named[hand.parent]
  local shoulder = elbow.parent and named[elbow.parent]
  local is_arm = shoulder and shoulder.parent and #shoulder.children == 1
  local up = hand.at[1] < (is_arm and shoulder or elbow).at[1] and 1 or -1
  local flap = free_turn(elbow, FLAP, parts, outcome)
  return {
    upper = is_arm and shoulder.name or nil,
    lift = is_arm and up * free_turn(shoulder, LIFT, parts, outcome) or 0,
    lower = elbow.name,
    flap = up * flap,
    dip = up * math.min(DIP, flap),
  }
end

---The hand that is freest to wave.
---@param joints cut.Joint[] parents first
---@param parts cut.Part[]
---@param outcome cut.Outcome
---@return cut.Wave
return function(joints, parts, outcome)
  local named, best, widest = {}, nil, -1
  for _, joint in ipairs(joints) do
    named[joint.name] = joint
  end
  for _, hand in ipairs(hands_of(joints)) do
    local wave = wave_of(hand, named, parts, outcome)
    local sweep = math.abs(wave.lift) + math.abs(wave.flap)
    if sweep > widest then
      best, widest = wave, sweep
    end
  end
  return best --[[@as cut.Wave]]
end
