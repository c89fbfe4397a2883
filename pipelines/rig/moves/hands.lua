-- Turns an arm to where a stance wants it, as far as the arm can give.
local shapes = require "pipelines.rig.moves.shapes"

local FRONTAL_SWING = 0.3 -- an arm that swings at the viewer seems to move less
local FRONTAL_FLING = 0.75 -- and both are thrown outwards, away from the body
local LADEN_SWING = 0.4
local TANGLED = 0.3 -- with no more give, what it holds cannot be swung either
local HIGHEST_SWING = 135 -- degrees from straight down

local BOUND = { give = 0.7, degrees = 100 } -- below that give, a joint turns by this times its square

---A share of a wide turn is still too wide for an arm that was cut with little to spare.
local function given(arm, degrees)
  local most = arm.give < BOUND.give and BOUND.degrees * arm.give ^ 2 or math.huge
  return shapes.eased_within(degrees * arm.give, -most, most)
end

---@param figure moves.Figure
---@param arm moves.Arm
---@param wanted moves.Reach
return function(figure, values, arm, wanted)
  local side = figure.is_frontal and arm.outward or figure.forward
  local vigour = figure.energy * (arm.holds and LADEN_SWING or 1)
  if figure.is_frontal then
    vigour = vigour * (figure.travels and FRONTAL_SWING or FRONTAL_FLING)
  end
  local ease = arm.ease
  local swing = wanted.swing or 0
  if figure.is_frontal and not figure.travels and swing < 0 then
    swing = swing * FRONTAL_SWING -- the body is in the way
  end
  local headroom = math.max(HIGHEST_SWING - side * ease.upper, 0)
  local swung = ease.upper + side * shapes.eased_within(vigour * swing, -math.huge, headroom)
  local room = 1 - shapes.clamp(side * ease.bend / 110, 0, 1) -- a bent elbow has less far to go
  local bent = ease.bend + side * vigour * room * (wanted.bend or 0)
  local upper, bend = swung, bent
  for _, aim in ipairs(wanted.aims or {}) do
    local way = aim.is_outward and figure.roles.view ~= "side" and arm.outward or side
    upper = upper + (way * aim.upper - swung) * aim.weight
    bend = bend + (way * aim.bend - bent) * aim.weight
  end
  if not arm.lower then
    upper = upper + (bend - ease.bend) / 2
  end
  figure:turn(values, arm.upper, given(arm, arm.drawn.upper - upper))
  figure:turn(values, arm.lower, given(arm, arm.drawn.bend - bend))
  local wrist = arm.holds and arm.give > TANGLED and 2 - arm.give or arm.give -- it makes up for a stiff arm
  figure:turn(values, arm.hand or arm.holds and arm.upper, -side * (wanted.wrist or 0) * wrist)
end
