-- Leans a figure's trunk and turns its head. They move from how they were drawn, since a stoop or a
-- tilted head belongs to the character.
local Puppet = require "pipelines.rig.motion.puppet"
local angles = require "pipelines.rig.motion.angles"
local ground = require "pipelines.rig.motion.ground"
local lens = require "pipelines.rig.motion.lens"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"

local trunk = {}

---Degrees, by sample.
---@class motion.Trunk
---@field leans number[] of the whole trunk
---@field curls number[] of the chest on it
---@field nods number[] of the head on that

local UP, FLAT = -90, 90
local CURL, NOD = 16, 26 -- the most degrees of each
local PELVIS_LAG = 15 -- degrees by which the pelvis leans less than the trunk, at most
local LEGGY = 0.36 -- of its height: a figure on shorter legs is top-heavy, and leans less
local LEAST_POISE = 0.5
local FRONTAL_GAIT = 0.4 -- of its lean, in a figure that faces the viewer and travels sideways
local CRISP = 7 -- degrees: a smaller turn would only fray the lines of pixel art
local TOLERANCE = 0.2 -- degrees, for the bone that the legs hang from
local PROPPED, INVERTED = 45, 120 -- degrees: the most that a head props the trunk up, and until when

local function tilts(performance, through, part, usual)
  return lens.angles(performance, through, function(moment)
    return moment[part]
  end, usual)
end

---@param puppet motion.Puppet
---@param figure motion.Figure
---@param bends motion.Trunk
function trunk.hold(puppet, figure, bends)
  local function turns_at(share)
    return series.make(#bends.leans, function(sample)
      local lean, slope = bends.leans[sample], 2 * share - 1
      local lag = PELVIS_LAG * figure.neck * math.sin(math.rad(lean)) * math.min(slope, 0)
      return lean + lag + bends.curls[sample] * math.max(slope, slope / 2)
    end)
  end
  local lowest = figure.spine[1]
  puppet.strings[Puppet.PELVIS].turns = turns_at(lowest and lowest.share or 0.5)
  for index, link in ipairs(figure.spine) do
    local carrier = index == 1 and Puppet.PELVIS or nil
    puppet.strings[link.bone] = { turns = turns_at(link.share), carrier = carrier }
    puppet.strings[link.bone].tolerance = carrier and TOLERANCE
  end
  if figure.head then
    local chest, carrier = turns_at(1), not lowest and Puppet.PELVIS or nil
    puppet.strings[figure.head] = { carrier = carrier }
    puppet.strings[figure.head].turns = series.make(#chest, function(sample)
      return chest[sample] + bends.nods[sample]
    end)
  end
end

---@param figure motion.Figure
---@param performance motion.Performance
---@param through motion.Lens
---@return motion.Trunk
function trunk.bends(figure, performance, through)
  local axis = tilts(performance, through, "trunk", UP)
  local chest = tilts(performance, through, "chest", axis)
  local head = tilts(performance, through, "head", chest)
  local poise = shapes.clamp(figure.size / figure.height / LEGGY, LEAST_POISE, 1)
  poise = poise * (performance.travel and figure.view == "front" and FRONTAL_GAIT or 1)
  local bends, share = { leans = {}, curls = {}, nods = {} }, figure.neck * poise
  for sample, angle in ipairs(axis) do
    local lean = angle - UP
    bends.leans[sample] = lean - (1 - poise) * angles.uprightness(lean) * matrix.shortest(lean)
    bends.curls[sample] = share * angles.limited(angles.eased(chest[sample] - angle), CURL)
    bends.nods[sample] = share * angles.limited(angles.eased(head[sample] - chest[sample]), NOD)
  end
  for _, turns in pairs(figure.pixel and bends or {}) do
    for sample, turn in ipairs(turns) do
      turns[sample] = turn * shapes.ramp(math.abs(turn), CRISP, 2 * CRISP)
    end
  end
  return bends
end

---A large head meets the ground before the back does, and props the trunk up.
---@param puppet motion.Puppet whose pelvis has its place
---@param figure motion.Figure
---@param performance motion.Performance
---@param bends motion.Trunk changed in place
function trunk.prop(puppet, figure, performance, bends)
  local prop =
    { art = figure.head_art, joint = figure.pelvis, floor = figure.ground, most = PROPPED }
  for sample, lift in ipairs(ground.lifts(puppet, prop, performance)) do
    local lean = bends.leans[sample]
    local share = 1 - shapes.ramp(math.abs(matrix.shortest(lean)), FLAT, INVERTED)
    bends.leans[sample] = lean + share * lift
  end
  trunk.hold(puppet, figure, bends)
end

return trunk
