-- Finds an arm that lies against the body or over it, by lines and colour edges.
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"
local rm = require "rigmill"

local covered = {}

-- As shares of the stature.
local BONES, RADII = { 0.17, 0.205, 0.245 }, { 0.028, 0.04, 0.055, 0.072, 0.092, 0.12 }

-- Places for a shoulder: radii below the neck, and shares of the way out to the outline.
local DROPS, OUTER, ANYWHERE = { 0.8, 1.8 }, { 1, 0.85 }, { 1, 0.85, 0.5, 0.1 }

local MOST_DISCS = 64 -- that rm.figure.limb takes in a list

local SEEN, PLAIN, OUTLINE_BONUS = 0.42, 0.85, 0.1 -- scores

local function disc(point, radius, score)
  return { x = point.x, y = point.y, radius = math.max(radius, 1), score = score }
end

local function add_shoulders(starts, shape, torso, sought, radius)
  local chest, side, spreads =
    torso.chest, sought.side, sought.depth == "near" and ANYWHERE or OUTER
  local usual = sought.other_arm and sought.other_arm.radius
    or math.max(0.33 * chest.radius, 0.04 * torso.stature)
  local oddness = math.abs(math.log(radius / usual))
  for _, drop in ipairs(DROPS) do
    local row = torso.neck.y + drop * radius + 0.03 * torso.stature
    local outline = shape:reach({ x = chest.x, y = row + radius }, side, 0)
    local outermost = line.clamp(outline, 0.7 * chest.radius, 1.3 * chest.radius) - radius
    for _, out in ipairs(spreads) do
      local at = { x = chest.x + side * out * math.max(outermost, 0), y = row }
      table.insert(starts, disc(at, radius, 0.1 * out - 0.15 * oddness))
    end
  end
end

local function shoulders(shape, torso, sought)
  local starts = {}
  for index, share in ipairs(RADII) do
    local radius = share * torso.stature
    if index == 1 or radius < 0.85 * torso.chest.radius then
      add_shoulders(starts, shape, torso, sought, radius)
    end
  end
  return starts
end

local function add_limb_discs(discs, fit, first, score)
  for index = first, #fit.points - 1 do
    for step = 0, 3 do
      local at = line.between(fit.points[index], fit.points[index + 1], step / 4)
      table.insert(discs, disc(at, 1.5 * fit.radius, score))
    end
  end
end

local function search_for(torso, starts, sought)
  local side, branches, other_arm = sought.side, sought.branches, sought.other_arm
  local search = { starts = starts, lengths = {}, ends = {} }
  search.lift_cost, search.bend_cost = 0.8, 0.6
  for index, share in ipairs(BONES) do
    search.lengths[index] = share * torso.stature
  end
  search.avoid = { disc(torso.head, 1.2 * torso.head.radius, 2) }
  for _, leg in ipairs(torso.legs) do
    add_limb_discs(search.avoid, leg, 2, 1)
  end
  if other_arm then
    add_limb_discs(search.avoid, other_arm, 1, 1.5)
  end
  for _, branch in ipairs(branches) do
    local is_on_side = torso:side_of(branch) == side and torso:level_of(branch.tip) > 0
    if is_on_side and sought.depth == "near" and torso:is_cloth(branch) then
      local middle = line.along(branch.free, branch.length / 3)
      if #search.avoid < MOST_DISCS then
        table.insert(search.avoid, disc(middle, branch.length / 2, 1))
      end
    elseif is_on_side then
      local fist =
        line.along(branch.free, math.min(branch.length - branch.radius, 0.3 * torso.stature))
      local score = 0.3 * math.min(branch.slenderness / limbs.SLENDER, 1.3)
      table.insert(search.ends, disc(fist, 0.12 * torso.stature, score))
    end
  end
  return search
end

---A far arm shows only beside the body.
local function is_at_outline(shape, found, side)
  local most = 1.5 * found.radius + 1.5
  return math.min(shape:reach(found[2], side, 0), shape:reach(found[3], side, 0)) <= most
end

local function joints_of(found)
  local shoulder, elbow, fist = unpack(found)
  local wrist = line.towards(fist, elbow, math.min(found.radius, line.distance(fist, elbow) / 3))
  local tip = line.towards(fist, elbow, -found.radius)
  return { shoulder, line.towards(elbow, shoulder, found.radius / 3), wrist, tip }
end

---@class cut.Sought
---@field side integer of the picture, -1 or 1
---@field depth "near"|"far"|"level"
---@field branches cut.Branch[] any of which may be its hand
---@field other_arm? cut.Fit

---@param shape cut.Shape
---@param torso cut.Torso
---@param sought cut.Sought
---@return cut.Fit? nil if the edges show none
function covered.arm(shape, torso, sought)
  local side, is_far = sought.side, sought.depth == "far"
  local starts = shoulders(shape, torso, sought)
  local search = search_for(torso, starts, sought)
  local found = rm.figure.limb(shape.image, search)
  if not found then
    return nil
  end
  local is_outer, is_over_head = is_at_outline(shape, found, side), found[3].y < torso.neck.y
  local score = found.score + (is_outer and OUTLINE_BONUS or 0)
  if score < (is_over_head and PLAIN or SEEN) or is_far and not is_outer then
    return nil
  end
  local confidence = (is_far and 0.15 or 0.3) + 0.5 * (score - SEEN) / (PLAIN - SEEN)
  return {
    points = joints_of(found),
    radius = found.radius,
    confidence = math.min(confidence, 0.8),
    doubt = "the arm lies against the body, and its edges are faint",
    over_body = not is_far,
    is_half_hidden = is_far or is_outer and sought.depth == "level",
  }
end

return covered
