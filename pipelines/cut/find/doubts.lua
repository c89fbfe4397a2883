-- Looks over a biped once it is fitted, for a head or arms that are likely to be something else.
local line = require "pipelines.cut.find.line"

local doubts = {}

local DOUBTED = 0.4 -- a confidence
local FAINT_NECK = 0.5 -- the same
local ASIDE = 0.45 -- of its height above the hips
local BY_HEAD = 2 -- radii of the head, from its middle
local HAND = 2.5 -- half-widths of an arm
local WING = 0.8 -- of the way from the crown to the ground: no raised arm is as long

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
  local hips, neck = fitted.hips, fitted.neck
  local head = line.between(neck, fitted.crown, 0.5)
  if math.abs(head.x - hips.x) > ASIDE * math.max(hips.y - head.y, 0) then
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
