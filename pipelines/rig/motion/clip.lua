-- Makes one clip of a 2D figure from one take of a 3D motion.
local Actor = require "pipelines.rig.motion.actor"
local Puppet = require "pipelines.rig.motion.puppet"
local curves = require "pipelines.pack.curves"
local drive_arms = require "pipelines.rig.motion.arms"
local events = require "pipelines.rig.events"
local lens = require "pipelines.rig.motion.lens"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local order_limbs = require "pipelines.rig.motion.order"
local perform = require "pipelines.rig.motion.performance"
local rm = require "rigmill"
local runs_of = require("pipelines.verify.series").runs
local space = require "pipelines.rig.motion.space"
local stand = require "pipelines.rig.motion.stance"

local PLANTED = 0.5
local EDGE_ON = 0.3 -- of a gait's travel: if less shows, the figure goes the way that it faces
local DECIMALS = 2

---@return motion.Performance
local function performance_of(take)
  local actor, tracks = Actor.new(take.body, take.leg), take.tracks
  local times = curves.sample_times(take.duration)
  if take.loop then
    tracks = rm.motion.cut(take.body, tracks, take.cut)
  else
    times = lists.map(times, function(time)
      return take.cut.first + time
    end)
  end
  local heading, speed = math.rad(take.heading or 0), (take.speed or 0) / take.leg
  local belt = { speed * math.sin(heading), 0, speed * math.cos(heading) }
  return perform(actor:play(tracks, times), take, belt)
end

---A gait is seen square on to its travel, so that its feet go across the picture.
---@return motion.Lens
local function body_lens(figure, performance)
  local travel = performance.travel
  if travel then
    local shown = lens.across(lens.of(figure), travel)
    local way = math.abs(shown) < EDGE_ON and figure.forward or shown / math.abs(shown)
    return { right = way * travel[1], ahead = way * travel[3] }
  end
  if figure.view == "side" then
    return lens.of(figure)
  end
  return lens.best(figure, performance, function(moment)
    local left, right = moment.left, moment.right
    return {
      moment.trunk,
      space.between(left.thigh, left.shin),
      space.between(right.thigh, right.shin),
    }
  end)
end

---The sample of the cycle at which a foot begins its longest stay on the ground.
local function landing_of(performance, side)
  local footing, first, period = performance[side], performance.first, performance.period
  local lowest, landing, longest = math.huge, first, 0
  for sample = first, first + period - 1 do
    if footing.clearance[sample] < lowest then
      lowest, landing = footing.clearance[sample], sample
    end
  end
  local function is_down(sample)
    return footing.planted[sample] > PLANTED and 1
  end
  for _, run in ipairs(runs_of(#footing.planted, is_down)) do
    if run.first >= first and run.first < first + period and run.last - run.first > longest then
      landing, longest = run.first, run.last - run.first
    end
  end
  return landing
end

---Begins a gait as its left foot lands, so that walks and runs are in step with one another.
local function start_on_step(performance, duration)
  local start, steps = landing_of(performance, "left"), {}
  for _, side in ipairs { "left", "right" } do
    local share = (landing_of(performance, side) - start) % performance.period / performance.period
    events.insert(steps, { name = "step", time = matrix.round(share * duration), text = side })
  end
  performance.first, performance.last = start, start + performance.period
  return steps
end

---@type fun(figure: motion.Figure|rigmill.Future, take: motion.Take): rigmill.Future
return rm.step("rig.motion.clip", function(figure, take)
  local performance, puppet = performance_of(take), Puppet.new(figure)
  local clip = { name = take.name, duration = take.duration, loop = take.loop }
  clip.events = take.is_gait and start_on_step(performance, take.duration) or {}
  local pace = stand(puppet, figure, performance, body_lens(figure, performance), take.in_place)
  drive_arms(puppet, figure, performance)
  clip.tracks = puppet:tracks(performance.first, clip)
  table.insert(clip.tracks, order_limbs(puppet, figure, performance, take.duration))
  if take.is_gait then
    clip.stride = matrix.round(math.abs(pace) * performance.period, DECIMALS)
  end
  return { clip = clip, way = pace < 0 and -1 or 1 }
end, "Drives a 2D figure with one take of a 3D motion.") --[[@as function]]
