-- What each leg of a figure would do if there were no ground to keep to: where it points, how far it
-- reaches, and how its foot is turned and lifted.
local angles = require "pipelines.rig.motion.angles"
local ground = require "pipelines.rig.motion.ground"
local lens = require "pipelines.rig.motion.lens"
local lists = require "pipelines.base.lists"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"
local space = require "pipelines.rig.motion.space"

local strides = {}

---A leg through a clip. Each list has a value for each sample.
---@class motion.Stride
---@field leg motion.Limb
---@field footing motion.Footing
---@field shift number[] of its hip, from where that was drawn
---@field knee number 1 if it bends as that of someone who faces right, else -1
---@field reaches number[][] from the hip to the ankle
---@field rolls number[] the foot's turn
---@field depths number[] from the ankle down to the lowest point of the foot
---@field lifts number[] of that point, above the ground
---@field x number[] the ankle's goals, once the ground has been thought of
---@field y number[]

local DOWN, UP = 90, -90
local SAGITTAL = { right = 0, ahead = 1 }
local FRONTAL_SWING = 0.75 -- feet that are side by side would else tread on each other
local CLOSING = { side = 0.8, three_quarter = 0.65, front = 0.3 } -- of their gap, by a gait's feet
local MOST_CLOSING = 0.1 -- legs
local HIP_CLOSING = 0.6 -- the share of it that the hip makes
local KNEES_AHEAD = 0.6 -- how much of ahead a lens must show, for knees in front to bend one way
local BLUNT = 0.3 -- `pointing`, from which a foot rolls fully
local LONGEST_FOOT = 0.45 -- legs; a longer one rolls less
local MOST_DROP = 0.07 -- legs
local JOINED_HIP = 75 -- the most degrees on the trunk, of a leg that is of one sheet with it
local LEAP = 0.4 -- of its height: a figure on shorter legs still jumps as if they were that long
local CROUCHED = 0.5 -- legs: with its pelvis lower, a body whose feet are up is not in the air
local ALOFT = 0.3 -- legs, from which a foot turns with its leg, and no longer with the ground

---How much of the actor's swing, and so of its travel, the legs make.
---@param figure motion.Figure
---@param performance motion.Performance
---@return number
function strides.swing(figure, performance)
  local is_sidling = performance.travel and figure.view == "front"
  local give = math.min(figure.legs[1].give, figure.legs[2].give)
  return math.sqrt(give) * (is_sidling and FRONTAL_SWING or 1)
end

local function depth_at(leg, roll)
  return leg.sole[1] and ground.lowest(leg.sole, roll) or leg.peg
end

---From the hip to the ankle, in legs of the figure's own proportions.
local function chord_of(leg, half)
  local thigh = leg.lower and leg.lengths[1] / leg.length or 0.5
  return space.add(space.scaled(half.thigh, thigh), half.shin, 1 - thigh)
end

local function chord_angles(performance, through, leg)
  return lens.angles(performance, through, function(moment)
    return space.unit(chord_of(leg, moment[leg.side]))
  end, DOWN)
end

---Hips are drawn apart to show depth, but a gait's feet go in one track.
---@return number inwards how far to the right the leg should go for that
local function closing_of(figure, performance, leg)
  local inwards, most =
    CLOSING[figure.view] * (figure.pelvis[1] - leg.root[1]), MOST_CLOSING * leg.length
  return performance.travel and shapes.clamp(inwards, -most, most) or 0
end

---@return number[] angles of the line from the hip to the ankle
local function lines_of(scene, leg)
  local figure, performance = scene.figure, scene.performance
  local swing = strides.swing(figure, performance)
  local lines = chord_angles(performance, scene.through, leg)
  for sample, line in ipairs(lines) do
    local lean = scene.leans[sample]
    line = line - (1 - swing) * angles.uprightness(lean) * angles.eased(line - DOWN)
    local flex = angles.eased(line - lean - DOWN)
    local excess = leg.build == "joined" and flex - angles.limited(flex, JOINED_HIP) or 0
    lines[sample] = line - excess * (1 - performance[leg.side].planted[sample])
  end
  return lines
end

