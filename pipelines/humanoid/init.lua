-- Says which bones of a 3D skeleton are which parts of a body: by their names, and else by the
-- skeleton's shape. docs/retargeting.md is its manual.
local Tree = require "pipelines.humanoid.tree"
local find_riders = require "pipelines.humanoid.riders"
local find_trunk = require "pipelines.humanoid.trunk"
local limbs = require "pipelines.humanoid.limbs"
local lists = require "pipelines.base.lists"
local names = require "pipelines.humanoid.names"
local shape = require "pipelines.humanoid.shape"
local vocabulary = require "pipelines.base.vocabulary"

local humanoid = {}

---Bones by their numbers. A part that the skeleton lacks is nil. A bone begins at its joint: the
---thigh at the hip, the foot at the ankle. `hand` and `toe` may be mere tips, such as a BVH's end
---sites. A bone need not hang from the one before it: an IK rig's feet hang from its root.
---@class humanoid.Side
---@field shoulder? integer the collarbone
---@field upper_arm? integer
---@field forearm? integer
---@field hand? integer
---@field thigh? integer
---@field shin? integer
---@field foot? integer
---@field toe? integer
---@field fingers table<string, integer[]> thumb, index, middle, ring, little: from the knuckle out

---@class humanoid.Roles
---@field hips? integer
---@field spine integer[] from above the hips to the chest, which carries the arms
---@field neck integer[]
---@field head? integer
---@field left humanoid.Side
---@field right humanoid.Side
---@field riders { bone: integer, on: integer }[] bones of the skin that hang from no part
---@field by "name"|"shape" how the legs were found

humanoid.SIDES = { "left", "right" }
humanoid.PARTS = { "shoulder", "upper_arm", "forearm", "hand", "thigh", "shin", "foot", "toe" }
humanoid.FINGERS = limbs.FINGERS

---What a correction may name: "hips", "chest", "head", "left_upper_arm" and so on.
humanoid.ROLES = { "hips", "chest", "head" }
for _, side in ipairs(humanoid.SIDES) do
  for _, part in ipairs(humanoid.PARTS) do
    table.insert(humanoid.ROLES, side .. "_" .. part)
  end
end

---For each role, the name of its bone, or a list with a name for each of several skeletons.
---@alias humanoid.Corrections table<string, string|string[]>

---The number of the bone with a name: exactly, or else but for a prefix such as "mixamorig:".
---@param bones { name: string }[]
---@param name string
---@return integer?
function humanoid.bone_named(bones, name)
  local alike
  for number, bone in ipairs(bones) do
    if bone.name == name then
      return number
    end
    alike = alike or vocabulary.bare(bone.name):lower() == name:lower() and number or nil
  end
  return alike
end

local function numbered(bones, corrections)
  local given = {}
  for role, wanted in pairs(corrections or {}) do
    for _, name in ipairs(type(wanted) == "table" and wanted or { wanted }) do
      given[role] = given[role] or humanoid.bone_named(bones, tostring(name))
    end
  end
  return given
end

---Fills in a pair of limbs. The shape is asked only if names find neither.
---@return humanoid.Limb[] left and right
---@return boolean by_shape
local function find_pair(tree, said, parts, given, by_shape)
  local found = {}
  for place, side in ipairs(humanoid.SIDES) do
    found[place] = limbs.named(tree, said, parts, side)
  end
  local is_unnamed = not found[1] and not found[2]
  found = is_unnamed and { by_shape() } or found
  for place, side in ipairs(humanoid.SIDES) do
    local fixed = {}
    for joint, part in ipairs(parts) do
      fixed[joint] = given[side .. "_" .. part]
    end
    found[place] = limbs.corrected(tree, found[place], fixed)
  end
  return found, is_unnamed
end

local function assign(roles, parts, pair)
  for place, side in ipairs(humanoid.SIDES) do
    for joint, part in ipairs(parts) do
      roles[side][part] = pair[place] and pair[place][joint]
    end
  end
end

local function shoulder_of(tree, said, roles, side)
  local arm, other = roles[side].upper_arm, roles[side == "left" and "right" or "left"].upper_arm
  local named = lists.filter(names.candidates(said, "shoulder", side), function(number)
    return not tree:holds(arm, number)
  end)
  local top = other and tree:between(tree:fork(arm, other), tree:parent(arm))[1]
  return named[1] or top and not said[top].is_decoy and top or nil
end

local function add_ends(tree, said, roles, given)
  for _, side in ipairs(humanoid.SIDES) do
    local own = roles[side]
    own.toe = given[side .. "_toe"] or own.foot and limbs.toe(tree, said, own.foot)
    own.shoulder = given[side .. "_shoulder"]
      or own.upper_arm and shoulder_of(tree, said, roles, side)
    own.fingers = own.hand and limbs.fingers(tree, said, own.hand) or {}
  end
end

---Call it in a step. It never fails: `humanoid.missing` says what was not found.
---@param bones table[] of a motion
---@param corrections? humanoid.Corrections names that this skeleton lacks are passed over
---@return humanoid.Roles
function humanoid.match(bones, corrections)
  local tree, said, given = Tree.new(bones), names.read(bones), numbered(bones, corrections)
  local roles = { spine = {}, neck = {}, left = {}, right = {} }
  local legs, by_shape = find_pair(tree, said, limbs.LEG, given, function()
    return shape.legs(tree, said)
  end)
  local stands = legs[1] and legs[1][3] and legs[2] and legs[2][3]
  local arms = find_pair(tree, said, limbs.ARM, given, function()
    if stands then
      return shape.arms(tree, legs[1], legs[2])
    end
  end)
  roles.by = by_shape and "shape" or "name"
  assign(roles, limbs.LEG, legs)
  assign(roles, limbs.ARM, arms)
  add_ends(tree, said, roles, given)
  if stands then
    find_trunk(tree, said, roles, given)
  end
  roles.riders = roles.hips and find_riders(tree, said, roles) or {}
  return roles
end

---The roles that a body cannot do without, and that were not found: the hips and both legs.
---@param roles humanoid.Roles
---@return string[]
function humanoid.missing(roles)
  local missing = {}
  for _, side in ipairs(humanoid.SIDES) do
    for _, part in ipairs(limbs.LEG) do
      if not roles[side][part] then
        table.insert(missing, side .. "_" .. part)
      end
    end
  end
  if #missing == 0 and not roles.hips then
    table.insert(missing, "hips")
  end
  return missing
end

return humanoid
