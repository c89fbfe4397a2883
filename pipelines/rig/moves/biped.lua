-- The clips of a figure on two legs. Each part lags the one that carries it, and every one-shot but
-- `die` begins and ends as `idle` begins, so that a game can cut between them.
local shapes = require "pipelines.rig.moves.shapes"

local arc, cycle, drop = shapes.arc, shapes.cycle, shapes.drop
local pulse, ramp, sway = shapes.pulse, shapes.ramp, shapes.sway

---@type table<string, moves.Move>
local biped = {}

local function phase_of(limb)
  return limb.is_near and 0 or 0.5
end

biped.idle = { duration = 2.4, loop = true }
function biped.idle.motion(share)
  return {
    breath = -sway(share, 0) / 2,
    squash = -0.008 * sway(share, 0),
    lean = -0.7 * sway(share, 0.05),
    curl = -0.8 * sway(share, 0.1),
    nod = -1.2 * sway(share, 0.2),
    arm = function()
      return { swing = 2 * sway(share, 0.15), bend = -3 * sway(share, 0.25) }
    end,
  }
end

-- In legs. With more, the knees would have to stay bent, to leave room to rise.
local BOB = { least = 0.012, stepping = 0.09, squat = 0.03 }

biped.walk = {
  duration = 0.95,
  loop = true,
  gait = { planted = 0.58, step = 0.42, lift = 0.15, highest = 0.42, strike = 14, push = 28 },
  events = { { 0, "step" }, { 0.5, "step" } },
}
function biped.walk.motion(share, gait, figure)
  local bob = BOB.least + BOB.stepping * gait.step ^ 2 + BOB.squat * figure.squat
  return {
    narrow = 0.5,
    is_passing = cycle(2 * (share - 0.02)) < 0,
    rock = 4 * figure.squat * cycle(share - 0.3),
    squash = 0.012 * (1 + cycle(2 * (share - 0.1))),
    y = bob * cycle(2 * (share - 0.02)),
    lean = 2.5 + 0.8 * cycle(2 * (share - 0.1)),
    curl = 0.8 * cycle(2 * (share - 0.15)),
    nod = -2 + 1.6 * cycle(2 * (share - 0.2)),
    arm = function(arm)
      local own = share + phase_of(arm)
      return { swing = -22 * cycle(own - 0.03), bend = 14 - 12 * cycle(own - 0.11) }
    end,
    foot = function(leg)
      return shapes.stepping(gait, share + phase_of(leg))
    end,
  }
end

biped.run = {
  duration = 0.6,
  loop = true,
  gait = { planted = 0.32, step = 0.4, lift = 0.21, highest = 0.28, strike = 6, push = 40 },
  events = { { 0, "step" }, { 0.5, "step" } },
}
function biped.run.motion(share, gait, figure)
  return {
    narrow = 0.3,
    y = 0.03 * cycle(2 * (share - 0.13)),
    rise = 0.025 * arc(share % 0.5, gait.planted, 0.5),
    rock = 4 * figure.squat * cycle(share - 0.2),
    squash = 0.018 * (1 + cycle(2 * (share - 0.18))),
    lean = 9 + 1.5 * cycle(2 * (share - 0.2)),
    curl = 2 + cycle(2 * (share - 0.25)),
    nod = -7 + 2.5 * cycle(2 * (share - 0.3)),
    arm = function(arm)
      local own = share + phase_of(arm)
      return { swing = -6 - 40 * cycle(own + 0.08), bend = 68 - 16 * cycle(own) }
    end,
    foot = function(leg)
      return shapes.stepping(gait, share + phase_of(leg))
    end,
  }
end

local TAKEOFF, LANDING = 0.28, 0.7

biped.jump = { duration = 1.1, events = { { TAKEOFF, "takeoff" }, { LANDING, "land" } } }
function biped.jump.motion(share)
  local crouch, landed =
    pulse(share, 0, 0.18, TAKEOFF + 0.01), pulse(share, LANDING - 0.02, 0.78, 1)
  local thrown, tuck = pulse(share, 0.17, 0.38, 0.8), pulse(share, 0.33, 0.51, LANDING)
  local pointed = pulse(share, 0.21, 0.33, 0.56) + 0.4 * pulse(share, 0.5, 0.64, LANDING + 0.02)
  return {
    x = -0.05 * (crouch + landed),
    y = 0.24 * crouch + 0.22 * landed,
    squash = 0.06 * (crouch + landed),
    rise = 0.3 * arc(share, TAKEOFF, LANDING),
    lean = 11 * crouch - 4 * thrown + 4 * tuck + 9 * landed,
    curl = 3 * crouch - 2 * thrown + 3 * landed,
    nod = 4 * crouch - 7 * thrown + 7 * pulse(share, LANDING, 0.83, 1),
    arm = function(arm)
      local up = (arm.is_near and 48 or 66) * thrown
      return { swing = up - 26 * crouch + 12 * landed, bend = 30 * pulse(share, 0.2, 0.46, 1) }
    end,
    foot = function(leg)
      local lift = (leg.is_near and 0.3 or 0.2) * tuck
      return { lift = lift, roll = 26 * pointed, is_free = share > TAKEOFF and share < LANDING }
    end,
  }
end

local STRIKE = 0.47

-- Where the arm is as it winds up and as it lands: it cuts with what it holds, and else punches.
local BLOWS = {
  cut = { { upper = 95, bend = 45, wrist = 14 }, { upper = 52, bend = 8, wrist = -28 } },
  punch = { { upper = -38, bend = 105, wrist = 0 }, { upper = 98, bend = 4, wrist = 0 } },
  swipe = { { upper = 112, bend = 62, wrist = 0 }, { upper = 62, bend = 0, wrist = 0 } },
  hook = { { upper = 78, bend = 20, wrist = 0 }, { upper = 8, bend = -45, wrist = 0 } },
}

