-- Finds the hips and the legs of a skeleton: by name, and failing that by shape.
local Tree = require "pipelines.humanoid.tree"
local find_named = require "pipelines.base.find_named"
local lists = require "pipelines.base.lists"
local names = require "pipelines.humanoid.names"
local shape = require "pipelines.humanoid.shape"
local vocabulary = require "pipelines.base.vocabulary"

local legs = {}

---Bones are given by their numbers.
---@class gait.Body
---@field bones { name: string, parent: integer? }[]
---@field hips integer
---@field left { thigh: integer, ankle: integer, toe: integer }
---@field right { thigh: integer, ankle: integer, toe: integer }
---@field up? number[]
---@field facing? number[]

local DECOYS = "ik ctrl ctl control pole target roll mch twist end nub effector helper vb tweak"
local DECOY_PENALTY, DETACHED_PENALTY = 8, 4
local FEET = { "ankle", "foot", "feet", "paw", "hoof" }
local SURE_THIGHS = { "thigh", "upleg", "upperleg", "femur" }
local THIGHS = { "thigh", "upleg", "upperleg", "femur", "hip", "leg" }
local SHINS = { "shin", "calf", "lowerleg", "leglower", "knee", "leg" }

local function lineage(bones, number, below)
  local chain = {}
  while number and number ~= below do
    chain[#chain + 1], number = number, bones[number].parent
  end
  return chain
end

---The nearest bone that is above both.
---@param bones { parent: integer? }[]
---@param one? integer
---@param other? integer
---@return integer?
function legs.fork(bones, one, other)
  while one and other and one ~= other do
    if one > other then
      one = bones[one].parent
    else
      other = bones[other].parent
    end
  end
  return one == other and one or nil
end

local function side_of(words)
  return (words.left or words.l or words.lf) and "left"
    or (words.right or words.r or words.rt) and "right"
    or nil
end

---Lower is better; nil if the name holds none of the wanted words.
local function rank(name, wanted)
  local words, joined = lists.set(vocabulary.words(name)), table.concat(vocabulary.words(name))
  for place, word in ipairs(wanted) do
    if joined:find(word, 1, true) then
      for decoy in DECOYS:gmatch "%a+" do
        place = place + (words[decoy] and DECOY_PENALTY or 0)
      end
      return place
    end
  end
end

local function best_named(bones, side, wanted, penalty)
  local best, least = nil, math.huge
  for number, bone in ipairs(bones) do
    local named = side_of(lists.set(vocabulary.words(bone.name)))
      or bone.name:find "^[lr]%l+$" and bone.name:sub(1, 1)
    local cost = named and named:sub(1, 1) == side:sub(1, 1) and rank(bone.name, wanted)
    cost = cost and cost + (penalty and penalty(number) or 0)
    if cost and cost < least then
      best, least = number, cost
    end
  end
  return best
end

local function named_ankle(bones, side)
  return best_named(bones, side, FEET, function(number)
    local parent = bones[bones[number].parent]
    local words = parent and table.concat(vocabulary.words(parent.name)) or ""
    local on_leg = words:find "leg" or words:find "shin" or words:find "calf" or words:find "knee"
    return on_leg and 0 or DETACHED_PENALTY
  end)
end

local function first_child(bones, number)
  for child = number + 1, #bones do
    if bones[child].parent == number then
      return child
    end
  end
end

---Two joints up the leg, or the top one that is named as a thigh, since twist bones may lie between;
---or by name alone, for a foot that an IK rig has hung from the root.
local function thigh_of(bones, side, ankle, fork)
  local leg = lineage(bones, ankle, fork)
  for place = #leg, 3, -1 do
    if place == 3 or rank(bones[leg[place]].name, SURE_THIGHS) then
      return leg[place]
    end
  end
  return best_named(bones, side, THIGHS) or leg[2]
end

local function chosen_ankles(bones, feet)
  local numbered = {}
  for number, bone in ipairs(bones) do
    numbered[number] = { name = bone.name, number = number }
  end
  return find_named(numbered, feet[1], "feet").number, find_named(numbered, feet[2], "feet").number
end

---The two ankles, as far as names tell.
---@param bones { name: string, parent: integer? }[]
---@param feet? string[] the left and the right ankle, if the user has named them
---@return integer? left
---@return integer? right
function legs.ankles(bones, feet)
  if feet and #feet > 0 then
    return chosen_ankles(bones, feet)
  end
  return named_ankle(bones, "left"), named_ankle(bones, "right")
end

---The lowest bone of each leg, for a rig that has no feet.
---@param bones { name: string }[]
---@return integer? left
---@return integer? right
function legs.shins(bones)
  return best_named(bones, "left", SHINS), best_named(bones, "right", SHINS)
end

local function shaped_ankles(bones)
  local left, right = shape.legs(Tree.new(bones), names.read(bones))
  return left and left[3], right and right[3]
end

---Call it in a step.
---@param bones table[] of a motion
---@param feet? string[]
---@return gait.Body?
function legs.find(bones, feet)
  local left, right = legs.ankles(bones, feet)
  if not (left and right) then
    left, right = shaped_ankles(bones)
  end
  if not (left and right) or left == right then
    return nil
  end
  local body, fork = { bones = bones }, legs.fork(bones, left, right)
  for side, ankle in pairs { left = left, right = right } do
    local thigh = thigh_of(bones, side, ankle, fork)
    body[side] = { ankle = ankle, toe = first_child(bones, ankle) or ankle, thigh = thigh }
  end
  body.hips = legs.fork(bones, body.left.thigh, body.right.thigh)
  return body.hips and body or nil
end

return legs
