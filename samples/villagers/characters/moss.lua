-- A frog who cuts the firewood.
return {
  "moss",
  holds = "axe",
  -- stylua: ignore
  palette = {
    s = "#8fd65f", S = "#55a353",
    i = "#c4f08a", h = "#8fd65f", H = "#55a353",
    l = "#ffe08a", c = "#f2b441", C = "#c97c33", t = "#e8504f",
    b = "#55a353", B = "#377055",
  },
  parts = {
    head = {
      down = {
        pivot = { 6, 10 },
        ".ooo....ooo.",
        "oihho..ohhHo",
        "ohhhhoohhhHo",
        "ohhhhiihhhHo",
        "ohhhhhhhhhHo",
        "ohhhhhhhhhHo",
        "oppohhhhoppo",
        "oHhhoooohhHo",
        ".oHwwwwwwHo.",
        "..oooooooo..",
      },
      right = {
        pivot = { 6, 10 },
        "...ooo..ooo..",
        "..oihhooihHo.",
        "..ohhhhhhhHo.",
        ".oihhhhhhhho.",
        "oihhhhhhhhhho",
        "ohhhhhhhhhhho",
        "oHhppohhhhhho",
        "oHhhhhooooooo",
        ".oHHhwwwwwWo.",
        "..ooooooooo..",
      },
      up = {
        pivot = { 6, 10 },
        ".ooo....ooo.",
        "oiiho..oihHo",
        "oihhhoohhhHo",
        "ohhhhiihhhHo",
        "ohhiihhhhhHo",
        "ohihhhhhhhHo",
        "ohhhhhhhhhHo",
        "oHhhhhhhhHHo",
        ".oHHHHHHHHo.",
        "..oooooooo..",
      },
    },
    eyes = {
      down = {
        pivot = { 5, 9 },
        "www....www",
        "woo....oow",
        "woo....oow",
      },
      right = {
        pivot = { 3, 9 },
        "www..www",
        "woo..woo",
        "woo..woo",
      },
      up = false,
    },
    ["eyes.shut"] = {
      down = {
        pivot = { 5, 7 },
        "ooo....ooo",
      },
      right = {
        pivot = { 3, 7 },
        "ooo..ooo",
      },
      up = false,
    },
    ["eyes.happy"] = {
      down = {
        pivot = { 5, 8 },
        ".o......o.",
        "o.o....o.o",
      },
      right = {
        pivot = { 3, 8 },
        ".o....o.",
        "o.o..o.o",
      },
      up = false,
    },
  },
}
