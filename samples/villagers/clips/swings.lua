-- Swings are drawn towards +x; the runtime turns them to the aim. Each shows its family's first
-- tool, for sheets and previews, and a game's own choice replaces that.
local stepped = require "stepped"

local HAND_X, OTHER_HAND_X, UPRIGHT, GRIP = 7, -6, -90, 4.5

-- The hand at x, y from the chest, the tool at an angle from the aim, and the body leaning.
local function one_hand(x, y, angle, lean)
  return {
    hand = { x = x - HAND_X, y = y },
    tool = angle - UPRIGHT,
    body = { x = lean or 0 },
    head = { x = lean or 0, y = (lean or 0) > 0 and 1 or 0 },
  }
end

local function with_other_hand(pose, x, y)
  return { pose, other_hand = { x = x - OTHER_HAND_X, y = y } }
end

local function two_hands(x, y, angle, lean)
  local along, down = GRIP * math.cos(math.rad(angle)), GRIP * math.sin(math.rad(angle))
  local pose = one_hand(x, y, angle, lean)
  return with_other_hand(pose, math.floor(x + along + 0.5), math.floor(y + down + 0.5))
end

local function swing(tool, beats)
  beats.slots = { tool = { look = tool } }
  return stepped(beats)
end

return {
  slash = swing("sword", {
    { 0.12, one_hand(9, -5, -110, -1) },
    { 0.05, one_hand(8, -3, -45) },
    { 0.05, one_hand(8, 0, 0, 1), event = "strike" },
    { 0.15, one_hand(6, 1, 30, 1) },
    { 0.08, one_hand(6, 0, -45) },
    { 0.05, "rest" },
  }),
  thrust = swing("spear", {
    { 0.08, two_hands(0, 1, 0) },
    { 0.14, two_hands(-3, 1, 0, -1) },
    { 0.16, two_hands(5, 1, 0, 1), event = "strike" },
    { 0.12, two_hands(1, 1, 0) },
  }),
  smash = swing("hammer", {
    { 0.1, two_hands(7, 0, -90) },
    { 0.24, two_hands(9, -5, -110, -1) },
    { 0.05, two_hands(7, -2, -45) },
    { 0.25, two_hands(4, 1, 0, 1), event = "strike", eyes = "shut" },
    { 0.12, two_hands(5, 1, -45) },
    { 0.08, two_hands(7, 0, -90) },
  }),
  shoot = swing("bow", {
    { 0.1, with_other_hand(one_hand(8, 0, 0), 4, 0) },
    { 0.1, with_other_hand(one_hand(9, 0, 0), 2, 0) },
    { 0.3, with_other_hand(one_hand(10, 0, 0, -1), 0, 0) },
    { 0.1, with_other_hand(one_hand(10, 0, 0), -5, -1), event = "strike" },
    { 0.15, one_hand(8, 0, 0) },
  }),
  cast = swing("staff", {
    { 0.15, with_other_hand(one_hand(7, -2, -90), -7, -1), eyes = "shut" },
    { 0.3, with_other_hand(one_hand(8, -5, -90), -8, -3), eyes = "shut" },
    { 0.25, one_hand(8, 0, -45, 1), event = "strike" },
    { 0.1, "rest" },
  }),
  chop = swing("axe", {
    loop = true,
    { 0.15, "rest" },
    { 0.2, one_hand(9, -5, -110, -1) },
    { 0.05, one_hand(8, -2, -45) },
    { 0.2, one_hand(7, 0, 0, 1), event = "strike" },
    { 0.1, one_hand(6, 0, -45) },
  }),
  mine = swing("pickaxe", {
    loop = true,
    { 0.15, two_hands(7, 0, -90) },
    { 0.25, two_hands(8, -5, -90, -1) },
    { 0.05, two_hands(7, -2, -45) },
    { 0.2, two_hands(4, 0, 0, 1), event = "strike", eyes = "shut" },
    { 0.15, two_hands(5, 0, -45) },
  }),
}
