-- Starter clips for anything on two legs: idle, walk, wave and hit.
local Body = require "pipelines.rig.body"
local check = require "pipelines.rig.check"
local shapes = require "pipelines.rig.moves.shapes"
local source = require "pipelines.rig.source"

local BONES = { "hips", "torso", "head" }
local LIMBS = { "arm", "forearm", "hand", "thigh", "shin", "foot" }
local FACINGS = { right = true, left = true, front = true }

local STEP = 0.32 -- legs by which a foot gets ahead of the hip, and behind it
local PLANTED = 0.55 -- the share of a walk's cycle that a foot is on the ground

local cycle, pulse, ramp = shapes.cycle, shapes.pulse, shapes.ramp

---Each part lags the one that carries it.
local function idle(share)
  local arm = { swing = 2 * cycle(share - 0.15), bend = 5 - 3 * cycle(share - 0.25) }
  return {
    y = 0.012 - 0.008 * cycle(share),
    lean = -1.2 * cycle(share - 0.08),
    nod = -1.5 * cycle(share - 0.2),
    arms = { arm, arm },
  }
end

---A foot lands at 0 and moves back at a steady speed, which it still has as it lifts and lands.
local function stepping(share)
  share = share % 1
  local roll = 22 * pulse(share, PLANTED, 0.72, 0.92)
    - 14 * pulse((share + 0.5) % 1, 0.3, 0.48, 0.62)
  local x, lift = STEP * (1 - 2 * share / PLANTED), 0
  if share > PLANTED then
    x = x + 2 * STEP / PLANTED * ramp(share, PLANTED, 1)
    lift = 0.17 * pulse(share, PLANTED, 0.73, 1)
  end
  return { x = x, y = -lift, roll = roll }
end

local function swinging(share, reach)
  return { swing = -reach * cycle(share - 0.03), bend = reach * (0.75 - 0.6 * cycle(share - 0.1)) }
end

local function walk(share)
  return {
    y = 0.035 - 0.03 * cycle(2 * (share - 0.3)),
    lean = 4 + 1.2 * cycle(2 * (share - 0.12)),
    nod = -3 + 1.5 * cycle(2 * (share - 0.2)),
    arms = { swinging(share, 26), swinging(share + 0.5, 26) },
    feet = { stepping(share), stepping(share + 0.5) },
  }
end

---A walk as it is seen from the front.
local function march(share)
  return {
    x = 0.02 * cycle(share - 0.75),
    y = 0.015 - 0.012 * cycle(2 * (share - 0.3)),
    lean = 2 * cycle(share - 0.3),
    nod = -2 * cycle(share - 0.38),
    arms = { swinging(share, 7), swinging(share + 0.5, 7) },
    feet = { stepping(share), stepping(share + 0.5) },
  }
end

---One-shots begin and end where the idle begins, so that a game can cut between them.
local function wave(share)
  local stance, raise = idle(0), ramp(share, 0, 0.22) - ramp(share, 0.76, 1)
  local waving = source.copy(stance.arms[1], { raise = raise })
  waving.upper = 102 + 5 * cycle(4 * share - 0.9)
  waving.lower = 146 + 24 * cycle(4 * share - 1)
  stance.arms[1] = waving
  stance.y = stance.y + 0.015 * (pulse(share, 0, 0.1, 0.3) + pulse(share, 0.75, 0.9, 1))
  stance.lean, stance.nod = stance.lean - 2 * raise, stance.nod - 4 * raise
  return stance
end

local function hit(share)
  local stance, blow = idle(0), pulse(share, 0, 0.18, 0.8)
  local whip, recovery = pulse(share, 0.03, 0.26, 0.75), pulse(share, 0.5, 0.78, 1)
  local arm = stance.arms[1]
  stance.x = -0.11 * pulse(share, 0, 0.22, 1)
  stance.y = stance.y + 0.08 * pulse(share, 0, 0.24, 1)
  stance.lean = stance.lean - 17 * blow + 4 * recovery
  stance.nod = stance.nod - 14 * whip + 5 * recovery
  stance.arms = {
    { swing = arm.swing + 26 * blow - 6 * recovery, bend = arm.bend + 38 * whip },
    { swing = arm.swing + 40 * whip - 4 * recovery, bend = arm.bend + 24 * whip },
  }
  return stance
end

local function check_roles(roles, skeleton)
  local fields = { facing = "string" }
  for _, role in ipairs(BONES) do
    fields[role] = "string"
  end
  for _, role in ipairs(LIMBS) do
    fields[role] = "table"
  end
  check.fields(roles, fields, "a biped")
  check.value(roles, "hips", "string")
  check.known(roles, "facing", roles.facing or "right", FACINGS, "facing")
  for role, bones in pairs(roles) do
    if fields[role] == "table" then
      for index in pairs(check.fields(bones, { "string", "string" }, "a pair of limbs")) do
        skeleton:bone(bones, index)
      end
    elseif role ~= "facing" then
      skeleton:bone(roles, role)
    end
  end
end

local CLIPS = {}

function CLIPS.idle(body)
  return body:animate({ duration = 2.4, loop = true }, idle)
end

function CLIPS.walk(body)
  local clip = { duration = 1, loop = true, events = { { 0, "step" }, { 0.5, "step" } } }
  clip.stride = 2 * STEP / PLANTED * body.size
  return body:animate(clip, body.is_frontal and march or walk)
end

function CLIPS.wave(body)
  return body:animate({ duration = 1.8 }, wave)
end

function CLIPS.hit(body)
  return body:animate({ duration = 0.6 }, hit)
end

---@param roles table from roles to the rig's bones; docs/rigs.md lists them
---@return table<string, function> clips for a rig file's `clips`
return function(roles)
  local clips = {}
  check.value(source.here { roles }, 1, "table", "the biped's roles")
  for name, make in pairs(CLIPS) do
    clips[name] = function(skeleton)
      check_roles(roles, skeleton)
      return make(Body.new(skeleton, roles))
    end
  end
  return clips
end
