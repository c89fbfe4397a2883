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
-- Which handovers are warped. A foot that is slowed near the ground may count as planted, and so
-- undo the warp of one handover; the other alone may then do more.
local CHOICES = { { 1, 2 }, { 1 }, { 2 } }
local MOST_STRENGTH = math.log(1.99) -- a handover takes from half to twice its time
local SURE_STRENGTH = MOST_STRENGTH / 2 -- a gain is only an estimate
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

---The step that a set of gaits reaches with the least warping, by least squares; but moved, as far as
---it helps, to where every one of them can reach it.
---@param set gait.Gait[]
---@return number
function step.shared(set)
  local sum, total, lowest, highest = 0, 0, 0, 1
  for _, gait in ipairs(set) do
    local own, gain = step_of(gait), gain_of(gait, LEAST_WIDTHS[1])
    sum, total = sum + own / gain ^ 2, total + 1 / gain ^ 2
    lowest = math.max(lowest, own - gain * SURE_STRENGTH)
    highest = math.min(highest, own + gain * SURE_STRENGTH)
  end
  if lowest > highest then
    return (lowest + highest) / 2
  end
  return math.max(lowest, math.min(sum / total, highest))
end

local function warp_of(gait, strength, least_width, chosen)
  local warp = { parts = {}, stride = gait.speed * gait.cycle_s, heading = gait.heading_deg }
  for index, handover in ipairs(handovers(gait, least_width)) do
    warp.parts[index] = { middle = handover.middle, width = handover.width, factor = 1 }
    if chosen[1] == index or chosen[2] == index then
      warp.parts[index].factor = math.exp(handover.lead < 0 and -strength or strength)
    end
  end
  return warp
end

---Tries strengths of one warp, by false position, until one is near enough or none can be.
---@param strength number the first guess
---@param gap number by how much the step is to change
---@param try fun(strength: number): number? gives what is left of the gap
local function search(strength, gap, try)
  local short, beyond = { strength = 0, left = gap }, nil
  for _ = 1, TRIES do
    strength = math.max(-MOST_STRENGTH, math.min(strength, MOST_STRENGTH))
    local left = strength ~= short.strength and try(strength)
    if not left or math.abs(left) < TOLERANCE or not beyond and left / short.left >= 1 then
      return
    elseif left / gap < 0 then
      beyond = { strength = strength, left = left }
    else
      short = { strength = strength, left = left }
    end
    local other = beyond or { strength = 0, left = gap }
    local slope = (other.strength - short.strength) / (other.left - short.left)
    strength = short.strength - short.left * slope
  end
end

---Finds the warp that brings a gait nearest to a step.
---@param gait gait.Gait of a whole loop
---@param wanted number
---@param measure fun(warp: table): gait.Gait gives the gait under that warp
---@return table? warp for rm.motion.warp; none if none is needed, or none helps
---@return gait.Gait warped
function step.find_warp(gait, wanted, measure)
  local best, nearest, gap = nil, gait, wanted - step_of(gait)
  local function miss(warped)
    return math.abs(wanted - step_of(warped))
  end
  for _, chosen in ipairs(CHOICES) do
    for _, least_width in ipairs(LEAST_WIDTHS) do
      if miss(nearest) < TOLERANCE then
        return best, nearest
      end
      search(gap / gain_of(gait, least_width) * #CHOICES[1] / #chosen, gap, function(strength)
        local warp = warp_of(gait, strength, least_width, chosen)
        local warped = measure(warp)
        if warped.left and miss(warped) < miss(nearest) then
          best, nearest = warp, warped
        end
        return warped.left and wanted - step_of(warped)
      end)
    end
  end
  return best, nearest
end

return step
