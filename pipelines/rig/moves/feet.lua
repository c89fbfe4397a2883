-- Where a stance puts each foot, and how its leg gets there.
local anatomy = require "pipelines.rig.moves.anatomy"
local matrix = require "pipelines.pack.matrix"
local shapes = require "pipelines.rig.moves.shapes"

local feet = {}

feet.STRAIGHT, feet.AT_EASE = 0.997, 0.99 -- of a leg's length

-- In legs.
local LONGEST_FOOT, LONGEST_BOOT = 0.45, 0.7 -- a longer one rolls less
local LAID_OUT = 0.95 -- from hip to ankle, once the figure lies
local GRAZE = 0.04 -- by which a heel may be in the ground
local SAG = 0.1 -- by which such a leg may come down out of the body
local SLIDE = 0.6 -- by which a leg that cannot turn may shift

local TAKEN_UP = 0.88 -- of its slack, by a leg that shrinks
local THIGH_SHARE = 2 / 3 -- of that
local FRONTAL_ROLL = 0.4 -- a foot that points at the viewer seems to roll less
local SWEPT = 0.15 -- the share of an overturning by which they go with the trunk
local TOPPLED = 0.5 -- the share of a sideways fall by which the feet have left their places

---A boot in one piece leans towards its hip, so that its top stays under the body.
---@param foot moves.Foot
local function roll_of(figure, leg, foot)
  local span = math.max(math.abs(leg.toe[1] - leg.heel[1]), 1)
  if not leg.rolls then
    return 0
  elseif leg.slides and figure.travels then
    return -math.deg(foot.x or 0) * math.min(1, LONGEST_BOOT * leg.length / span)
  end
  local seen = figure.is_frontal and not foot.is_limp and FRONTAL_ROLL or 1
  return (foot.roll or 0) * seen * figure.give * math.min(1, LONGEST_FOOT * leg.length / span)
end

---Where the ankle is when the sole is so placed. The heel or toe that it rolls on does not move.
---@param foot moves.Foot
---@param shift number[] of the whole figure
function feet.goal(figure, leg, foot, shift)
  local roll = roll_of(figure, leg, foot)
  local pivot = roll > 0 and leg.toe or leg.heel
  local turned = anatomy.turned(pivot, figure.forward * roll)
  local x = (figure.travels and leg.track or leg.home)
    + figure.forward * (foot.x or 0) * figure.size
  local lift = (foot.lift or 0) * figure.size * figure.give
  if leg.slides and lift > 0 then
    lift = math.max(lift, figure.roles.pixel or 0) -- or it would be rounded back on to the ground
  end
  local y = -turned[2] - lift
  for _, point in ipairs(foot.is_free and leg.rim or {}) do
    y = math.min(y, GRAZE * leg.length - anatomy.turned(point, figure.forward * roll)[2])
  end
  return {
    x + pivot[1] - turned[1] + shift[1],
    y + shift[2] - leg.depth,
    rotation = leg.level + figure.forward * roll,
    is_free = foot.is_free,
  }
end

function feet.hip(figure, values, leg)
  local posed = figure:posed(values, leg.thigh)
  return { posed[5], posed[6] }
end

---How far the hips must sink for each planted foot to be in reach; below 0, how far they may rise.
function feet.shortfall(figure, values, goals, straightness)
  local most = -math.huge
  for index, leg in ipairs(figure.legs) do
    local hip, goal = feet.hip(figure, values, leg), goals[index]
    if not goal.is_free or leg.slides and figure.travels then -- or the hips jolt as it lifts
      local down = math.sqrt(math.max((straightness * leg.length) ^ 2 - (goal[1] - hip[1]) ^ 2, 0))
      down = leg.slides and leg.ankle[2] - leg.hip[2] or down
      most = math.max(most, goal[2] - down - hip[2])
    end
  end
  return most
end

---@return number degrees by which the trunk has turned a leg
local function carried_turn(figure, values, leg)
  local posed, rest = figure:posed(values, leg.thigh), figure.skeleton.world[leg.thigh]
  return matrix.angle(posed[1], posed[3]) - matrix.angle(rest[1], rest[3])
end

