-- Stands a figure on the ground. Its pelvis goes wherever puts the soles at the actor's heights, and
-- each leg is then bent so as to keep a planted foot still.
local Puppet = require "pipelines.rig.motion.puppet"
local bend_leg = require "pipelines.rig.motion.knees"
local ground = require "pipelines.rig.motion.ground"
local lens = require "pipelines.rig.motion.lens"
local lists = require "pipelines.base.lists"
local series = require "pipelines.rig.motion.series"
local shapes = require "pipelines.rig.moves.shapes"
local strides = require "pipelines.rig.motion.strides"
local trunk = require "pipelines.rig.motion.trunk"

---@class motion.Stance
---@field puppet motion.Puppet
---@field figure motion.Figure
---@field performance motion.Performance
---@field through motion.Lens
---@field pelvis motion.String
---@field count integer of samples
---@field sway number samples over which the pelvis is smoothed
---@field leans number[]
---@field strides motion.Stride[]
local Stance = {}
Stance.__index = Stance

local BEARING = 0.04 -- legs above the lower foot, at which the other counts for a third
local LOW, HIGH = 0.05, 0.3 -- legs: between these, a foot goes from the ground's lead to the leg's
local SKIM = 0.035 -- legs, by which a gait's foot clears the ground whenever it moves
local STRAIGHT = 0.995 -- of a leg
local WIDEST = 0.7 -- of a leg: the pelvis sinks no further for a foot that is further aside
local GRIP, LEASH = 1000, 0.001 -- weights: of a planted foot's stillness, and of the leg's own way
local TAUT, SLACK = 30, 0.94 -- a leg that is straighter than the second has that much more say
local FIRM = 4 -- the power of `planted`, so that a foot that only skims counts for little
local ROLLING = 40 -- degrees a second, at which a foot tells half as much of the pace
local LEAST_WEIGHT = 0.01
local SWAY = 0.03 -- seconds over which the pelvis is smoothed,
local DRIFT = 0.5 -- and over which travel is told from sway

function Stance:hip(stride, sample)
  local x, y = self.puppet:place(Puppet.PELVIS, sample, stride.leg.root)
  return x + stride.shift[1], y + stride.shift[2]
end

---The y of an ankle whose foot is on the ground.
function Stance:floor_for(stride, sample)
  return self.figure.ground - stride.depths[sample]
end

---Moves the pelvis down, or with a `way` of -1 up, by at least some lengths.
function Stance:shift(lengths, way)
  self.pelvis.y = series.add(self.pelvis.y, series.envelope(lengths, self.sway), way)
end

---The pelvis goes across as the actor's does. In a loop, or on the spot, it only sways.
---@return number[] belt how far the ground goes to the left into each sample
function Stance:travel(is_on_the_spot)
  local performance = self.performance
  local scale = self.figure.size * strides.swing(self.figure, performance)
  local steps = lists.map(performance.steps, function(step)
    return lens.across(self.through, step) * scale
  end)
  local belt = series.constant(self.count, 0)
  if performance.period then
    belt = series.constant(self.count, series.mean(steps, performance.first + 1, performance.last))
  elseif is_on_the_spot then
    belt = series.blur(steps, DRIFT * performance.rate)
  end
  local places = { 0 }
  for sample = 2, self.count do
    places[sample] = places[sample - 1] + steps[sample] - belt[sample]
  end
  if self.figure.pixel and performance.travel then
    places = series.constant(self.count, 0) -- whole pixels of sway would drag the feet
  end
  local home = performance.period and series.mean(places, performance.first, performance.last) or 0
  self.pelvis.x = series.add(series.blur(places, self.sway), series.constant(self.count, -home))
  return belt
end

---The lower foot decides how high the pelvis is.
function Stance:stand()
  local drops = series.make(self.count, function(sample)
    local lowest = math.min(self.strides[1].lifts[sample], self.strides[2].lifts[sample])
    local sum, total = 0, 0
    for _, stride in ipairs(self.strides) do
      local weight = math.exp((lowest - stride.lifts[sample]) / (BEARING * self.figure.size))
      local ankle = select(2, self:hip(stride, sample)) + stride.reaches[sample][2]
      sum = sum + weight * (self:floor_for(stride, sample) - stride.lifts[sample] - ankle)
      total = total + weight
    end
    return sum / total
  end)
  self.pelvis.y = series.blur(drops, self.sway)
end

---Lifts the whole figure until some art is out of the ground, or no deeper than it was drawn.
function Stance:clear_ground(art)
  local floor = self.figure.ground
  for _, rim in pairs(art) do
    floor = math.max(floor, (ground.lowest(rim)))
  end
  local depths = series.make(self.count, function(sample)
    return math.max(ground.underside(self.puppet, art, sample) - floor, 0)
  end)
  self:shift(depths, -1)
