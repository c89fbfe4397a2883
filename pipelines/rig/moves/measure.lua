-- Makes a figure from a rig's bones and their roles: finds its size, how it stands, which arm acts,
-- and how far it can lean.
local Figure = require "pipelines.rig.moves.figure"
local anatomy = require "pipelines.rig.moves.anatomy"
local feet = require "pipelines.rig.moves.feet"
local lists = require "pipelines.base.lists"
local shapes = require "pipelines.rig.moves.shapes"

local CROOKED = 15 -- degrees of a drawn knee that say which way it bends
local TRACKS = { side = 0.2, three_quarter = 0.35, front = 1 } -- how much of the hips' width the feet keep
local CLOSING = 0.14 -- legs by which a foot may move in towards the other, to walk
local MOST_DROP = 0.1 -- of a leg
local MOST_DRAWN_UP = { biped = 0.1, quadruped = 0.3 } -- the same; a deep body has room for more
local MOST_DEPTH = 0.06 -- of its height; further up, a foot is seen to float
local LEGGY = 0.36 -- of its height: a figure on shorter legs is top-heavy
local TALL_LEGS, SQUAT_LEGS = 0.25, 0.13 -- of its height
local STRIKING = { bare = 0.7, laden = 0.4 } -- the give of an arm that can deal a blow
local CLAIMS = { asked = 8, laden = 4, able = 2, leading = 0.6 } -- of an arm to act, beside its give
local CLEARING = { wrist = 50, least = 45, most = 110 } -- degrees, to get out of the ground
local MOST_LEAN = 90

local sign = anatomy.sign

local function is_near(limb, index, list)
  if limb.side and list[1].side then
    return limb.side == list[1].side
  end
  return index % 2 == 1
end

local function add_legs(figure, list, is_fore)
  local middle = 0
  for _, limb in ipairs(list) do
    middle = middle + figure:joint(limb[1])[1] / #list
  end
  for index, limb in ipairs(list) do
    local leg = anatomy.leg(figure, limb)
    leg.is_near, leg.is_fore, leg.side = is_near(limb, index, list), is_fore, figure.forward
    local inward = (middle - leg.hip[1]) * (1 - TRACKS[figure.roles.view or "side"])
    local closing = leg.shin and CLOSING * leg.length or 0
    leg.track = leg.hip[1] + shapes.clamp(inward, -closing, closing)
    if figure.roles.plan == "quadruped" then
      local usual = is_fore and figure.forward or -figure.forward
      leg.side, leg.track = math.abs(leg.crook) > CROOKED and sign(leg.crook) or usual, leg.hip[1]
      leg.acts = is_fore and index == 1
    elseif figure.is_frontal then
      leg.side = sign(leg.hip[1] - middle)
    end
    if leg.slides then
      leg.track = leg.home
    end
    table.insert(figure.legs, leg)
    figure.size, figure.give =
      math.min(figure.size, leg.length), math.min(figure.give, limb.give or 1)
  end
end

---The arm that was asked for; else one that holds a thing; else the one that is best seen.
local function add_arms(figure, list)
  local best, most = nil, -1
  for index, limb in ipairs(list) do
    local arm = anatomy.arm(figure, limb)
    arm.is_near = is_near(limb, index, list)
    local is_asked = figure.roles.hand ~= nil and limb.side == figure.roles.hand
    local leads = figure.roles.view ~= "side" and arm.outward == figure.forward
    local can_strike = arm.give >= (arm.holds and STRIKING.laden or STRIKING.bare)
    local claim = arm.give
      + (is_asked and CLAIMS.asked or 0)
      + (arm.holds and CLAIMS.laden or 0)
      + (can_strike and CLAIMS.able or 0)
      + (leads and CLAIMS.leading or 0)
    figure.is_armed = figure.is_armed or can_strike
    if claim > most then
      best, most = arm, claim
    end
    table.insert(figure.arms, arm)
  end
  if best then
    best.acts = true
  end
end

---An arm is turned at its wrist and then its shoulder, and any other bone with an outline where it is.
local function add_hangers(figure)
  local roles, arms = figure.roles, {}
  for _, arm in ipairs(figure.arms) do
    arms[arm.hand or arm.upper] = arm
  end
  local is_foot = lists.set(lists.pluck(figure.legs, "foot"))
  for bone in pairs(roles.outlines or {}) do
    if bone ~= roles.hips and bone ~= roles.head and not is_foot[bone] then
      local arm = arms[bone] or { upper = bone, give = 1 }
      local most = math.max(CLEARING.most * arm.give, CLEARING.least)
      if arm.holds and arm.hand then
        table.insert(figure.hangers, { pivot = bone, bone = bone, most = CLEARING.wrist })
      elseif arm.holds then
        most = most + CLEARING.wrist
      end
      table.insert(figure.hangers, { pivot = arm.upper, bone = bone, most = most })
    end
  end