---A leg of a few pixels would fall apart if it turned, and a splayed one would not lift. They shift,
---and a boot rolls on its heel and toe as it does.
local function slide(figure, values, leg, goal, fall)
  local carried, step = carried_turn(figure, values, leg), figure.roles.pixel
  figure:turn(values, leg.thigh, (goal.rotation - carried) * (1 - fall))
  local ankle, most = figure:posed(values, leg.foot), SLIDE * leg.length
  local x = shapes.clamp(goal[1] - ankle[5], -most, most)
  local y = figure:snap(shapes.clamp(goal[2] - ankle[6], -most, step or SAG * leg.length), step)
  local shift = anatomy.turned({ x * (1 - fall), y * (1 - fall) }, -carried)
  figure:move(values, leg.thigh, shift[1], shift[2])
  figure:turn(values, leg.foot, 0)
end

local function draw_in(figure, values, bone, from, to, distance)
  local share = distance / math.max(matrix.distance(from, to), 1e-6)
  figure:move(values, bone, (to[1] - from[1]) * share, (to[2] - from[2]) * share)
end

---A knee that points at the viewer makes its leg look shorter, and a stout one has no room to fold.
local function shrink(figure, values, leg, span)
  local slack = math.max(feet.AT_EASE * leg.length - span, 0)
  local lost = shapes.eased_within(TAKEN_UP * slack, 0, leg.shrink)
  draw_in(figure, values, leg.shin, leg.knee, leg.hip, THIGH_SHARE * lost)
  draw_in(figure, values, leg.foot, leg.ankle, leg.knee, (1 - THIGH_SHARE) * lost)
end

function feet.place(figure, values, leg, goal, fall)
  if leg.slides then
    return slide(figure, values, leg, goal, fall)
  end
  local hip, straightness =
    feet.hip(figure, values, leg), feet.STRAIGHT + (LAID_OUT - feet.STRAIGHT) * fall
  local span = math.max(matrix.distance(hip, goal), 1e-6)
  local share = shapes.clamp(span, leg.folded, straightness * leg.length) / span
  local x, y = hip[1] + (goal[1] - hip[1]) * share, hip[2] + (goal[2] - hip[2]) * share
  if leg.shin then
    if leg.shrink > 0 then
      shrink(figure, values, leg, span * share)
    end
    values.pins[leg.foot] = { x = x - leg.ankle[1], y = y - leg.ankle[2], rotation = goal.rotation }
    return
  end
  -- A leg with no knee points at its foot, and slides up into the body by what it has to spare.
  local carried = carried_turn(figure, values, leg)
  local turn = anatomy.heading(leg.hip, leg.ankle) - anatomy.heading(hip, goal)
  local spare = 1 - leg.length / (span * share)
  local shift = anatomy.turned({ (x - hip[1]) * spare, (y - hip[2]) * spare }, -carried)
  local own = 1 - fall -- once it has fallen, it sticks out as it was drawn
  figure:move(values, leg.thigh, own * shift[1], own * shift[2] + leg.drop)
  figure:turn(values, leg.thigh, own * matrix.shortest(turn - carried))
  figure:turn(values, leg.foot, own * (goal.rotation - turn))
end

---Moves a foot's goal out from under a figure that falls. Hips do not fold sideways, so from the
---front the legs go over with the trunk.
function feet.lay_out(figure, values, leg, goal, fall)
  local x, share = feet.hip(figure, values, leg)[1] + figure.forward * LAID_OUT * leg.length, fall
  if figure.is_frontal then
    local carried = figure:posed(values, leg.foot)
    share = shapes.ramp(fall, 0, TOPPLED)
    goal[2] = goal[2] + math.min(carried[6] - goal[2], 0) * share / 2
    x = carried[5] + (x - carried[5]) * fall
  end
  goal[1] = goal[1] + (x - goal[1]) * share
end

---The feet of a figure that overturns leave the ground, and go round with it as they were drawn.
function feet.carry(figure, values, leg, goal, fall)
  local carried, share = figure:posed(values, leg.foot), shapes.ramp(fall, 0, SWEPT)
  goal[1] = goal[1] + (carried[5] - goal[1]) * share
  goal[2] = goal[2] + (carried[6] - goal[2]) * share
  goal.rotation = goal.rotation * (1 - share) - figure.forward * figure.lying * fall
end

return feet
