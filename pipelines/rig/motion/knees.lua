-- Bends a leg so that its ankle is at its goals. A knee bends one way only.
local Puppet = require "pipelines.rig.motion.puppet"
local angles = require "pipelines.rig.motion.angles"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"

local FOLDED = { rigid = 150, mesh = 125, joined = 115 } -- the most degrees of a knee
local SOFT = 0.02 -- of a leg: over so much of its last reach, it straightens ever more slowly
local SLIDE = 0.35 -- of a leg with no knee, by which it may go up into the body
local ANKLE = { rigid = 60, mesh = 45, joined = 45 } -- the most degrees by which a foot turns on its shin
local FREE = 0.15 -- legs above the ground, at which a foot is wholly lifted
local DOWN = 90
local JITTER, FLEXING = 0.012, 0.02 -- seconds over which the leg is smoothed, and the ankle
local TOLERANCE = 0.25 -- degrees

---Near full stretch, a hair's breadth of reach is many degrees of the knee, which would snap.
local function eased(span, length)
  local soft = SOFT * length
  local beyond = math.max(span - (length - soft), 0)
  return span - beyond + soft * math.tanh(beyond / soft)
end

---@return number upper degrees from the line to the goal
---@return number bend
local function angles_for(leg, span)
  local thigh, shin = leg.lengths[1], leg.lengths[2]
  local cosine = (eased(span, leg.length) ^ 2 - thigh ^ 2 - shin ^ 2) / (2 * thigh * shin)
  local most = math.rad(FOLDED[leg.build])
  local bend = math.min(math.acos(shapes.clamp(cosine, -1, 1)), most)
  return matrix.angle(thigh + shin * math.cos(bend), shin * math.sin(bend)), math.deg(bend)
end

---Smoothing would move a planted foot, so it is left out while the foot is down.
local function smoothed(turns, planted, width)
  local blurred, firm = series.blur(turns, width), series.blur(planted, width)
  return series.make(#turns, function(sample)
    return blurred[sample] + firm[sample] ^ 2 * (turns[sample] - blurred[sample])
  end)
end

---A low foot turns as the ground has it; a lifted one no further than its ankle allows.
local function foot_turns(stride, shins, rate)
  local planted, most = stride.footing.planted, ANKLE[stride.leg.build]
  local standing = stride.leg.level - matrix.shortest(DOWN - stride.leg.angles[2])
  local flexes = series.make(#shins, function(sample)
    local flex = angles.eased(stride.rolls[sample] - shins[sample] - standing)
    local share =
      math.max(planted[sample], 1 - shapes.ramp(stride.footing.clearance[sample], 0, FREE))
    return standing + share * flex + (1 - share) * angles.limited(flex, most)
  end)
  return series.add(shins, smoothed(flexes, planted, FLEXING * rate))
end

---@param puppet motion.Puppet whose pelvis is placed
---@param stride motion.Stride
---@param rate number
return function(puppet, stride, rate)
  local leg, lines, spans = stride.leg, {}, {}
  for sample, goal in ipairs(stride.x) do
    local x, y = puppet:place(Puppet.PELVIS, sample, leg.root)
    local across, down = goal - x - stride.shift[1], stride.y[sample] - y - stride.shift[2]
    lines[sample], spans[sample] = matrix.angle(across, down), math.sqrt(across ^ 2 + down ^ 2)
  end
  local upper = { carrier = Puppet.PELVIS, turns = {}, x = {}, y = {}, tolerance = TOLERANCE }
  local lower = { turns = {}, tolerance = TOLERANCE }
  local drawn_bend = matrix.shortest(leg.angles[2] - leg.angles[1])
  for sample, line in ipairs(series.unwrap(lines)) do
    local ahead, bend, slide = 0, 0, 0
    if leg.lower then
      ahead, bend = angles_for(leg, spans[sample])
    else
      slide = shapes.clamp(spans[sample] - leg.length, -SLIDE * leg.length, 0)
    end
    upper.turns[sample] = line - stride.knee * ahead - leg.angles[1]
    upper.x[sample] = slide * math.cos(math.rad(line)) + stride.shift[1]
    upper.y[sample] = slide * math.sin(math.rad(line)) + stride.shift[2]
    lower.turns[sample] = upper.turns[sample] + stride.knee * bend - drawn_bend
  end
  upper.turns = smoothed(upper.turns, stride.footing.planted, JITTER * rate)
  lower.turns = smoothed(lower.turns, stride.footing.planted, JITTER * rate)
  local last = { turns = foot_turns(stride, lower.turns, rate), tolerance = TOLERANCE }
  puppet:hold(leg, { upper = upper, lower = lower, last = last })
end
