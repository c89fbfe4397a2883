-- What a bone's name says of its place in a body, in the words of Mixamo, Rigify, Unreal, VRM, CMU,
-- Biped, Daz and SMPL. A name alone decides little: "LeftLeg" may be a thigh or a shin.
local lists = require "pipelines.base.lists"
local vocabulary = require "pipelines.base.vocabulary"

local names = {}

---@class humanoid.Name
---@field side? "left"|"right"
---@field costs table<string, number> for each role that it may have; lower is likelier
---@field is_decoy boolean a control, a helper or a tip, which a body part may be named after
---@field deforms? boolean it is one of the bones that Rigify marks as moving the skin

-- For each role, the words that mean it, and after each bar those that more often mean another.
local WORDS = {
  hips = "hips pelvis hip",
  spine = "spine chest abdomen torso waist thorax lowerback upperback",
  neck = "neck lowerneck upperneck",
  head = "head",
  shoulder = "clavicle collar shoulder",
  upper_arm = "upperarm uparm armupper humerus shldr bicep | arm | shoulder",
  forearm = "forearm lowerarm lowarm armlower elbow radius | arm",
  hand = "hand wrist",
  thigh = "thigh upleg upperleg legupper femur | hip leg",
  shin = "shin calf lowerleg lowleg leglower tibia knee | leg",
  foot = "foot ankle feet paw hoof",
  toe = "toe toes toebase ball",
  thumb = "thumb",
  index = "index",
  middle = "middle mid",
  ring = "ring",
  little = "little pinky",
}
local DECOYS = "ik fk ctrl ctl control pole target roll mch org twist end nub top tip site "
  .. "effector helper vb tweak heel sec"
local SIDES = { left = "left", l = "left", lf = "left", lt = "left" }
SIDES.right, SIDES.r, SIDES.rt = "right", "right", "right"

-- Each word of a name that is not its role's costs 1.
local LOOSE_COST, DECOY_COST = 1.5, 8
local LONGEST_PHRASE = 3

local meanings, is_decoy = {}, lists.set(vocabulary.words(DECOYS))
for role, words in pairs(WORDS) do
  local cost = 0
  for word in words:gmatch "%S+" do
    cost = word == "|" and cost + LOOSE_COST or cost
    meanings[word] = meanings[word] or {}
    meanings[word][role] = cost
  end
end

---"lefthand" and "lfemur" hold a side.
---@return string? side
---@return string[] others
local function parted(word)
  if SIDES[word] then
    return SIDES[word], {}
  end
  for _, side in ipairs { "left", "right" } do
    local before, after = word:match("^(.*)" .. side .. "(.*)$")
    if before then
      return side, vocabulary.words(before .. " " .. after)
    end
  end
  if SIDES[word:sub(1, 1)] and meanings[word:sub(2)] then
    return SIDES[word:sub(1, 1)], { word:sub(2) }
  end
  return nil, { word }
end

---@param text string
---@return humanoid.Name
local function read(text)
  local name, words = { costs = {}, is_decoy = false }, {}
  for _, word in ipairs(vocabulary.words(text)) do
    local side, others = parted(word)
    name.side, name.is_decoy = side or name.side, name.is_decoy or is_decoy[word] == true
    lists.append(words, others)
  end
  for first = 1, #words do
    for last = first, math.min(first + LONGEST_PHRASE - 1, #words) do
      local rest = #words - (last - first + 1) + (name.is_decoy and DECOY_COST or 0)
      for role, cost in pairs(meanings[table.concat(words, "", first, last)] or {}) do
        name.costs[role] = math.min(name.costs[role] or math.huge, cost + rest)
      end
    end
  end
  return name
end

---Rigify has every limb several times over, and only the bones named "DEF-" move the skin.
---@param bones { name: string }[]
---@return humanoid.Name[]
function names.read(bones)
  local all, deforming, has_deforming_leg = {}, {}, false
  for number, bone in ipairs(bones) do
    all[number] = read(bone.name)
    if lists.set(vocabulary.words(bone.name)).def then
      deforming[number], all[number].deforms = all[number], true
      has_deforming_leg = has_deforming_leg or all[number].costs.thigh ~= nil
    else
      deforming[number] = { costs = {}, is_decoy = true }
    end
  end
  return has_deforming_leg and deforming or all
end

---The bones that may have a role, the likeliest first, and of those the topmost.
---@param read_names humanoid.Name[]
---@param role string
---@param side? string
---@return integer[]
function names.candidates(read_names, role, side)
  local found = {}
  for number, name in ipairs(read_names) do
    if name.costs[role] and name.side == side and not name.is_decoy then
      table.insert(found, number)
    end
  end
  table.sort(found, function(one, other)
    local gap = read_names[one].costs[role] - read_names[other].costs[role]
    return gap < 0 or gap == 0 and one < other
  end)
  return found
end

return names
