local stepped = require "stepped"

local breath = { head = { y = 1 }, chest = { y = 1 } }

local function swing_arms(reach)
  return { hand = { x = reach }, other_hand = { x = -reach } }
end

local function leap(reach)
  return {
    body = { x = 2, y = -1 },
    head = { x = 2, y = 1 },
    hand = { x = -1, y = 1 },
    other_hand = { x = -2, y = -1 },
    tool = 90,
    foot_near = { x = 2 - reach, y = reach > 0 and -2 or 0 },
    foot_far = { x = reach - 2, y = reach > 0 and 0 or -2 },
  }
end

return {
  idle = stepped {
    loop = true,
    { 0.6, "rest" },
    { 0.6, breath },
    { 0.4, "rest" },
    { 0.1, "rest", eyes = "shut" },
    { 0.1, "rest" },
    { 0.6, breath },
  },
  -- All but the feet, which the rig's `walk` adds.
  walk = stepped {
    loop = true,
    { 0.1, { body = { y = -1 } } },
    { 0.15, swing_arms(1) },
    { 0.1, { body = { y = -1 } } },
    { 0.15, swing_arms(-1) },
  },
  dash = stepped { loop = true, { 0.1, leap(5) }, { 0.1, leap(-3) } },
  fidget = stepped {
    { 0.4, { head = { x = -1 } } },
    { 0.1, "rest", eyes = "shut" },
    { 0.4, { head = { x = 1 } } },
    { 0.15, { other_hand = { x = -1, y = -4 } } },
    { 0.15, { other_hand = { x = -1, y = -7 } }, eyes = "shut" },
    { 0.15, { other_hand = { x = -1, y = -6 } }, eyes = "shut" },
    { 0.15, { other_hand = { x = -1, y = -7 } }, eyes = "shut" },
    { 0.1, { other_hand = { x = -1, y = -3 } } },
    { 0.2, "rest" },
  },
  hurt = stepped {
    {
      0.1,
      { body = { x = -2 }, head = { x = -1 }, chest = { y = -2 }, tool = -20 },
      eyes = "shut",
    },
    { 0.15, { body = { x = -1 }, head = { y = 1 } }, eyes = "shut" },
    { 0.15, "rest" },
  },
}
