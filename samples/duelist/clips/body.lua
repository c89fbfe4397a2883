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
    elbow_far = -(pose.far_arm or 0),
    arm_near = arm - pose.lean,
    elbow_near = forearm - arm,
    grip = pose.blade - DRAWN.blade - forearm,
  }
end

-- From each hip to its ankle and to the middle of its sole, and the furthest that the ankle goes.
local LEGS = {
  near = { ankle = { 47, 210 }, sole = { 58, 250 }, length = 216 },
  far = { ankle = { -50, 210 }, sole = { -42, 250 }, length = 215 },
}
local LET_GO = 30 -- the lift at which a foot no longer pulls the hips down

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

---@return number x, number y from the hip to the ankle, in a stance
local function span_of(side, stance)
  local leg, roll = LEGS[side], math.rad(stance[side .. "_roll"] or 0)
  local across, down = leg.ankle[1] - leg.sole[1], leg.ankle[2] - leg.sole[2]
  local x = leg.sole[1] + (stance[side] or 0) - (stance.x or 0)
  local y = leg.sole[2] - (stance[side .. "_lift"] or 0) - (stance.y or 0)
  return x + across * math.cos(roll) - down * math.sin(roll),
    y + across * math.sin(roll) + down * math.cos(roll)
end

---How far the hips must sink below a stance for its planted feet to be in reach.
local function sink_of(stance)
  local sink = 0
  for side, leg in pairs(LEGS) do
    local x, y = span_of(side, stance)
    local planted = math.max(1 - (stance[side .. "_lift"] or 0) / LET_GO, 0)
    sink = math.max(sink, planted * (y - math.sqrt(math.max(leg.length ^ 2 - x * x, 0))))
  end
  return sink
end

---Holds a foot where the stance puts it, or as near as it can get; the knee follows.
local function pin(side, stance_at)
  local leg = LEGS[side]
  local tracks = body.tracks(function(time)
    local stance = stance_at(time)
    local x, y = span_of(side, stance)
    local sink = sink_of(stance)
    local share = math.min(leg.length / math.sqrt(x * x + (y - sink) ^ 2), 1)
    return {
      x = (stance.x or 0) + x * share - leg.ankle[1],
      y = (stance.y or 0) + sink + (y - sink) * share - leg.ankle[2],
      rotation = stance[side .. "_roll"],
    }
  end, "x", "y", "rotation") --[[@as table]]
  tracks.bend = "clockwise"
  return tracks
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

---Gives a clip with `stances`, which are keys or a function of the time, its hips and feet.
---@param clip table
---@return table clip
function body.on_feet(clip)
  local stances = clip.stances
  local stance_at = remembering(type(stances) == "table" and eased(stances) or stances)
  clip.stances, clip.bones = nil, clip.bones or {}
  clip.bones.hips = body.tracks(function(time)
    local stance = stance_at(time)
    return { x = stance.x, y = (stance.y or 0) + sink_of(stance) }
  end, "x", "y")
  clip.pins = clip.pins or {}
  clip.pins.foot_near, clip.pins.foot_far = pin("near", stance_at), pin("far", stance_at)
  return clip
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
