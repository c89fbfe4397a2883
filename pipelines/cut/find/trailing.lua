-- Tells tails, ears and capes among the branches that are no limbs.
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"

local trailing = {}

---@class cut.Trail
---@field kind "tail"|"ear"|"cape"
---@field parent string a joint
---@field points cut.Point[]

local SHORTEST = 0.11 -- of the figure's longer side
local SLENDER = { ear = 3.5, tail = 2.6, cape = 2.6 }
local MIRRORED = 0.08 -- of its height
local BONE_LENGTH, MOST_BONES = 0.09, 4
local MOST = { ear = 4, tail = 1, cape = 1 }

local function points_of(branch, size)
  local bones = line.clamp(math.floor(branch.length / (BONE_LENGTH * size)), 2, MOST_BONES)
  local points = { branch.free[1] }
  for bone = 1, bones do
    table.insert(points, (line.along(branch.free, branch.length * bone / bones)))
  end
  return points
end

local function is_in_limb(branch, fitted)
  local arms, legs = fitted.arms, fitted.legs
  for _, fits in ipairs { arms.left, arms.right, legs.left, legs.right } do
    for _, fit in ipairs(fits) do
      if limbs.passes(fit, branch) then
        return true
      end
    end
  end
  return false
end

---The two corners of a skirt mirror each other, and a tail has no twin.
local function is_hem(shape, branch, fitted)
  local mirrored = { x = 2 * fitted.hips.x - branch.tip.x, y = branch.tip.y }
  local twin = line.nearest(shape.tips, mirrored)
  local is_twin = twin ~= branch.tip and line.distance(twin, mirrored) < MIRRORED * shape.height
  return is_twin and fitted.stance.view == "front"
end

---@param shape cut.Shape
---@param branches cut.Branch[] the longest first
---@param fitted cut.Fitted
---@param kind_of fun(branch: cut.Branch): string? by where it grows
---@return cut.Trail[]
function trailing.among(shape, branches, fitted, kind_of)
  local PARENTS = { ear = "head", tail = "hips", cape = "chest" }
  local trails, counts, size =
    {}, { ear = 0, tail = 0, cape = 0 }, math.max(shape.width, shape.height)
  for _, branch in ipairs(branches) do
    local is_loose = branch.length > SHORTEST * size and not shape:is_in_loop(branch.tip)
    local kind = is_loose and not is_in_limb(branch, fitted) and kind_of(branch)
    if kind == "tail" and is_hem(shape, branch, fitted) then
      kind = nil
    end
    if kind and branch.slenderness > SLENDER[kind] and counts[kind] < MOST[kind] then
      counts[kind] = counts[kind] + 1
      table.insert(
        trails,
        { kind = kind, parent = PARENTS[kind], points = points_of(branch, size) }
      )
    end
  end
  return trails
end

return trailing
