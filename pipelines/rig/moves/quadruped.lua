-- The clips of a figure on four legs. The trunk pitches about the hips, so a lean below 0 rears it.
local shapes = require "pipelines.rig.moves.shapes"

local arc, cycle, drop = shapes.arc, shapes.cycle, shapes.drop
local pulse, ramp, sway = shapes.pulse, shapes.ramp, shapes.sway

---@type table<string, moves.Move>
local quadruped = {}

---@param landings number[] when the feet land: near hind, far hind, near fore, far fore
local function footfalls(gait, share, landings)
  return function(leg)
    local place = (leg.is_fore and 2 or 0) + (leg.is_near and 1 or 2)
    return shapes.stepping(gait, share - landings[place])
  end
end

local function steps(...)
  local events = {}
  for index, share in ipairs { ... } do
    events[index] = { share, "step" }
  end
  return events
end

quadruped.idle = { duration = 2.4, loop = true }
function quadruped.idle.motion(share)
  return {
    breath = -sway(share, 0) / 2,
    lean = -0.4 * sway(share, 0.08),
    nod = -2 * sway(share, 0.2),
  }
end

quadruped.walk = {
  duration = 1,
  loop = true,
  gait = { planted = 0.64, step = 0.3, lift = 0.16, highest = 0.45, strike = 4, push = 24 },
  events = steps(0, 0.25, 0.5, 0.75),
}
function quadruped.walk.motion(share, gait)
  return {
    y = 0.018 * cycle(2 * (share - 0.06)),
    lean = -0.8 * cycle(2 * (share - 0.06)),
    nod = 1 + 2.5 * cycle(2 * (share - 0.4)),
    foot = footfalls(gait, share, { 0, 0.5, 0.25, 0.75 }),
  }
end

quadruped.run = {
  duration = 0.55,
  loop = true,
  gait = { planted = 0.3, step = 0.38, lift = 0.34, highest = 0.45, strike = 0, push = 40 },
  events = steps(0, 0.1, 0.45, 0.55),
}
function quadruped.run.motion(share, gait)
  return {
    y = 0.1 * cycle(share - 0.15),
    lean = -4 * cycle(share - 0.17),
    curl = 2 * cycle(share - 0.75),
    nod = 2 + 5 * cycle(share - 0.3),
    foot = footfalls(gait, share, { 0, 0.1, 0.45, 0.55 }),
  }
end

local TAKEOFF, LANDING = 0.3, 0.7

quadruped.jump = { duration = 1.1, events = { { TAKEOFF, "takeoff" }, { LANDING, "land" } } }
function quadruped.jump.motion(share)
  local crouch, landed = pulse(share, 0, 0.18, TAKEOFF), pulse(share, LANDING - 0.02, 0.79, 1)
  local rear, dive = pulse(share, 0.17, 0.34, 0.56), pulse(share, 0.46, 0.64, 0.78)
  local tuck = pulse(share, TAKEOFF, 0.48, LANDING)
  return {
    x = -0.1 * crouch,
    y = 0.25 * crouch + 0.22 * landed - 0.15 * dive,
    rise = 0.36 * arc(share, TAKEOFF, LANDING),
    lean = -13 * rear + 6 * dive,
    nod = 7 * crouch - 5 * dive + 8 * pulse(share, LANDING, 0.84, 1),
    foot = function(leg)
      local is_free = share > (leg.is_fore and 0.17 or TAKEOFF) and share < LANDING + 0.08
      local x = (leg.is_fore and 0.3 or -0.35) * tuck
      return { x = x, lift = 0.25 * tuck, roll = 30 * tuck, is_free = is_free }
    end,
  }
end

local STRIKE = 0.48

quadruped.attack = { duration = 0.8, events = { { STRIKE, "strike" } } }
function quadruped.attack.motion(share)
  local wind, lunge = pulse(share, 0, 0.3, STRIKE), pulse(share, 0.32, STRIKE + 0.02, 1)
  local toss = pulse(share, 0.4, 0.58, 0.92)
  return {
    x = -0.26 * wind + 0.38 * lunge,
    y = 0.12 * wind + 0.08 * lunge,
    lean = 3 * wind - 2 * toss,
    curl = 3 * wind - 4 * toss,
    nod = 13 * wind - 16 * toss,
  }
end

quadruped.hit = { duration = 0.6, events = { { 0, "hit" } } }
function quadruped.hit.motion(share)
  local blow = pulse(share, 0, 0.2, 0.9)
  return {
    x = -0.28 * blow,
    y = 0.16 * pulse(share, 0, 0.28, 1),
    lean = -3 * blow,
    nod = -13 * pulse(share, 0.02, 0.26, 0.7) + 5 * pulse(share, 0.5, 0.78, 1),
  }
end

local DOWN = 0.62

quadruped.die = { duration = 1.5, events = { { 0, "hit" }, { DOWN, "land" } } }
function quadruped.die.motion(share)
  local blow, fall = pulse(share, 0, 0.1, 0.36), drop(share, 0.3, DOWN)
  local splay = ramp(share, 0.36, DOWN + 0.04)
  return {
    x = -0.1 * ramp(share, 0, 0.14),
    y = 0.12 * ramp(share, 0, 0.3) + 0.7 * fall,
    rise = 0.02 * arc(share, DOWN, 0.76),
    is_limp = true,
    lean = -3 * blow + 4 * pulse(share, 0.25, 0.48, 0.7),
    curl = 6 * splay,
    nod = -14 * blow,
    droop = ramp(share, 0.5, 0.84),
    foot = function(leg)
      local way = leg.is_fore and 1 or -1
      return { x = 1.15 * way * splay, roll = -60 * way * splay, is_free = share > 0.36 }
    end,
  }
end

quadruped.wave = { duration = 1.8 }
function quadruped.wave.motion(share)
  local raise, paw = ramp(share, 0, 0.22) - ramp(share, 0.76, 1), cycle(4 * share)
  return {
    x = -0.08 * raise,
    y = 0.08 * raise,
    lean = -2 * raise,
    nod = -7 * raise,
    foot = function(leg)
      if not leg.acts then
        return {}
      end
      return { x = 0.55 * raise, lift = (0.55 + 0.12 * paw) * raise, is_free = raise > 0 }
    end,
  }
end

return quadruped
