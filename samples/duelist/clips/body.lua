-- How the duelist's clips speak of his body: where the arm points, and where the feet are.
local body = {}

-- The directions in which they were drawn, in degrees clockwise from the right.
local DRAWN = { arm = 60, forearm = -5, blade = -48 }

---A pose of the upper body. `arm`, `forearm` and `blade` are directions on the screen, whatever
---his `lean`; `head` is a turn from upright, and `far_arm` from the hip.
---@param pose table<string, number>
---@return table<string, number>
function body.pose(pose)
  local arm, forearm = pose.arm - DRAWN.arm, pose.forearm - DRAWN.forearm
  return {
    torso = pose.lean,
    head = (pose.head or 0) - pose.lean,
    arm_far = pose.far_arm or 0,
    arm_near = arm - pose.lean,
    elbow_near = forearm - arm,
    grip = pose.blade - DRAWN.blade - forearm,
  }
end

-- From each hip to the middle of its sole.
local SOLES = { near = { 58, 250 }, far = { -42, 250 } }

---How far the hips and feet are from rest: `x`, `y`, and for each of "near" and "far" its step
---forward, its `_lift` and the `_roll` of its sole. What is left out is 0.
---@alias Stance table<string, number>

local STANCE = { "x", "y", "near", "near_lift", "near_roll", "far", "far_lift", "far_roll" }

---Several tracks ask for the same moments, so each is worked out once.
---@param values_at fun(time: number): table<string, number>
local function remembering(values_at)
  local known = {}
  return function(time)
    known[time] = known[time] or values_at(time)
    return known[time]
  end
end

---A leg is one part, with no knee. Turning it would tip the boot off the ground, so it is sheared
---and foreshortened instead, which keeps the sole level and exactly where the stance puts it.
local function leg(side, stance_at)
  local sole = SOLES[side]
  local function solve(time)
    local stance = stance_at(time)
    local roll = stance[side .. "_roll"] or 0
    local x = sole[1] + (stance[side] or 0) - (stance.x or 0)
    local y = sole[2] - (stance[side .. "_lift"] or 0) - (stance.y or 0)
    x, y = x - sole[1] * math.cos(math.rad(roll)), y - sole[1] * math.sin(math.rad(roll))
    local slant, length = math.deg(math.atan2(-x, y)), math.sqrt(x * x + y * y)
    return { rotation = roll, shear_y = slant - roll, scale_y = length / sole[2] }
  end
  return body.tracks(solve, "rotation", "shear_y", "scale_y")
end

---Tracks for some fields of what a function of the time gives.
---@param values_at fun(time: number): table<string, number>
---@param ... string
---@return table<string, fun(time: number): number>
function body.tracks(values_at, ...)
  local tracks, remembered_at = {}, remembering(values_at)
  for _, channel in ipairs { ... } do
    tracks[channel] = function(time)
      return remembered_at(time)[channel] or 0
    end
  end
  return tracks
end

---@param keys { [1]: number, [string]: number }[] stances, each after its time
---@return fun(time: number): Stance
local function eased(keys)
  return function(time)
    local index = 1
    while index < #keys - 1 and keys[index + 1][1] <= time do
      index = index + 1
    end
    local from, to, stance = keys[index], keys[index + 1], {}
    local along = math.min((time - from[1]) / (to[1] - from[1]), 1)
    local share = (1 - math.cos(along * math.pi)) / 2
    for _, field in ipairs(STANCE) do
      stance[field] = (from[field] or 0) * (1 - share) + (to[field] or 0) * share
    end
    return stance
  end
end

---Adds tracks for the hips and both legs to those of other bones.
---@param stances table[]|fun(time: number): Stance keys, or a function of the time
---@param bones? table<string, any>
---@return table<string, any> bones
function body.on_feet(stances, bones)
  bones = bones or {}
  local stance_at = type(stances) == "table" and eased(stances) or stances
  stance_at = remembering(stance_at --[[@as function]])
  bones.hips = body.tracks(stance_at, "x", "y")
  bones.leg_near, bones.leg_far = leg("near", stance_at), leg("far", stance_at)
  return bones
end

---A track that swings about `middle`, highest at `peak` seconds.
---@param period number
---@param middle number
---@param reach number
---@param peak number
---@return table[]
function body.sway(period, middle, reach, peak)
  local keys =
    { { peak % period, middle + reach }, { (peak + period / 2) % period, middle - reach } }
  return keys[1][1] < keys[2][1] and keys or { keys[2], keys[1] }
end

return body