---From the front, the arm on the far side of its target would swipe away from it.
local function blow_of(arm, figure)
  if arm.holds or not figure.is_frontal then
    return BLOWS[arm.holds and "cut" or "punch"]
  end
  return BLOWS[arm.outward == figure.forward and "swipe" or "hook"]
end

biped.attack = { duration = 0.8, events = { { STRIKE, "strike" } } }
function biped.attack.motion(share, _, figure)
  local wind = ramp(share, 0, 0.3) - ramp(share, 0.34, STRIKE + 0.01)
  local blow = ramp(share, 0.34, STRIKE + 0.01) - ramp(share, 0.62, 1)
  local thrust = ramp(share, 0.3, STRIKE) - ramp(share, 0.58, 0.96)
  local over = pulse(share, 0.42, 0.54, 0.76)
  local charge = figure.is_armed and 0 or 1 -- with no arm to strike with, it throws its weight
  local leaps = charge > 0 or figure.squat > 0.5
  return {
    dash = leaps and 0.14 * (ramp(share, 0.32, STRIKE) - ramp(share, 0.68, 0.9)) or 0,
    rise = leaps and 0.04 * arc(share, 0.32, STRIKE) + 0.025 * arc(share, 0.68, 0.9) or 0,
    rock = (4 * charge + 3 * figure.squat) * (thrust - wind),
    squash = 0.035 * wind + 0.02 * over,
    x = -0.1 * wind + 0.2 * thrust,
    y = 0.04 * wind + 0.1 * thrust + 0.02 * over,
    lean = -7 * wind + 10 * thrust + 2 * over,
    curl = -3 * wind + 3 * blow,
    nod = 4 * wind - 8 * thrust + 5 * over,
    arm = function(arm)
      if not arm.acts then
        return {
          swing = 18 * wind + (figure.is_frontal and 25 or -30) * blow,
          bend = 35 * (wind + blow),
        }
      end
      local from, to = unpack(blow_of(arm, figure))
      return {
        wrist = from.wrist * wind + to.wrist * blow,
        aims = {
          { weight = wind, upper = from.upper, bend = from.bend },
          { weight = blow, upper = to.upper - 7 * over, bend = to.bend },
        },
      }
    end,
  }
end

biped.hit = { duration = 0.6, events = { { 0, "hit" } } }
function biped.hit.motion(share, _, figure)
  local blow, whip = pulse(share, 0, 0.18, 0.8), pulse(share, 0.03, 0.27, 0.75)
  local recovery = pulse(share, 0.5, 0.78, 1)
  return {
    x = -0.16 * pulse(share, 0, 0.22, 1),
    y = 0.1 * pulse(share, 0, 0.3, 1),
    lean = -12 * blow + 3 * recovery,
    rock = -5 * figure.squat * blow,
    squash = 0.035 * whip,
    curl = -3 * blow,
    nod = -9 * whip + 5 * recovery,
    arm = function(arm)
      return { swing = (arm.is_near and 26 or 38) * whip - 5 * recovery, bend = 32 * whip }
    end,
  }
end

local DOWN = 0.66

biped.die = { duration = 1.5, events = { { 0, "hit" }, { DOWN, "land" } } }
function biped.die.motion(share, _, figure)
  local blow, sag = pulse(share, 0, 0.08, 0.3), pulse(share, 0.14, 0.36, 0.6)
  local fall, bounce = drop(share, 0.34, DOWN), arc(share, DOWN, 0.8)
  local flung, kick = pulse(share, 0.38, 0.64, 0.86), pulse(share, 0.56, 0.73, 0.9)
  local back, down = 0.75 * ramp(share, 0.34, DOWN + 0.06), 4 * fall ^ 2
  if figure.is_frontal then -- hips do not fold sideways, so it goes over like a plank
    back, down = 0.85 * math.sin(fall * math.pi / 2), 1 - math.cos(fall * math.pi / 2) + fall ^ 6
  end
  return {
    x = -0.1 * ramp(share, 0, 0.12) - back,
    y = 0.14 * ramp(share, 0.1, 0.4) + down,
    rise = 0.025 * bounce,
    fall = fall,
    is_limp = true,
    lean = -11 * blow + 7 * sag + 3 * bounce,
    nod = -9 * blow + 9 * sag + 9 * flung,
    arm = function(arm)
      local limp = { weight = ramp(share, DOWN, 0.9), upper = arm.is_near and 4 or 12, bend = 6 }
      return { swing = 28 * blow + 55 * flung, bend = 25 * blow + 25 * kick, aims = { limp } }
    end,
    foot = function(leg)
      local lift = (leg.is_near and 0.2 or 0.3) * kick
      local roll = -70 * ramp(share, 0.45, 0.8)
      return { lift = lift, roll = roll, is_free = share > 0.34, is_limp = true }
    end,
  }
end

biped.wave = { duration = 1.8 }
function biped.wave.motion(share, _, figure)
  local raise = ramp(share, 0, 0.22) - ramp(share, 0.76, 1)
  local upper, bend = 102 + 5 * cycle(4 * share - 0.9), 46 + 22 * cycle(4 * share - 1)
  local aim = { weight = raise, upper = upper, bend = bend, is_outward = true }
  return {
    breath = pulse(share, 0, 0.1, 0.3) + pulse(share, 0.75, 0.9, 1),
    rise = figure.is_armed and 0 or 0.07 * (arc(share, 0.16, 0.38) + arc(share, 0.5, 0.72)),
    lean = -2 * raise,
    nod = -4 * raise,
    arm = function(arm)
      return arm.acts and { aims = { aim } } or { swing = 4 * raise }
    end,
  }
end

return biped
