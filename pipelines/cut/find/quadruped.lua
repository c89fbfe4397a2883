-- Fits the plan of a quadruped, seen from the side, and says how well a shape suits it.
local Shape = require "pipelines.cut.find.shape"
local decisions = require "pipelines.art.decisions"
local head = require "pipelines.cut.find.head"
local limbs = require "pipelines.cut.find.limbs"
local line = require "pipelines.cut.find.line"
local lists = require "pipelines.base.lists"
local trailing = require "pipelines.cut.find.trailing"

local quadruped = {}

local HIGHEST_FOOT, GROUNDED = 0.25, 0.13 -- of the height, above the ground
local FAR_FOOT = 0.18 -- where perspective may put one
local BARREL_SHARE = 0.7 -- of the thickest place between the legs
local ANKLE = 0.7 -- of the way down a leg
local POINTING = { 0.4, 0.8 } -- the sine of a foot's slant: less may be only a corner of a hoof
local UPRIGHT = 1.3 -- times as wide as it is tall, at the most
local TOWERING = { above = 2.2, aside = 0.17 } -- radii of the barrel; shares of the stance
local NARROW = { depth = 0.04, least = 0.18, most = 0.38 } -- of the height
local TOES_WEIGHT = 0.6
local ramp = decisions.ramp

-- What makes a branch a leg: the share of its length that it descends, and its length in half-widths.
local STANDING, SPRAWLED = { descent = 0.45, length = 1.8 }, { descent = 0.15, length = 0.9 }
local LOW = 1.7 -- times as far as upwards, its bulk spreads sideways

---A lizard or a beetle. A biped that holds out a spear is as long, but has no bulk there.
local function is_low(shape)
  local across, down = 0, 0
  for y = 0, shape.width > LOW * shape.height and shape.ground or -1, 2 do
    for x = 0, shape.width, 2 do
      if shape:holds(x, y) then
        across, down = across + (x - shape.centre.x) ^ 2, down + (y - shape.centre.y) ^ 2
      end
    end
  end
  return across > LOW ^ 2 * down
end

local function feet_of(shape)
  local feet = {}
  for _, tip in ipairs(shape.tips) do
    if shape.ground - tip.y < HIGHEST_FOOT * shape.height then
      table.insert(feet, tip)
    end
  end
  return feet
end

---The thick part of the way between the two outermost feet, from the picture's left.
local function barrel_of(feet)
  local left = line.best(feet, function(foot)
    return -foot.x
  end)
  local right = line.best(feet, function(foot)
    return foot.x
  end)
  local path = Shape.path(left, right)
  local least, first, last = BARREL_SHARE * line.radius(path, 1), nil, nil
  for index, node in ipairs(path) do
    if node.radius >= least then
      first, last = first or index, index
    end
  end
  return line.slice(path, first or 1, last)
end

---How much of a branch no other leg has. A heel has next to none beside its toe.
local function own_length(branch, legs)
  local own, shin = branch.length, line.along(branch.free, 0.65 * branch.length)
  for _, other in ipairs(legs) do
    local beside = line.nearest(other.free, shin)
    if line.distance(beside, shin) < math.max(beside.radius, shin.radius) then
      return 0
    end
    local shared = Shape.shared(branch.path, other.path)
    own = math.min(own, line.length(line.slice(branch.path, math.max(shared, 1))))
  end
  return own
end

---The branches that end at a foot, from the picture's left.
local function legs_of(shape, barrel, feet, rule)
  local all, legs = {}, {}
  for index, foot in ipairs(feet) do
    all[index] = Shape.branch(barrel, foot)
  end
  while #legs < 4 do
    local leg = line.best(all, function(branch)
      local own = own_length(branch, legs)
      local descends = branch.tip.y - branch.free[1].y > rule.descent * branch.length
      local is_tail = legs[1]
        and branch.radius < 0.6 * legs[1].radius
        and shape.ground - branch.tip.y > GROUNDED * shape.height
      if
        descends
        and not is_tail
        and own > math.max(rule.length * branch.radius, 0.3 * branch.length, 3)
      then
        return 0.3 * own + branch.tip.y
      end
    end)
    if not leg then
      break
    end
    table.insert(legs, leg)
  end
  table.sort(legs, function(first, second)
    return first.free[1].x + first.tip.x < second.free[1].x + second.tip.x
  end)
  return legs
end

