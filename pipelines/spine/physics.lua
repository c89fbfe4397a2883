-- From physics constraints to springs, which only look like them.
local curves = require "pipelines.pack.curves"
local lists = require "pipelines.base.lists"

local STEPS = 60 -- a second, in each of which Spine's damping is the share of a speed that is kept
local LEAST_KEPT, LEAST_MASS = 1e-3, 1e-3
local TOP_SPEED = 5000
local SECONDS_LIMIT = 600
local MOTIONS = { x = "x", y = "y", rotation = "rotate", scale_x = "scaleX", shear_x = "shearX" }

---@param given table<string, number> Spine's settings
---@param metre number in the rig's units, for wind and gravity
---@return table<string, number>
local function spring_settings(given, metre)
  local mass = math.max(given.mass, LEAST_MASS)
  return {
    frequency = math.sqrt(math.max(given.strength, 0) / mass) / (2 * math.pi),
    drag = -STEPS * math.log(math.max(given.damping, LEAST_KEPT)),
    inertia = given.inertia,
    wind = given.wind * metre / mass,
    gravity = given.gravity * metre / mass,
    mix = given.mix,
  }
end

---@return pack.SpringSettings? settings if the clip keys any
local function keyed_settings(constraint, clip, metre)
  local lines, keyed, resets = {}, {}, {}
  for _, track in ipairs(clip.tracks) do
    if track.constraint == constraint.id and track.channel == "reset" then
      lists.append(resets, lists.pluck(track.keys, "time"))
    elseif track.constraint == constraint.id then
      lines[track.channel] = curves.straighten(track.keys)
    end
  end
  for _, time in ipairs(next(lines) and curves.sample_times(clip.duration) or {}) do
    local given = {}
    for name, rest in pairs(constraint.settings) do
      given[name] = curves.sample(lines[name] or {}, time, rest)
    end
    for name, value in pairs(spring_settings(given, metre)) do
      keyed[name] = lists.append(keyed[name] or {}, { { time = time, value = value } })
    end
  end
  keyed.resets = resets[1] and resets
  return next(keyed) and keyed
end

---@return pack.Spring
local function spring_of(constraint, clips, metre)
  local spring = spring_settings(constraint.settings, metre) --[[@as pack.Spring]]
  spring.bone, spring.clips, spring.travel = constraint.target, {}, 0
  spring.top_speed = math.max(constraint.node:number("limit", TOP_SPEED), 0)
  for motion, field in pairs(MOTIONS) do
    spring[motion] = constraint.node:number(field)
  end
  for _, clip in ipairs(clips) do
    if clip.duration > SECONDS_LIMIT then
      local MESSAGE = 'is simulated for at most %d s, but the clip "%s" lasts %g s; split it'
      constraint.node:fail("bone", MESSAGE, SECONDS_LIMIT, clip.name, clip.duration)
    end
    spring.clips[clip.name] = keyed_settings(constraint, clip, metre)
  end
  return spring
end

---Takes the physics constraints out of a skeleton.
---@param skeleton spine.Skeleton
---@param metre number
---@return pack.Spring[]
return function(skeleton, metre)
  local springs, others = {}, {}
  for _, constraint in ipairs(skeleton.constraints) do
    if constraint.kind == "physics" then
      table.insert(springs, spring_of(constraint, skeleton.rig.clips, metre))
    else
      table.insert(others, constraint)
    end
  end
  skeleton.constraints = others
  return springs
end
