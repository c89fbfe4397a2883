-- Says where a clip that is no gait begins. Motion capture often has a pose for calibration on its
-- first frames, and jumps out of it. A blow may begin with a jump too, and must be left whole.
local rm = require "rigmill"

local SAME_PLACE = 0.01 -- in legs

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---As in a T-pose or an A-pose: the arms are 30 degrees or more from the sides.
local function spreads_arms(body, joints)
  local left, right = body.roles.left, body.roles.right
  if not (left.hand and left.upper_arm and right.hand and right.upper_arm) then
    return false
  end
  local hands = distance(joints[left.hand], joints[right.hand])
  local shoulders = distance(joints[left.upper_arm], joints[right.upper_arm])
  return hands - shoulders > distance(joints[left.upper_arm], joints[left.hand])
end

---Whether each joint below the hips is as far from them as at rest, wherever the body stands.
local function is_at_rest(body, joints, leg)
  local rest, hips = rm.phase.joints(body.bones, nil, { 0 })[1], body.hips
  local is_below = { [hips] = true }
  for number, bone in ipairs(body.bones) do
    is_below[number] = is_below[number] or is_below[bone.parent]
    local change = distance(joints[number], joints[hips]) - distance(rest[number], rest[hips])
    if is_below[number] and math.abs(change) > SAME_PLACE * leg then
      return false
    end
  end
  return true
end

---Call it in a step.
---@param body gait.Body
---@param tracks rigmill.Blob
---@param gait gait.Gait as measured
---@return number seconds at which the motion begins
return function(body, tracks, gait)
  local joints = rm.phase.joints(body.bones, tracks, { gait.first_key_s })[1]
  local is_stray = gait.stray_first_frame
    and (spreads_arms(body, joints) or is_at_rest(body, joints, gait.leg_length))
  return is_stray and gait.start_s or gait.first_key_s
end
