-- The four loops.
local body = require "body"

local sway = body.sway

---The stance through one cycle of a gait. A planted foot moves back at exactly the ground's speed.
local function stances_of(gait)
  local reach = gait.stride * gait.planted / 2
  local function foot(phase)
    if phase < gait.planted then
      return reach - gait.stride * phase, 0, 0
    end
    local swing = (phase - gait.planted) / (1 - gait.planted)
    local arc, ahead = math.sin(swing * math.pi), swing * swing * (3 - 2 * swing)
    local drift = gait.stride * (1 - gait.planted) -- it leaves and meets the ground at that speed
    local x = (2 * reach + drift) * ahead - drift * swing - reach
    return x, gait.lift * arc * arc * (1.5 - swing), gait.roll * arc * arc * (1 - 1.6 * swing)
  end
  return function(time)
    local phase = time / gait.duration
    local stance = { y = gait.crouch + gait.bob * math.cos(4 * math.pi * (phase - gait.lowest)) }
    stance.near, stance.near_lift, stance.near_roll = foot(phase % 1)
    stance.far, stance.far_lift, stance.far_roll = foot((phase + 0.5) % 1)
    stance.near, stance.far = stance.near - 62, stance.far + 56 -- he was drawn with his feet apart
    return stance
  end
end

---A track that swings twice in a cycle, once for each step.
local function each_step(duration, middle, reach, peak)
  local keys = sway(duration / 2, middle, reach, peak)
  return {
    keys[1],
    keys[2],
    { keys[1][1] + duration / 2, keys[1][2] },
    { keys[2][1] + duration / 2, keys[2][2] },
  }
end

local function clip_of(gait, bones)
  return body.on_feet {
    duration = gait.duration,
    loop = true,
    ease = "smooth",
    stride = gait.stride,
    stances = stances_of(gait),
    bones = bones,
    events = { { 0, "step", text = "near" }, { gait.duration / 2, "step", text = "far" } },
  }
end

---One gust in a cycle, so that he is never quite still.
local function breeze(duration)
  local gust = { wind = sway(duration, -70, 55, 0) }
  return { cape = gust, tail = gust, plume = gust }
end

local WALK = {
  duration = 1,
  stride = 380,
  planted = 0.56,
  lift = 34,
  roll = 46,
  crouch = 10,
  bob = 9,
  lowest = 0.06,
}
local RUN = {
  duration = 0.6,
  stride = 620,
  planted = 0.32,
  lift = 84,
  roll = 80,
  crouch = 10,
  bob = 15,
  lowest = 0.15,
}
local BREATH, BOUNCE = 3.4, 1.2

return {
  idle = {
    duration = BREATH,
    loop = true,
    ease = "smooth",
    springs = breeze(BREATH),
    bones = {
      torso = { y = sway(BREATH, -2.5, 2.5, 0), scale_y = sway(BREATH, 1.016, 0.016, BREATH / 2) },
      head = sway(BREATH, -1, 2.2, 0.3),
      arm_far = sway(BREATH, 1.5, 2, 1.9),
      arm_near = sway(BREATH, -1, 3, 0.2),
      elbow_near = sway(BREATH, 0, 2.5, 0.55),
      grip = sway(BREATH, 0, 2.5, 0.9),
    },
  },

  guard = body.on_feet {
    duration = BOUNCE,
    loop = true,
    ease = "smooth",
    springs = breeze(BOUNCE),
    stances = function(time)
      local turn = 2 * math.pi * time / BOUNCE
      return { x = 9 * math.sin(turn), y = 20 - 8 * math.cos(2 * turn), near = 30, far = -24 }
    end,
    bones = {
      torso = each_step(BOUNCE, 6, 1.2, 0.36),
      head = each_step(BOUNCE, -4, 2, 0.42),
      arm_far = each_step(BOUNCE, 8, 3, 0.2),
      arm_near = each_step(BOUNCE, -20, 3, 0.38),
      elbow_near = sway(BOUNCE, 10, 5, 0.2),
      grip = sway(BOUNCE, 24, 5, 0.45),
    },
  },

  walk = clip_of(WALK, {
    torso = each_step(1, 3, 1.2, 0.12),
    head = each_step(1, -2, 1.8, 0.2),
    arm_far = sway(1, 0, 6, 0.55),
    elbow_far = sway(1, 0, 6, 1.15),
    arm_near = sway(1, 10, 14, 0.04),
    elbow_near = sway(1, -4, 6, 0.16),
    grip = each_step(1, -4, 3, 0.26),
  }),

  run = clip_of(RUN, {
    torso = each_step(0.6, 16, 2, 0.12),
    head = each_step(0.6, -11, 2.5, 0.17),
    arm_far = sway(0.6, 10, 16, 0.3),
    elbow_far = sway(0.6, 0, 16, 0.66),
    arm_near = sway(0.6, 6, 28, 0),
    elbow_near = sway(0.6, -24, 10, 0.06),
    grip = sway(0.6, 12, 12, 0.34),
  }),
}
