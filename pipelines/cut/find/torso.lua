-- A biped's trunk and legs, and where its other branches lie on them.
local boots = require "pipelines.cut.find.boots"
local legs = require "pipelines.cut.find.legs"
local line = require "pipelines.cut.find.line"
local stubs = require "pipelines.cut.find.stubs"

---@class cut.Torso
---@field trunk cut.Node[] from the head to the hips
---@field head cut.Node
---@field neck cut.Point
---@field hips cut.Point
---@field waist number the row of the hips, or lower if boots go far up behind the body
---@field chest { x: number, y: number, radius: number } level with the shoulders
---@field stature number from the neck to the ground
---@field legs cut.Fit[]
local Torso = {}
Torso.__index = Torso

local SHOULDER_DROP = 0.12 -- of the stature, below the neck
local CLOTH = { radius = 0.08, length = 0.4 } -- of the stature
local TAIL = { swelling = 1.5, length = 0.5, radius = 0.4, level = 0.3, taper = 0.55 }
local JAW = 1.6 -- radii of the head, from its middle
local LOWEST_LEVEL = 1.1

local function nearest_row(nodes, row)
  return (line.best(nodes, function(node)
    return -math.abs(node.y - row)
  end))
end

---@param shape cut.Shape
---@param spine cut.Node[]
---@param toes cut.Node[]
---@return cut.Torso
function Torso.new(shape, spine, toes, neck, head)
  local torso = { head = head, neck = neck, stature = math.max(shape.ground - neck.y, 1) }
  torso.legs, torso.trunk = legs.fit(shape, spine, toes, legs.hip_row(shape, neck))
  stubs.shorten(shape, torso.legs)
  local waist = (torso.legs[1].points[1].y + torso.legs[2].points[1].y) / 2
  boots.refit(shape, torso.legs)
  torso.hips = line.between(torso.legs[1].points[1], torso.legs[2].points[1], 0.5)
  torso.waist = math.max(waist, torso.hips.y)
  local row = neck.y + SHOULDER_DROP * torso.stature
  local middle, wide =
    nearest_row(torso.trunk, row), nearest_row(torso.trunk, (row + torso.hips.y) / 2)
  local radius = math.max(middle.radius, wide.radius)
  torso.chest =
    { x = (middle.x + wide.x) / 2, y = math.min(row, (neck.y + torso.hips.y) / 2), radius = radius }
  return setmetatable(torso, Torso)
end

---@param branch cut.Branch
---@return integer side of the picture, -1 or 1
function Torso:side_of(branch)
  local middle = line.along(branch.free, branch.length / 3)
  return middle.x < (branch.path[1].x + self.chest.x) / 2 and -1 or 1
end

---@param point cut.Point
---@return number from 0 at the neck to 1 at the hips
function Torso:level_of(point)
  return (point.y - self.neck.y) / math.max(self.waist - self.neck.y, 1)
end

---@param branch cut.Branch
---@return boolean
function Torso:is_on_head(branch)
  local is_high = branch.free[1].y < self.neck.y - branch.radius
  local is_jaw = branch.path[1].y < self.neck.y + branch.radius
    and branch.tip.y < self.neck.y + branch.radius
    and line.distance(branch.tip, self.head) < JAW * self.head.radius
  return is_jaw or is_high and branch.path[1].y < self.neck.y
end

---Whether a branch grows between the neck and the hips, and is at least so slender.
---@param branch cut.Branch
---@param slenderness number
---@return boolean
function Torso:bears(branch, slenderness)
  local is_between = not self:is_on_head(branch) and self:level_of(branch.free[1]) < LOWEST_LEVEL
  return is_between and branch.slenderness >= slenderness and not self:is_tail(branch)
end

---A reptile's tail is nearly as thick as its trunk, and thins all the way to its tip. An arm
---thickens again at its hand.
---@param branch cut.Branch
---@return boolean
function Torso:is_tail(branch)
  local thinnest = math.huge
  for _, node in ipairs(branch.free) do
    thinnest = math.min(thinnest, node.radius)
    if node.radius > thinnest + TAIL.swelling then
      return false
    end
  end
  local entry, further = branch.free[1], line.along(branch.free, branch.length / 3)
  local near_tip = line.along(branch.free, 0.8 * branch.length)
  return near_tip.radius < TAIL.taper * entry.radius
    and entry.y - further.y < math.abs(further.x - entry.x) -- a blade is held up
    and branch.length > TAIL.length * self.stature
    and line.radius(branch.free, 0.8) > TAIL.radius * self.chest.radius
    and self:level_of(branch.free[1]) > TAIL.level
end

---A cape is long, far broader than an arm, and stands free only where it flies out.
---@param branch cut.Branch
---@return boolean
function Torso:is_cloth(branch)
  local least = math.max(CLOTH.radius * self.stature, self.chest.radius / 2)
  local is_large = line.radius(branch.free, 0.75) > least
    and branch.length > CLOTH.length * self.stature
  local entry, tip = branch.free[1], branch.tip
  return is_large and tip.y - entry.y < 2.5 * math.abs(tip.x - entry.x)
end

return Torso
