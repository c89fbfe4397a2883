-- A gait's step is how much of a cycle the right foot's mid-stance comes after the left's. No shift
-- changes it, so gaits are warped to share one.
--
-- The feet hand over twice in a cycle: in a run through a flight, and in a walk with both down. The
-- step is half a cycle plus half the difference between those two, so only they are warped.
local gaits = require "pipelines.gait"

local step = {}

local TOLERANCE = 0.003 -- in cycles: a step this near is left as it is
-- In cycles, tried in turn: a warp is as wide as its handover, and at least this. A wide one is
-- gentler and can do more; but it reaches into the stances and moves their edges, which may undo it.
local LEAST_WIDTHS = { 0.15, 0.05, 0.45 }
local MOST_STRENGTH = math.log(1.99) -- a handover takes from half to twice its time
local LEAST_GAIN = 0.02
local TRIES = 3

---@param gait gait.Gait
---@return number
local function step_of(gait)
  return (gait.right.mid_stance - gait.left.mid_stance) % 1
end

---@param sign integer 1 from the left foot to the right, and -1 back
---@return { middle: number, width: number, lead: number } `width` is that of its warp, and half of
---`lead` is what it adds to the step
local function handover_between(lifting, landing, sign, least_width)
  local lift = lifting.plant + lifting.stance
  local flight = gaits.centred(landing.plant - lift, 1)
  local width = math.max(math.abs(flight), least_width)
  return { middle = (lift + flight / 2) % 1, width = width, lead = sign * flight }
end

local function handovers(gait, least_width)
  return {
    handover_between(gait.left, gait.right, 1, least_width),
    handover_between(gait.right, gait.left, -1, least_width),
  }
end

---About how much a warp of strength 1 adds to the step. A gait whose one foot lands just as the
---other lifts has next to none: no warp changes its step.
local function gain_of(gait, least_width)
  local gain = 0
  for _, handover in ipairs(handovers(gait, least_width)) do
    local angle = math.pi * math.abs(handover.lead) / handover.width
    gain = gain + handover.width * (angle + math.sin(angle)) / (4 * math.pi)
  end
  return math.max(gain, LEAST_GAIN)
end

---The step that a set of gaits reaches with the least warping, by least squares.
---@param set gait.Gait[]
---@return number
function step.shared(set)
  local sum, total = 0, 0
  for _, gait in ipairs(set) do
    local weight = 1 / gain_of(gait, LEAST_WIDTHS[1]) ^ 2
    sum, total = sum + weight * step_of(gait), total + weight
  end
  return sum / total
end

local function warp_of(gait, strength, least_width)
  local warp = { parts = {}, stride = gait.speed * gait.cycle_s, heading = gait.heading_deg }
  for index, handover in ipairs(handovers(gait, least_width)) do
    local factor = math.exp(handover.lead < 0 and -strength or strength)
    warp.parts[index] = { middle = handover.middle, width = handover.width, factor = factor }
  end
  return warp
end

---Finds the warp that brings a gait nearest to a step.
---@param gait gait.Gait of a whole loop
---@param wanted number
---@param measure fun(warp: table): gait.Gait gives the gait under that warp
---@return table? warp for rm.motion.warp; none if none is needed, or none helps
---@return gait.Gait warped
function step.find_warp(gait, wanted, measure)
  local best, nearest = nil, gait
  local function miss(warped)
    return warped.left and math.abs(wanted - step_of(warped)) or math.huge
  end
  for _, least_width in ipairs(LEAST_WIDTHS) do
    local strength = (wanted - step_of(gait)) / gain_of(gait, least_width)
    for _ = 1, TRIES do
      if miss(nearest) < TOLERANCE then
        return best, nearest
      end
      strength = math.max(-MOST_STRENGTH, math.min(strength, MOST_STRENGTH))
      local warp = warp_of(gait, strength, least_width)
      local warped = measure(warp)
      if miss(warped) < miss(nearest) then
        best, nearest = warp, warped
      end
      local share = warped.left and (step_of(warped) - step_of(gait)) / (wanted - step_of(gait))
      if not share or share <= 0 then
        break
      end
      strength = strength / share
    end
  end
  return best, nearest
end

return step
