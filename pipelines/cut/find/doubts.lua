-- Looks over a biped once it is fitted, for a head or arms that are likely to be something else.
local line = require "pipelines.cut.find.line"

local doubts = {}

local DOUBTED = 0.4 -- a confidence
local FAINT_NECK = 0.5 -- the same
local ASIDE = 0.45 -- of its height above the hips
local BY_HEAD = 2 -- radii of the head, from its middle
local HAND = 2.5 -- half-widths of an arm
local WING = 0.8 -- of the way from the crown to the ground: no raised arm is as long
local SHOULDER_HIGH = 0.25 -- of the trunk, below the neck
local SCALP, FACE = 0.85, 0.3 -- of the way from the neck to the crown
local ALIKE, UNLIKE = 50, 100 -- between two colours, summed over the channels
local LOCK = { radius = 0.07, droop = 0.3 } -- the least, of the head's length and of its own
local SWATCH = 3 -- samples to each side of a point

---The mean colour of the figure round a point.
---@return number[]
local function swatch(shape, point, radius)
  local sums, count, step = { 0, 0, 0 }, 0, radius / SWATCH
  for down = -SWATCH, SWATCH do
    for across = -SWATCH, SWATCH do
      local red, green, blue, alpha = shape:colour(point.x + across * step, point.y + down * step)
      sums = { sums[1] + red * alpha, sums[2] + green * alpha, sums[3] + blue * alpha }
      count = count + alpha
    end
  end
  count = math.max(count, 1)
  return { sums[1] / count, sums[2] / count, sums[3] / count }
end

local function difference(first, second)
  return math.abs(first[1] - second[1])
    + math.abs(first[2] - second[2])
    + math.abs(first[3] - second[3])
end

---A lock of hair droops, and is the colour of the scalp to its very end, where an arm has a hand.
---An arm that is only a line has the colour of any hair that the same pen drew.
local function is_like_hair(shape, fitted, arm)
  local head, drop = line.distance(fitted.neck, fitted.crown), arm.points[4].y - arm.points[1].y
  if arm.radius < LOCK.radius * head or drop < LOCK.droop * line.length(arm.points) then
    return false
  end
  local patch = head / 6
  local hair = swatch(shape, line.between(fitted.neck, fitted.crown, SCALP), patch)
  local face = swatch(shape, line.between(fitted.neck, fitted.crown, FACE), patch)
  local elbow = swatch(shape, arm.points[2], arm.radius / 2)
  local hand = swatch(shape, line.between(arm.points[3], arm.points[4], 0.5), arm.radius / 2)
  return difference(hair, face) > UNLIKE
    and math.max(difference(hair, elbow), difference(hair, hand)) < ALIKE
end

---A figure that leans has its head to one side too, but then its back is low over its hips. One
---that holds up a flame stands upright beside it.
local function is_head_held_up(shape, fitted)
  local hips, neck = fitted.hips, fitted.neck
  local head = line.between(neck, fitted.crown, 0.5)
  local aside = math.abs(head.x - hips.x)
  local is_upright = shape:reach(hips, 0, -1) > (1 - SHOULDER_HIGH) * (hips.y - neck.y)
  return aside > ASIDE * math.max(hips.y - head.y, 0)
    or (is_upright and aside > line.distance(neck, fitted.crown))
end

local function is_by_head(fitted, arm)
  local middle = line.between(fitted.neck, fitted.crown, 0.5)
  return line.distance(arm.points[4], middle) < BY_HEAD * line.distance(fitted.neck, middle)
end

local function ends_in_tip(shape, arm)
  local hand = line.between(arm.points[3], arm.points[4], 0.5)
  return line.distance(line.nearest(shape.tips, hand), hand) < HAND * arm.radius
end

---@param side integer of the picture, -1 or 1
---@return string?
local function doubt_of_arm(shape, fitted, arm, side, turn)
  local shoulder, tip = arm.points[1], arm.points[4]
  local is_raised = tip.y < fitted.neck.y + arm.radius
  local is_lone = not arm.is_mirrored and not arm.held
  if is_raised and line.length(arm.points) > WING * (shape.ground - fitted.crown.y) then
    return "it is too long for an arm, and may be a wing"
  elseif
    is_lone
    and fitted.neck_confidence < FAINT_NECK
    and (is_raised or shoulder.y < fitted.neck.y)
  then
    return "it grows high up where no neck shows, and may be a horn, an ear or the head"
  elseif is_lone and is_raised and is_by_head(fitted, arm) then
    return "it lies along the head, and may be a jaw, a beak or a brim"
  elseif arm.branch and not arm.held and is_like_hair(shape, fitted, arm) then
    return "it is the colour of the hair to its end, and may be hair"
  elseif arm.is_half_hidden and not arm.held and not ends_in_tip(shape, arm) then
    return "no hand stands out of the outline, so it may be only the side of the body"
  elseif #fitted.arms.left ~= #fitted.arms.right and #fitted.arms.left + #fitted.arms.right > 2 then
    return "one side has more arms than the other, so some may be armour or spines"
  elseif arm.held and #arm.held == 1 and side == -turn and arm.held[1].y > tip.y then
    return "it trails behind, and may be a cape or a tail"
  end
  return nil
end

---@param shape cut.Shape
---@param fitted cut.Fitted which may gain doubts
---@param turn integer 1 if it faces right, -1 left, and 0 the front
function doubts.add(shape, fitted, turn)
  if is_head_held_up(shape, fitted) then
    fitted.neck_confidence = math.min(fitted.neck_confidence, DOUBTED)
    fitted.neck_doubt = "it is far to one side of the hips, and may be a thing that is held up"
  end
  for side, arms in pairs { [-1] = fitted.arms.right, [1] = fitted.arms.left } do
    for _, arm in ipairs(arms) do
      local doubt = doubt_of_arm(shape, fitted, arm, side, turn)
      if doubt then
        arm.confidence, arm.doubt = math.min(arm.confidence, DOUBTED), doubt
      end
    end
  end
end

return doubts
