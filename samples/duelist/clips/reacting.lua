-- Blows that land. The trunk goes first; head and arms are dragged after it.
local body = require "body"

local pose = body.pose

---The stance of lying on the ground, with the hips and heels thrown up by so much.
local function face_down(time, hips, heels)
  local stance = { time, x = 30, y = 184 - hips }
  stance.near, stance.near_lift, stance.near_roll = -304, 58 + heels, 84 + heels / 4
  stance.far, stance.far_lift, stance.far_roll = -200, 124 + heels, 80 + heels / 4
  return stance
end

return {
  hit_front = body.on_feet {
    duration = 0.9,
    ease = "smooth",
    poses = {
      { 0.1, pose { lean = -19, head = -8, arm = 22, forearm = -14, blade = -34, far_arm = -10 } },
      { 0.22, pose { lean = -21, head = -33, arm = 4, forearm = -48, blade = -84, far_arm = 34 } },
      { 0.5, pose { lean = 11, head = 15, arm = 84, forearm = 34, blade = 0, far_arm = 8 } },
      { 0.76, pose { lean = -2, head = -3, arm = 58, forearm = -8, blade = -53 } },
      { 0.9, "rest" },
    },
    stances = {
      { 0 },
      { 0.11, x = -34, y = 2, far = -30, far_lift = 22, far_roll = 10 },
      { 0.23, x = -58, y = 24, far = -70 },
      { 0.48, x = -44, y = 34, far = -70 },
      { 0.63, x = -10, y = 8, far = -34, far_lift = 18, far_roll = 8 },
      { 0.76, x = 4, y = 5 },
      { 0.9 },
    },
    bones = { tail = { { 0.1, 22 }, { 0.22, 24 }, { 0.46, 0 } } }, -- clear of the ground as he leans back
    slots = { head = { look = { { 0.03, "wince" }, { 0.58, "default" } } } },
    events = { { 0, "hurt" } },
  },

  hit_back = body.on_feet {
    duration = 0.9,
    ease = "smooth",
    poses = {
      { 0.1, pose { lean = 8, head = -16, arm = 92, forearm = 16, blade = -48, far_arm = 36 } },
      { 0.28, pose { lean = 29, head = 34, arm = 54, forearm = 24, blade = 8, far_arm = 54 } },
      { 0.46, pose { lean = 23, head = 27, arm = 82, forearm = 42, blade = 20, far_arm = 18 } },
      { 0.76, pose { lean = -3, head = -4, arm = 58, forearm = -8, blade = -54, far_arm = -2 } },
      { 0.9, "rest" },
    },
    stances = {
      { 0 },
      { 0.11, x = 42, y = 2, near = 44, near_lift = 26, near_roll = 12 },
      { 0.25, x = 68, y = 34, near = 104 },
      { 0.46, x = 62, y = 38, near = 104 },
      { 0.62, x = 20, y = 10, near = 50, near_lift = 20 },
      { 0.76, x = -5, y = 6 },
      { 0.9 },
    },
    slots = { head = { look = { { 0.03, "wince" }, { 0.58, "default" } } } },
    events = { { 0, "hurt" } },
  },

  death = body.on_feet {
    duration = 1.8,
    ease = "smooth",
    poses = {
      {
        0.16,
        pose { lean = -17, head = -28, arm = 14, forearm = -40, blade = -72, far_arm = 30 },
      },
      { 0.34, pose { lean = -13, head = -24, arm = 40, forearm = -6, blade = -44, far_arm = 20 } },
      { 0.72, pose { lean = 14, head = 24, arm = 92, forearm = 62, blade = 28 }, "ease_in" },
      { 1.2, pose { lean = 84, head = 30, arm = 2, forearm = -12, blade = -24, far_arm = 26 } },
      { 1.34, pose { lean = 79, head = 46, arm = 8, forearm = -6, blade = -14, far_arm = 8 } },
      { 1.52, pose { lean = 85, head = 38, arm = 2, forearm = -4, blade = -2, far_arm = -10 } },
      { 1.8, pose { lean = 85, head = 43, arm = 2, forearm = -3, blade = 4, far_arm = -14 } },
    },
    stances = {
      { 0 },
      { 0.13, x = -30, y = 2, far = -34, far_lift = 20, far_roll = 10 },
      { 0.28, x = -56, y = 20, far = -84 },
      { 0.45, x = -62, y = 8, far = -84, near = -80, near_lift = 22, near_roll = 10 },
      { 0.62, x = -44, y = 16, far = -84, near = -170 },
      { 0.84, x = 6, y = 22, far = -84, near = -170 },
      face_down(1.2, 0, 20),
      face_down(1.35, 12, 60),
      face_down(1.54, 0, 6),
      face_down(1.8, -2, 0),
    },
    bones = {
      cape = { scale_x = { { 1, 1 }, { 1.8, 0.76 } } },
      tail = { { 0.16, 18 }, { 0.34, 16 }, { 0.72, 0 } },
    },
    springs = { cape = { mix = { { 0, 1 }, { 0.8, 1 }, { 1.2, 0.25 } } } }, -- it falls on his back
    slots = { head = { look = { { 0.03, "wince" } } } },
    events = { { 0, "hurt" }, { 1.2, "fall" } },
  },
}
