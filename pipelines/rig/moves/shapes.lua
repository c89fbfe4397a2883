-- The shapes that generated motion is summed from. Each takes a share of its clip, from 0 to 1.
local shapes = {}

---@param value number
---@param least number
---@param most number
---@return number
function shapes.clamp(value, least, most)
  return math.max(least, math.min(value, most))
end

---Leaves a value as it is up to halfway to a bound, and from there comes ever nearer to that.
---@param least number 0 at most
---@param most number 0 at least
---@return number
function shapes.eased_within(value, least, most)
  local half = math.max(value < 0 and -least or most, 1e-6) / 2
  local excess = math.abs(value) - half
  if excess <= 0 then
    return value
  end
  return (value < 0 and -half or half) * (1 + math.tanh(excess / half))
end

---@param share number
---@return number
function shapes.cycle(share)
  return math.cos(2 * math.pi * share)
end

---A cycle that comes `lag` late, and yet is 0 at the start.
---@return number
function shapes.sway(share, lag)
  return shapes.cycle(share - lag) - shapes.cycle(lag)
end

---From 0 to 1, gently, as `share` goes from one bound to the other.
---@return number
function shapes.ramp(share, from, to)
  local t = shapes.clamp((share - from) / (to - from), 0, 1)
  return t * t * (3 - 2 * t)
end

---Rises to 1 at `peak`, and falls again.
---@return number
function shapes.pulse(share, from, peak, to)
  return shapes.ramp(share, from, peak) - shapes.ramp(share, peak, to)
end

---The height of a thrown thing: 0 at both bounds, and 1 between them.
---@return number
function shapes.arc(share, from, to)
  local t = shapes.clamp((share - from) / (to - from), 0, 1)
  return 4 * t * (1 - t)
end

---From 0 to 1, ever faster, as a thing falls.
---@return number
function shapes.drop(share, from, to)
  return shapes.clamp((share - from) / (to - from), 0, 1) ^ 2
end

---Lengths are in legs, and rolls in degrees.
---@class moves.Gait
---@field planted number the share of the cycle that a foot is down
---@field step number how far a foot gets ahead of its place, and behind it
---@field lift number
---@field haste? number times the usual duration
---@field highest number the share of the swing at which it is
---@field strike number the roll on the heel as it lands
---@field push number the roll on the toes as it leaves

---A foot lands at 0 and moves back at a steady speed, which it still has as it lifts and lands.
---@param gait moves.Gait
---@param share number
---@return moves.Foot
function shapes.stepping(gait, share)
  share = share % 1
  local down, air = gait.planted, 1 - gait.planted
  local foot = { x = gait.step * (1 - 2 * share / down), is_free = share > down }
  foot.roll = gait.push * shapes.pulse(share, 0.6 * down, down + 0.25 * air, down + 0.8 * air)
    - gait.strike
      * (shapes.ramp(share, down + 0.5 * air, 1) + 1 - shapes.ramp(share, 0, down / 4))
  if foot.is_free then
    local swing = (share - down) / air
    local skew = math.log(0.5) / math.log(gait.highest)
    foot.x = foot.x + 2 * gait.step / down * shapes.ramp(swing, 0, 1)
    foot.lift = gait.lift * math.sin(math.pi * swing ^ skew) ^ 1.3
  end
  return foot
end

return shapes