end

---A wide hem or a low belly would be driven into the ground.
local function find_leans(figure)
  local leans, hips, head = {}, figure.roles.hips, figure.roles.head or figure.roles.hips
  local floor = math.max(figure.overhang, figure:lowest(figure:place_trunk {}, head))
    + Figure.SCUFF * figure.height
  for index, way in ipairs { -1, 1 } do
    local lean = 0
    repeat
      lean = lean + 2
      local values = figure:place_trunk { rock = way * figure.forward * lean / figure.energy }
      local lowest = math.max(figure:lowest(values, hips), figure:lowest(values, head))
    until lean >= MOST_LEAN or lowest > floor
    leans[index] = way * lean
  end
  figure.leans = leans
end

---@return number[] needs by leg, how far its hip must sink for its foot to reach the ground
---@return number least
---@return number most
local function needs_of(figure)
  local values, goals = figure:place_trunk {}
  local needs, least, most = {}, math.huge, -math.huge
  for index, leg in ipairs(figure.legs) do
    needs[index] = goals[index][2] - feet.hip(figure, values, leg)[2] - leg.length
    least, most = math.min(least, needs[index]), math.max(most, needs[index])
  end
  return needs, least, most
end

---A beast that is seen at a slant has its far feet higher in the picture than any leg could make up
---for. They keep some of that, or its near legs would have to crumple.
local function set_feet_back(figure)
  local needs, least = needs_of(figure)
  for index, leg in ipairs(figure.legs) do
    local beyond = needs[index] - least - MOST_DROP * figure.size
    leg.depth = shapes.clamp(beyond, 0, MOST_DEPTH * figure.height)
  end
end

---A far leg is drawn shorter. Its hip is let down, and if that is not enough the near hip is drawn
---up, so that the near knee need not bend to match.
local function even_legs(figure)
  local needs, least, most = needs_of(figure)
  local excess = math.max(most - least - MOST_DROP * figure.size, 0)
  least = least + math.min(excess, MOST_DRAWN_UP[figure.roles.plan or "biped"] * figure.size)
  for index, leg in ipairs(figure.legs) do
    leg.drop = leg.slides and 0 or math.min(needs[index] - least, MOST_DROP * leg.length)
  end
end

---@param skeleton rig.Skeleton
---@param roles table checked against it
---@return moves.Figure
return function(skeleton, roles)
  local figure = setmetatable({ skeleton = skeleton, roles = roles, legs = {}, arms = {} }, Figure)
  figure.forward, figure.is_frontal = roles.facing == "left" and -1 or 1, roles.view == "front"
  figure.energy, figure.size, figure.height = roles.energy or 1, math.huge, 1
  figure.stand, figure.poise, figure.give, figure.squat = 0, 1, 1, 0
  figure.lying, figure.tuck, figure.droop = 0, 0, 0
  figure.hangers, figure.leans, figure.stockiness = {}, { -math.huge, math.huge }, 0
  for _, world in pairs(skeleton.world) do
    figure.height = math.max(figure.height, -world[6])
  end
  add_legs(figure, roles.legs or {})
  if roles.plan == "quadruped" then
    add_legs(figure, roles.arms or {}, true)
    set_feet_back(figure)
  else
    add_arms(figure, roles.arms or {})
  end
  if #figure.legs > 0 then
    figure.poise = shapes.clamp(figure.size / figure.height / LEGGY, 0.5, 1)
    figure.squat = shapes.ramp(figure.size / figure.height, TALL_LEGS, SQUAT_LEGS)
    local is_soft = roles.plan ~= "quadruped" and not roles.pixel
    figure.stockiness = is_soft and shapes.ramp(figure.size / figure.height, LEGGY, SQUAT_LEGS) or 0
    even_legs(figure)
    local values, goals = figure:place_trunk {}
    figure.stand = feet.shortfall(figure, values, goals, feet.AT_EASE)
  else
    figure.size = figure.height / 4
  end
  figure.overhang = math.max(figure:underside((figure:place_trunk {})), 0)
  add_hangers(figure)
  find_leans(figure)
  return figure
end
