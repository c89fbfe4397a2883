-- The body plans that a drawing is fitted to: what the finder of joints hands to those that skin and
-- animate it. Places are pixels of the drawing. Left and right are the figure's own, so from the
-- front its right hand is on the picture's left, and when it faces right, its right side is nearer.
local plan = {}

---@alias cut.Side "left"|"right"

---A joint starts the bone and the part of its name. One with no children only ends a limb.
---@class cut.Joint
---@field name string
---@field at number[]
---@field parent? string
---@field children cut.Joint[]
---@field confidence? number from 0 to 1; a joint that the user gave has 1
---@field doubt? string why it is unsure

---Joints from the shoulder or hip outwards: upper, lower, hand or foot, tip. A joints file may give
---fewer, but at least two.
---@class cut.Limb
---@field side cut.Side
---@field joints string[]
---@field radius? number half its width
---@field over_body? boolean whether it is drawn over the body, and so hides some of it
---@field is_rootless? boolean whether nothing shows of its upper half
---@field is_stub? boolean whether it is a leg that shows only under a hem or a belly
---@field is_boot? boolean whether it is one of two short legs that stand plainly on the ground
---@field is_half_hidden? boolean whether it shows only as a strip beside the body

---@class cut.Chain
---@field kind "tail"|"ear"|"cape" an ear is whatever trails from the head, such as hair or a feeler
---@field joints string[] from its root to its tip

---@class cut.Held
---@field hand string the joint that holds it
---@field joints string[] its grip, which hangs from the hand, and its tips

---@class cut.Body
---@field kind "biped"|"quadruped"|"other" the last for a joints file that fits no plan
---@field view "front"|"three_quarter"|"side"
---@field facing "left"|"right" from the front, "right"
---@field near cut.Side the side that is drawn in front
---@field joints cut.Joint[] parents first
---@field named table<string, cut.Joint>
---@field hips string the root of the spine
---@field chest? string
---@field head? string its pivot is the neck, and its first child the crown, or a quadruped's nose
---@field arms cut.Limb[] the near one first; a quadruped's front legs. There may be none, or six.
---@field legs cut.Limb[] the near one first; a quadruped's hind legs
---@field chains cut.Chain[]
---@field held cut.Held[]

---The joints of both plans, with their parents. SIDE stands for "left" and for "right". Further
---pairs of arms are numbered, as "elbow_left_2". A hand is at the wrist and a foot at the ankle.
---Chains are "tail", "tail_2", "tail_tip"; a second one is "ear_b", "ear_b_2", "ear_b_tip".
plan.JOINTS = {
  { "hips" },
  { "chest", parent = "hips" },
  { "head", parent = "chest" },
  { "head_tip", parent = "head" },
  { "shoulder_SIDE", parent = "chest" },
  { "elbow_SIDE", parent = "shoulder_SIDE" },
  { "hand_SIDE", parent = "elbow_SIDE" },
  { "hand_SIDE_tip", parent = "hand_SIDE" },
  { "hip_SIDE", parent = "hips" },
  { "knee_SIDE", parent = "hip_SIDE" },
  { "foot_SIDE", parent = "knee_SIDE" },
  { "foot_SIDE_tip", parent = "foot_SIDE" },
}

local LIMB_WORDS = {
  arms = "shoulder arm upperarm elbow forearm hand wrist",
  legs = "hip thigh leg upperleg knee shin calf foot ankle",
}
local TRUNK_WORDS = { hips = "hips hip pelvis", chest = "chest torso spine", head = "head neck" }
local CHAIN_WORDS = { tail = "tail", ear = "ear hair antenna", cape = "cape cloak scarf" }
local HELD_WORDS = "held weapon sword shield"
local SIDE_WORDS = { left = "left l far back", right = "right r near front" }

---@return boolean
local function says(name, words)
  for word in name:gsub("(%l)(%u)", "%1 %2"):lower():gmatch "%a+" do
    if (" " .. words .. " "):find(" " .. word .. " ", 1, true) then
      return true
    end
  end
  return false
end

