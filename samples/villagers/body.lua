-- The parts that all villagers share, each in their own colours.
local hand = {
  ".oo.",
  "osso",
  "osSo",
  ".oo.",
}

local foot = {
  down = {
    pivot = { 2, 6 },
    ".oo.",
    "oBBo",
    "oBBo",
    "oBBo",
    "obbo",
    "oooo",
  },
  right = {
    pivot = { 2, 4 },
    ".oo..",
    "oBBo.",
    "obbbo",
    "ooooo",
  },
}

return {
  hand = hand,
  other_hand = hand,
  foot_near = foot,
  foot_far = foot,
  body = {
    down = {
      pivot = { 5, 7 },
      "..oooooo..",
      ".oCttttCo.",
      ".olcttcCo.",
      ".olccccCo.",
      ".oNNggNNo.",
      "olccccccCo",
      "oooooooooo",
    },
    right = {
      pivot = { 5, 7 },
      "..oooooo..",
      ".oCCtttto.",
      ".olccctto.",
      ".olccccCo.",
      ".oNNNNggo.",
      "olccccccCo",
      "oooooooooo",
    },
    up = {
      pivot = { 5, 7 },
      "..oooooo..",
      ".oCCCCCCo.",
      ".olccccCo.",
      ".olccccCo.",
      ".oNNNNNNo.",
      "olccccccCo",
      "oooooooooo",
    },
  },
  shadow = {
    pivot = { 7, 2 },
    "...xxxxxxxx...",
    "xxxxxxxxxxxxxx",
    "xxxxxxxxxxxxxx",
    "...xxxxxxxx...",
  },
  eyes = {
    down = {
      pivot = { 4, 6 },
      ".o....o.",
      ".o....o.",
    },
    right = {
      pivot = { 2, 6 },
      ".o...o.",
      ".o...o.",
    },
    up = false,
  },
  ["eyes.shut"] = {
    down = { pivot = { 4, 4 }, "oo....oo" },
    right = { pivot = { 2, 4 }, "oo...oo" },
    up = false,
  },
  ["eyes.happy"] = {
    down = {
      pivot = { 4, 5 },
      ".o....o.",
      "o.o..o.o",
    },
    right = {
      pivot = { 2, 5 },
      ".o...o.",
      "o.o.o.o",
    },
    up = false,
  },
}