local function standing(leg)
  return leg.root[2] + leg.length + depth_at(leg, leg.level)
end

---Of two legs that were drawn unequal, the hip of the shorter is let down a little, and the longer
---stays bent by the rest. The figure would else limp.
---@return number drop
---@return number length
local function evened(figure, leg)
  local other = figure.legs[leg == figure.legs[1] and 2 or 1]
  local lead = standing(other) - standing(leg)
  local spare = shapes.clamp(-lead - MOST_DROP * other.length, 0, leg.length / 2)
  return shapes.clamp(lead, 0, MOST_DROP * leg.length), leg.length - spare
end

local function reaches_of(performance, leg, lines, length, inwards)
  return series.make(#lines, function(sample)
    local fold = 1 - space.length(chord_of(leg, performance.moments[sample][leg.side]))
    local reach, angle = length * (1 - fold * leg.give), math.rad(lines[sample])
    return { reach * math.cos(angle) + inwards, reach * math.sin(angle) }
  end)
end

---How far a foot turns clockwise, for each degree by which the actor's toes go down.
local function roll_share(figure, leg)
  local way = figure.view == "front" and shapes.clamp(leg.pointing / BLUNT, -1, 1) or figure.forward
  local span = ground.lowest(leg.sole, DOWN) + ground.lowest(leg.sole, UP)
  return way * leg.give * math.min(LONGEST_FOOT * leg.length / math.max(span, 1), 1)
end

local function rolls_of(scene, leg, lines)
  local performance, share = scene.performance, roll_share(scene.figure, leg)
  local chords = chord_angles(performance, SAGITTAL, leg)
  local soles = lens.angles(performance, SAGITTAL, function(moment)
    return moment[leg.side].sole
  end, UP)
  return series.make(#lines, function(sample)
    local pitch = soles[sample] - UP
    local free = lines[sample] - DOWN + share * angles.eased(pitch - (chords[sample] - DOWN))
    local stands = angles.uprightness(scene.leans[sample]) ^ 0.25
      * (1 - shapes.ramp(performance[leg.side].clearance[sample], 0, ALOFT))
    return leg.level + free + stands * angles.eased(share * angles.eased(pitch) - free)
  end)
end

---What both feet are off the ground by is a leap of the whole figure; the rest is a step.
local function lifts_of(figure, performance, leg)
  local step = figure.size * leg.give
  local leap = performance.travel and step or math.max(figure.size, LEAP * figure.height)
  local function clearance(side, sample)
    return performance[side].clearance[sample] * (1 - performance[side].planted[sample])
  end
  return series.make(#performance.moments, function(sample)
    local shared = math.min(clearance("left", sample), clearance("right", sample))
    shared = shapes.clamp(performance.heights[sample] - CROUCHED, 0, shared)
    return shared * leap + (clearance(leg.side, sample) - shared) * step
  end)
end

---From the front, knees go outwards, unless the motion is shown as going to one side.
local function knee_of(figure, through, leg)
  if figure.view ~= "front" then
    return figure.forward
  elseif math.abs(through.ahead) < KNEES_AHEAD then
    return leg.outward
  end
  return through.ahead > 0 and 1 or -1
end

---@param scene { figure: motion.Figure, performance: motion.Performance, through: motion.Lens, leans: number[] }
---@return motion.Stride[]
function strides.of(scene)
  local figure, performance = scene.figure, scene.performance
  return lists.map(figure.legs, function(leg)
    local stride, lines = { leg = leg, footing = performance[leg.side] }, lines_of(scene, leg)
    local inwards, drop, length = closing_of(figure, performance, leg), evened(figure, leg)
    stride.shift, stride.knee = { HIP_CLOSING * inwards, drop }, knee_of(figure, scene.through, leg)
    stride.reaches = reaches_of(performance, leg, lines, length, (1 - HIP_CLOSING) * inwards)
    stride.rolls = rolls_of(scene, leg, lines)
    stride.lifts = lifts_of(figure, performance, leg)
    stride.depths = lists.map(stride.rolls, function(roll)
      return depth_at(leg, roll)
    end)
    return stride
  end)
end

return strides
