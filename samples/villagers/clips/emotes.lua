local stepped = require "stepped"

local function hands(out, down)
  return { hand = { x = out, y = down }, other_hand = { x = -out, y = down } }
end

local function hop(height)
  local up = { y = -height }
  return { hands(2, -6), body = up, foot_near = up, foot_far = up }
end

local function sway(side)
  return {
    body = { x = side },
    head = { x = side },
    hand = { x = 1, y = -2 * side - 2 },
    other_hand = { x = -1, y = 2 * side - 2 },
    [side > 0 and "foot_near" or "foot_far"] = { y = -1 },
  }
end

local crouch = { body = { y = 1 }, head = { y = 1 } }
local wave_in, wave_out = { other_hand = { x = -2, y = -8 } }, { other_hand = { x = -4, y = -6 } }

return {
  wave = stepped {
    { 0.1, { other_hand = { x = -2, y = -3 } } },
    { 0.15, wave_in, eyes = "happy" },
    { 0.15, wave_out, eyes = "happy" },
    { 0.15, wave_in, eyes = "happy" },
    { 0.15, wave_out, eyes = "happy" },
    { 0.1, { other_hand = { x = -2, y = -3 } } },
    { 0.1, "rest" },
  },
  nod = stepped {
    { 0.15, { head = { y = 2 } }, eyes = "shut" },
    { 0.15, "rest" },
    { 0.15, { head = { y = 2 } }, eyes = "shut" },
    { 0.15, "rest" },
  },
  shake = stepped {
    { 0.12, { head = { x = -1 } }, eyes = "shut" },
    { 0.12, { head = { x = 1 } }, eyes = "shut" },
    { 0.12, { head = { x = -1 } }, eyes = "shut" },
    { 0.12, { head = { x = 1 } }, eyes = "shut" },
    { 0.12, "rest" },
  },
  shrug = stepped {
    { 0.1, hands(1, -1) },
    { 0.5, { hands(3, -3), head = { y = 1 } }, eyes = "shut" },
    { 0.1, hands(1, -1) },
    { 0.1, "rest" },
  },
  cheer = stepped {
    { 0.15, crouch, eyes = "shut" },
    { 0.08, hop(2), eyes = "happy" },
    { 0.2, hop(4), eyes = "happy" },
    { 0.08, hop(2), eyes = "happy" },
    { 0.12, crouch, eyes = "happy" },
    { 0.15, "rest" },
  },
  slump = stepped {
    { 0.25, { head = { y = 1 } } },
    { 0.2, { crouch, hands(0, 1), tool = 45 }, eyes = "shut" },
    { 0.75, { hands(0, 2), body = { y = 2 }, head = { y = 2 }, tool = 90 }, eyes = "shut" },
  },
  dance = stepped {
    loop = true,
    { 0.25, sway(1), eyes = "happy" },
    { 0.15, crouch, eyes = "happy" },
    { 0.25, sway(-1), eyes = "happy" },
    { 0.15, crouch, eyes = "happy" },
  },
}
