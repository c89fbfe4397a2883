-- Before and after a duel. The sword changes holder while the hand is pinned to the scabbard.
local body = require "body"

local pose = body.pose

local AT_THE_MOUTH = pose { lean = 0, head = 9, arm = 50, forearm = 2, blade = 158 }
local SHEATHED = pose { lean = 0, head = 6, arm = 97, forearm = 12, blade = 158 }
local AT_EASE = pose { lean = 0, head = -3, arm = 98, forearm = 66, blade = 190 }

local function hand_on_hilt(from, to)
  local weight = { { 0, 0 }, { from - 0.1, 0 }, { from, 1 }, { to, 1 }, { to + 0.1, 0 } }
  return { grip = { target = "scabbard", weight = weight } }
end

return {
  sheathe = body.on_feet {
    duration = 1.6,
    ease = "smooth",
    poses = {
      { 0.26, pose { lean = -4, head = -4, arm = 30, forearm = -36, blade = -84 } },
      { 0.74, AT_THE_MOUTH },
      { 0.82, AT_THE_MOUTH },
      { 1.08, SHEATHED },
      { 1.2, SHEATHED },
      { 1.6, AT_EASE },
    },
    stances = {
      { 0 },
      { 0.3, x = -8 },
      { 0.8, x = 6, y = 2 },
      { 1.12, x = -4, y = 10 },
      { 1.6 },
    },
    pins = hand_on_hilt(1.1, 1.2),
    slots = { sword = { holder = { { 1.15, "scabbard" } } } },
    events = { { 1.08, "sheathed" } },
  },

  draw = body.on_feet {
    duration = 1,
    ease = "smooth",
    poses = {
      { 0, AT_EASE },
      { 0.18, SHEATHED },
      { 0.26, SHEATHED },
      { 0.42, AT_THE_MOUTH },
      { 0.76, pose { lean = -5, head = -5, arm = 32, forearm = -30, blade = -72, far_arm = 10 } },
      { 1, "rest" },
    },
    stances = {
      { 0 },
      { 0.24, x = -8, y = 14 },
      { 0.5, x = 10, y = 6 },
      { 0.78, x = -6 },
      { 1 },
    },
    pins = hand_on_hilt(0.18, 0.26),
    slots = { sword = { holder = { { 0, "scabbard" }, { 0.22, "grip" } } } },
    events = { { 0.28, "drawn" } },
  },

  salute = body.on_feet {
    duration = 1.7,
    ease = "smooth",
    poses = {
      { 0.14, pose { lean = 2, head = 2, arm = 68, forearm = 4, blade = -38 } },
      { 0.44, pose { lean = -5, head = -6, arm = 34, forearm = -64, blade = -93 } },
      { 0.66, pose { lean = -4, head = -4, arm = 38, forearm = -60, blade = -89 } },
      { 1, pose { lean = 27, head = 36, arm = 66, forearm = 48, blade = 34, far_arm = 48 } },
      { 1.22, pose { lean = 25, head = 39, arm = 70, forearm = 50, blade = 32, far_arm = 42 } },
      { 1.56, pose { lean = -2, head = -3, arm = 58, forearm = -7, blade = -52, far_arm = -2 } },
      { 1.7, "rest" },
    },
    stances = {
      { 0 },
      { 0.14, y = 5 },
      { 0.5, x = 6, y = -5 },
      { 0.68, x = 6, y = -3 },
      { 1.04, x = -34, y = 18 },
      { 1.24, x = -32, y = 16 },
      { 1.7 },
    },
  },
}