end

---How far a sole moves to the right into a sample, if the leg has its own way. A foot that rolls
---moves its ankle, but not the point that it stands on.
function Stance:slip(stride, sample)
  local before = math.max(sample - 1, 1)
  local moved = self:hip(stride, sample) - self:hip(stride, before)
  moved = moved + stride.reaches[sample][1] - stride.reaches[before][1]
  local rolled = stride.leg.sole[1] and math.rad(stride.rolls[sample] - stride.rolls[before]) or 0
  return moved - rolled * (stride.depths[sample] + stride.depths[before]) / 2
end

---The speed of the ground under a gait, in a sample. It is taken where a foot is planted and rolls
---least, since a foot of another length rolls to another place.
---@return number? pace none if no foot is ever planted
function Stance:pace()
  local sum, total = 0, 0
  for _, stride in ipairs(self.strides) do
    for sample = self.performance.first + 1, self.performance.last do
      local rolling = (stride.rolls[sample] - stride.rolls[sample - 1]) * self.performance.rate
      local weight = stride.footing.planted[sample] ^ FIRM / (1 + (rolling / ROLLING) ^ 2)
      sum, total = sum - weight * self:slip(stride, sample), total + weight
    end
  end
  return total > LEAST_WEIGHT and sum / total or nil
end

---Sets the goals of an ankle. What keeps it still while it is down is made up while it is lifted.
function Stance:plant(stride, belt)
  local planted, size = stride.footing.planted, self.figure.size
  local mends = series.settle(series.make(self.count, function(sample)
    local stiffness = 1 + GRIP * planted[sample] ^ FIRM
    local step = -(self:slip(stride, sample) + belt[sample]) * (1 - 1 / stiffness)
    local reach = stride.reaches[sample]
    local stretch = math.sqrt(reach[1] ^ 2 + reach[2] ^ 2) / stride.leg.length
    local weight = LEASH * (1 + TAUT * planted[sample] * shapes.ramp(stretch, SLACK, 1) ^ 2)
    return { value = 0, weight = weight, step = step, stiffness = stiffness }
  end))
  local skim = self.performance.travel and SKIM * size or 0
  stride.x, stride.y = {}, {}
  for sample, reach in ipairs(stride.reaches) do
    local x, y = self:hip(stride, sample)
    local floor = self:floor_for(stride, sample)
    local lift = math.max(stride.lifts[sample], skim * (1 - planted[sample]))
    local aloft = shapes.ramp(lift / size, LOW, HIGH)
    stride.x[sample] = x + reach[1] + mends[sample]
    stride.y[sample] = math.min((1 - aloft) * (floor - lift) + aloft * (y + reach[2]), floor)
  end
end

---Lets the pelvis down until each planted foot is in reach; in a gait, alike for both steps.
function Stance:reach_feet()
  local needs = series.make(self.count, function(sample)
    local need = 0
    for _, stride in ipairs(self.strides) do
      local length, x, y = stride.leg.length, self:hip(stride, sample)
      local across = math.min(math.abs(stride.x[sample] - x), WIDEST * length)
      local down = math.sqrt((STRAIGHT * length) ^ 2 - across ^ 2)
      need = math.max(need, (stride.y[sample] - down - y) * stride.footing.planted[sample])
    end
    return need
  end)
  local step = self.performance.travel and math.floor(self.performance.period / 2) or 0
  self:shift(
    series.make(self.count, function(sample)
      return math.max(needs[sample], needs[sample + step] or 0, needs[sample - step] or 0)
    end),
    1
  )
end

---Drives the trunk and the legs.
---@param puppet motion.Puppet
---@param figure motion.Figure
---@param performance motion.Performance
---@param through motion.Lens
---@param is_on_the_spot? boolean
---@return number pace how far the figure of a gait goes to the right in a sample
return function(puppet, figure, performance, through, is_on_the_spot)
  local self = { puppet = puppet, figure = figure, performance = performance, through = through }
  setmetatable(self, Stance)
  self.pelvis, self.count = puppet.strings[Puppet.PELVIS], #performance.moments
  self.sway = SWAY * performance.rate
  local bends = trunk.bends(figure, performance, through)
  trunk.hold(puppet, figure, bends)
  self.leans = bends.leans
  self.strides = strides.of(self)
  local belt = self:travel(is_on_the_spot)
  self:stand()
  self:clear_ground(figure.art)
  trunk.prop(puppet, figure, performance, bends)
  self:clear_ground(figure.head_art)
  if performance.travel then
    belt = series.constant(self.count, self:pace() or belt[1])
  end
  for _, stride in ipairs(self.strides) do
    self:plant(stride, belt)
  end
  self:reach_feet()
  for _, stride in ipairs(self.strides) do
    bend_leg(puppet, stride, performance.rate)
  end
  return belt[1]
end