---@return string? key of the first list of words that the name has one of
local function meaning(name, lists)
  for key, words in pairs(lists) do
    if says(name, words) then
      return key
    end
  end
  return nil
end

local OTHER_NAMES =
  { wrist = "hand", ankle = "foot", neck = "head", torso = "chest", pelvis = "hips" }

---The plan's name for a joint that a file calls "left_elbow" or "Wrist.R". Any other is kept.
---@param name string
---@return string
function plan.name_of(name)
  local side, words = meaning(name, SIDE_WORDS), {}
  for word in name:gsub("(%l)(%u)", "%1 %2"):lower():gmatch "%w+" do
    if not meaning(word, SIDE_WORDS) then
      table.insert(words, OTHER_NAMES[word] or word)
    end
  end
  if side and #words > 0 then
    table.insert(words, 2, side)
  end
  local usual = table.concat(words, "_")
  return (usual == "hips" or plan.parent_of(usual)) and usual or name
end

---@param name string
---@return string? parent nil for the root, and for a name that is not the plan's
function plan.parent_of(name)
  for _, joint in ipairs(plan.JOINTS) do
    for _, side in ipairs { "left", "right" } do
      if joint.parent and joint[1]:gsub("SIDE", side) == name then
        return (joint.parent:gsub("SIDE", side))
      end
    end
  end
  return nil
end

---@return string[] names of the joint, its first child, and so on
local function run_from(joint)
  local names = {}
  while joint do
    table.insert(names, joint.name)
    joint = joint.children[1]
  end
  return names
end

---@return "arms"|"legs"|nil
local function limb_kind(joint)
  local is_trunk = says(joint.name, TRUNK_WORDS.hips) and not meaning(joint.name, SIDE_WORDS)
  if is_trunk or #joint.children == 0 then
    return nil
  end
  return meaning(joint.name, LIMB_WORDS)
end

local function add_limb(body, kind, joint)
  local side = meaning(joint.name, SIDE_WORDS)
    or (joint.at[1] > body.named[body.hips].at[1] and "left" or "right")
  local names = { unpack(run_from(joint), 1, 4) }
  local place = #body[kind] + 1
  if side == body.near and body[kind][1] and body[kind][1].side ~= side then
    place = 1
  end
  table.insert(body[kind], place, { side = side, joints = names })
end

local function sort_out(body, joint, is_in_limb)
  local kind, chain = limb_kind(joint), meaning(joint.name, CHAIN_WORDS)
  if chain and #joint.children > 0 then
    return table.insert(body.chains, { kind = chain, joints = run_from(joint) })
  elseif is_in_limb and says(joint.name, HELD_WORDS) then
    local names = { joint.name }
    for _, tip in ipairs(joint.children) do
      table.insert(names, tip.name)
    end
    return table.insert(body.held, { hand = joint.parent, joints = names })
  elseif kind and not is_in_limb then
    add_limb(body, kind, joint)
  elseif not is_in_limb then
    local role = meaning(joint.name, TRUNK_WORDS)
    if role then
      body[role] = body[role] or joint.name
    end
  end
  for _, child in ipairs(joint.children) do
    sort_out(body, child, is_in_limb or kind ~= nil)
  end
end

---Says what each joint is, by its name. This reads the finder's names and those of a joints file.
---@param joints cut.Joint[] parents first
---@param stance? { kind: string, view: string, facing: string } by default a biped from the front
---@return cut.Body
function plan.body(joints, stance)
  stance = stance or { kind = "biped", view = "front", facing = "right" }
  local body = { kind = stance.kind, view = stance.view, facing = stance.facing }
  body.near, body.joints, body.named, body.hips = stance.facing, joints, {}, joints[1].name
  body.arms, body.legs, body.chains, body.held = {}, {}, {}, {}
  for _, joint in ipairs(joints) do
    body.named[joint.name] = joint
  end
  for _, joint in ipairs(joints) do
    if not joint.parent then
      sort_out(body, joint, false)
    end
  end
  if #body.legs == 0 and #body.arms == 0 then
    body.kind = "other"
  end
  return body
end

return plan
