-- Attacks and a parry. Each winds up, strikes in a few frames, overshoots and settles.
local body = require "body"

local pose = body.pose

return {
  thrust = body.on_feet {
    duration = 0.9,
    ease = "smooth",
    poses = {
      { 0.22, pose { lean = -10, head = 2, arm = 112, forearm = 2, blade = -10, far_arm = -4 } },
      { 0.26, pose { lean = -11, head = 3, arm = 116, forearm = 4, blade = -8, far_arm = -5 } },
      { 0.4, pose { lean = 18, head = 5, arm = 2, forearm = -2, blade = -2, far_arm = 58 } },
      { 0.56, pose { lean = 15, head = 7, arm = 8, forearm = 0, blade = 1, far_arm = 48 } },
      { 0.8, pose { lean = -2, head = -1, arm = 64, forearm = -8, blade = -52, far_arm = -3 } },
      { 0.9, "rest" },
    },
    stances = {
      { 0 },
      { 0.22, x = -34, y = 16 },
      { 0.3, x = -4, y = 14, near = 50, near_lift = 30, near_roll = -16 },
      { 0.4, x = 62, y = 52, near = 140 },
      { 0.56, x = 56, y = 46, near = 140 },
      { 0.68, x = 18, y = 12, near = 70, near_lift = 24 },
      { 0.79, x = -6, y = 8 },
      { 0.9 },
    },
    marks = { hit = { on = { { 0.34, true }, { 0.5, false } } } },
    events = { { 0.38, "strike" }, { 0.4, "step", text = "near" } },
  },

  slash = body.on_feet {
    duration = 0.9,
    ease = "smooth",
    poses = {
      {
        0.24,
        pose { lean = -12, head = -8, arm = -26, forearm = -78, blade = -140, far_arm = -6 },
      },
      {
        0.3,
        pose { lean = -14, head = -9, arm = -32, forearm = -86, blade = -152, far_arm = -8 },
      },
      { 0.46, pose { lean = 21, head = 10, arm = 56, forearm = 44, blade = 36, far_arm = 42 } },
      { 0.58, pose { lean = 18, head = 13, arm = 66, forearm = 50, blade = 40, far_arm = 34 } },
      { 0.81, pose { lean = -2, head = -1, arm = 58, forearm = -8, blade = -52, far_arm = -2 } },
      { 0.9, "rest" },
    },
    stances = {
      { 0 },
      { 0.26, x = -24, y = -2 },
      { 0.35, x = 4, y = 0, near = 34, near_lift = 26, near_roll = -12 },
      { 0.46, x = 46, y = 38, near = 84 },
      { 0.58, x = 42, y = 33, near = 84 },
      { 0.7, x = 12, y = 8, near = 40, near_lift = 18 },
      { 0.8, x = -4, y = 6 },
      { 0.9 },
    },
    marks = { hit = { on = { { 0.36, true }, { 0.52, false } } } },
    events = { { 0.39, "strike" }, { 0.46, "step", text = "near" } },
  },

  parry = body.on_feet {
    duration = 0.6,
    ease = "smooth",
    poses = {
      { 0.13, pose { lean = 2, head = 3, arm = 24, forearm = -34, blade = -78, far_arm = 10 } },
      { 0.24, pose { lean = -10, head = -5, arm = 48, forearm = -44, blade = -98, far_arm = 24 } },
      { 0.36, pose { lean = -6, head = 1, arm = 36, forearm = -30, blade = -76, far_arm = 16 } },
      { 0.51, pose { lean = 1, head = 1, arm = 60, forearm = -2, blade = -43 } },
      { 0.6, "rest" },
    },
    stances = {
      { 0 },
      { 0.12, x = 6, y = 10 },
      { 0.25, x = -30, y = 22 },
      { 0.5, x = 3, y = 2 },
      { 0.6 },
    },
    events = { { 0.13, "clash" } },
  },
}