---The first and the last leg. A hand or a weapon may hang near the ground, so those on it go first.
local function outermost(shape, legs)
  local grounded = lists.filter(legs, function(leg)
    return shape.ground - leg.tip.y < FAR_FOOT * shape.height
  end)
  local chosen = #grounded >= 2 and grounded or legs
  return { chosen[1], chosen[#chosen] }
end

---The least that the figure rises over its barrel: a beast has a back there, and a biped a trunk.
local function headroom(shape, barrel)
  local least = math.huge
  for _, node in ipairs(barrel) do
    least = math.min(least, shape:reach(node, 0, -1))
  end
  return least
end

---A lifted leg counts in part.
local function count_grounded(shape, legs)
  local count = 0
  for _, leg in ipairs(legs) do
    count = count + ramp((shape.ground - leg.tip.y) / shape.height, HIGHEST_FOOT, GROUNDED)
  end
  return count
end

---An ape's or a golem's fists hang nearly to the ground, outside its two feet.
local function are_fists_outermost(shape, legs)
  if #legs < 4 or shape.width > UPRIGHT * shape.height then
    return false
  end
  local fists, feet = math.max(legs[1].tip.y, legs[4].tip.y), math.min(legs[2].tip.y, legs[3].tip.y)
  local armpits = math.max(legs[1].free[1].y, legs[4].free[1].y)
  return fists < feet and armpits < math.min(legs[2].free[1].y, legs[3].free[1].y)
end

---A biped's feet are close together, under its middle, however low its fists hang.
local function stands_narrowly(shape)
  local left, right = math.huge, -math.huge
  for y = math.floor(shape.ground - NARROW.depth * shape.height), shape.ground do
    for x = 0, shape.image.width - 1 do
      if shape:holds(x, y) then
        left, right = math.min(left, x), math.max(right, x)
      end
    end
  end
  local width = right - left
  local is_central = math.abs((left + right) / 2 - shape.centre.x) < width / 3
  local is_long = shape.width > shape.height -- a tall beast may be seen from the front
  return is_central
    and is_long
    and width > NARROW.least * shape.height
    and width < NARROW.most * shape.height
end

---@class cut.Beast
---@field barrel cut.Node[]
---@field legs cut.Branch[]
---@field score number above 1 or so for a quadruped

---@param shape cut.Shape
---@return cut.Beast? nil if it has no legs at two ends
function quadruped.survey(shape)
  local feet = feet_of(shape)
  local barrel = #feet >= 2 and barrel_of(feet)
  local legs, is_long = barrel and legs_of(shape, barrel, feet, STANDING) or {}, is_low(shape)
  if barrel and is_long and #legs < 2 then
    legs = legs_of(shape, barrel, feet, SPRAWLED)
  end
  if not barrel or #legs < 2 then
    return nil
  end
  local outer = outermost(shape, legs)
  barrel = barrel_of { outer[1].tip, outer[2].tip }
  local first, last, radius = barrel[1], barrel[#barrel], line.radius(barrel, 1)
  local centre = line.between(outer[1].tip, outer[2].tip, 0.5)

  local upright = head.middle(shape, shape.centre, -0.3, 1.2)
  local joined = math.abs(outer[1].path[1].x - outer[2].path[1].x) / radius
  local above, grounded = headroom(shape, barrel) / radius, count_grounded(shape, legs)
  local is_towering = math.min(first.y, last.y) - upright.y > TOWERING.above * radius
    and math.abs(upright.x - centre.x)
      < TOWERING.aside * math.abs(outer[2].tip.x - outer[1].tip.x)
  local signs = decisions
    .signs()
    :add(ramp((last.x - first.x) / radius, 0.8, 2.0), 0.6, "its body lies level")
    :add(ramp(joined, 0.4, 1.2), 0.4, "its legs are at two ends")
    :add(ramp(grounded, 2, 4), 0.8, "it stands on more than two legs")
    :add(ramp(shape.width / shape.height, 0.8, 1.4), 0.3, "it is long")
    :add(is_long, 1, "it lies low")
    :add(ramp(math.abs(upright.x - centre.x) / radius, 0.4, 1.2), 0.4, "its head is at one end")
    :add(are_fists_outermost(shape, legs) and 1 or 0, -1.4, "its outer limbs hang like arms")
    :add(is_towering and ramp(grounded, 4, 3.3), -1, "its head is high over its middle")
    :add(stands_narrowly(shape) and 1 or 0, -0.7, "its feet are close together")
    :add(ramp(above, 1.3, 2.2), -0.6, "it has no back")
    :add(ramp(above, 1.4, 1.1), 0.3, "it has a back")
    :add(ramp(line.radius(barrel, 0) / shape.girth, 0.55, 0.3), -1.8, "too little joins its legs")
    :add(ramp(shape.width / shape.height, 0.65, 0.45), -1, "it is tall")
    :add(
      #legs == 2 and ramp(shape.width / shape.height, 0.9, 0.7),
      -0.4,
      "it is upright on two legs"
    )
    :add(
      ramp(math.abs(legs[1].free[1].y - legs[#legs].free[1].y) / shape.height, 0.15, 0.3),
      -0.5,
      "its legs start at two heights"
    )
  return { barrel = barrel, legs = legs, score = (decisions.weigh(signs)) }
end

---Two groups, parted at the widest gap that leaves at most two legs in each.
local function ends_of(legs)
  local _, _, last = line.best(legs, function(leg, index)
    if legs[index + 1] and index <= 2 and #legs - index <= 2 then
      return legs[index + 1].free[1].x - leg.free[1].x
    end
  end)
  return line.slice(legs, 1, last), line.slice(legs, last + 1)
end

---The nearer foot is drawn lower.
local function pair_of(group, barrel, facing)
  local fits = {}
  for index, branch in ipairs(group) do
    local above = line.nearest(barrel, branch.free[1])
    local points = limbs.rooted(branch, above.y + above.radius / 3, branch.length / 2)
    local confidence = line.clamp(branch.slenderness / 3, 0.2, 0.9)
    fits[index] = limbs.along(points, branch, confidence, "little of the leg shows")
  end
  local near, _, index = line.best(fits, function(fit)
    return fit.points[4].y + fit.radius
  end)
  return { [facing] = { near }, [facing == "left" and "right" or "left"] = { fits[3 - index] } }
end

local function over(group, barrel)
  local x = (group[1].free[1].x + group[#group].free[1].x) / 2
  local node = line.nearest(barrel, { x = x, y = barrel[math.ceil(#barrel / 2)].y })
  return { x = (node.x + x) / 2, y = node.y }
end

local function neck_of(trunk, chest, middle)
  local _, last = line.nearest(trunk, chest)
  local neck, score = line.best(line.slice(trunk, 1, last), function(node)
    local away = line.distance(node, middle) / middle.radius
    return -math.log(math.max(node.radius, 1) / middle.radius) - 0.5 * math.abs(away - 1.1)
  end)
  return neck, line.clamp(0.75 + score, 0.2, 0.9)
end

---@return number from -1, if all toes plainly point left, to 1
local function way_of_toes(legs)
  local way = 0
  for _, leg in ipairs(legs) do
    local ankle = line.along(leg.free, ANKLE * leg.length)
    way = way + (leg.tip.x - ankle.x) / math.max(line.distance(leg.tip, ankle), 1) / #legs
  end
  return ramp(way, unpack(POINTING)) - ramp(-way, unpack(POINTING))
end

---The head is the higher and bulkier end, the tail is the thinner, and toes point forwards.
local function facing_of(shape, beast, centre)
  local reach = line.radius(beast.barrel, 1)
  local ends = {}
  for side = -1, 1, 2 do
    local _, score = line.best(shape.nodes, function(node)
      if (node.x - centre.x) * side >= reach / 2 and node.radius > reach / 4 then
        return 2 * math.min(node.radius, 0.7 * reach)
          - 0.7 * node.y
          + 0.5 * math.abs(node.x - centre.x)
      end
    end)
    ends[side] = math.max(score, -shape.height) / reach
  end
  local tail, slenderness = line.best(shape:branches(beast.barrel, beast.legs), function(branch)
    return line.radius(branch.free, 0.9) < 0.4 * reach
        and branch.length > reach / 2
        and branch.length / reach
      or nil
  end)
  local leaning = ends[1] - ends[-1] + TOES_WEIGHT * way_of_toes(beast.legs)
  if tail then
    leaning = leaning + (tail.free[1].x < centre.x and 0.4 or -0.4) * math.min(slenderness, 1.5)
  end
  return leaning < 0 and "left" or "right"
end

---@param shape cut.Shape
---@param beast cut.Beast
---@param facing? "left"|"right"|"front"
---@return cut.Fitted
function quadruped.fit(shape, beast, facing)
  local barrel, hind, front = beast.barrel, ends_of(beast.legs)
  local centre = line.between(barrel[1], barrel[#barrel], 0.5)
  if facing ~= "left" and facing ~= "right" then
    facing = facing_of(shape, beast, centre)
  end
  local turn = facing == "left" and -1 or 1
  if turn < 0 then
    hind, front = front, hind
  end
  local middle = head.middle(shape, { x = centre.x - turn * shape.width }, 0.9, 2.6)
  local hips, chest = over(hind, barrel), over(front, barrel)
  local trunk = Shape.path(middle, turn < 0 and barrel[#barrel] or barrel[1])
  local neck, confidence = neck_of(trunk, chest, middle)
  local ahead, above = (neck.x - chest.x) * turn, chest.y - neck.y
  if ahead < -0.5 * middle.radius or math.max(ahead, above) < 0.3 * middle.radius then
    chest = line.between(hips, neck, 0.7) -- a head with no neck is the front of the body
  end
  local fitted = {
    stance = { kind = "quadruped", view = "side", facing = facing },
    hips = hips,
    chest = chest,
    neck = neck,
    crown = { x = middle.x + turn * 0.9 * middle.radius, y = middle.y },
    neck_confidence = confidence,
    arms = pair_of(front, barrel, facing),
    legs = pair_of(hind, barrel, facing),
  }
  fitted.trails = trailing.among(shape, shape:branches(trunk, beast.legs), fitted, function(branch)
    if (branch.free[1].x - hips.x) * turn < 0 then
      return "tail"
    end
    return line.distance(branch.free[1], middle) < 1.6 * middle.radius and "ear" or nil
  end)
  return fitted
end

return quadruped
