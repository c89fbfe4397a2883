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
        ".oooo..oooo.",
        "oiihhoohhhHo",
        "ohhhhhhhhhHo",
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
        "...oooo.ooo..",
        "..oiihhohhHo.",
        ".ohhhhhhhhHo.",
        ".ohhhhhhhhho.",
        "ohihhhhhhhhho",
        "ohhhhhhhhhhho",
        "oHhppohhhhhho",
        "oHhhhhooooooo",
        ".oHHhwwwwwWo.",
        "..ooooooooo..",
      },
      up = {
        pivot = { 6, 10 },
        ".oooo..oooo.",
        "oiihhooihhHo",
        "oihhhhhhhhHo",
        "ohhhhhhhhhHo",
        "ohhHhhhhHhHo",
        "ohhhhHHhhhHo",
        "ohhhhhhhhhHo",
        "oHhHhhhhHhHo",
        ".oHHHHHHHHo.",
        "..oooooooo..",
      },
    },
    eyes = {
      down = {
        pivot = { 4, 9 },
        "www..www",
        "woo..oow",
        "woo..oow",
      },
      right = {
        pivot = { 2, 9 },
        "www.ww",
        "woo.wo",
        "woo.wo",
      },
      up = false,
    },
    ["eyes.shut"] = {
      down = {
        pivot = { 4, 7 },
        "ooo..ooo",
      },
      right = {
        pivot = { 2, 7 },
        "ooo.oo",
      },
      up = false,
    },
    ["eyes.happy"] = {
      down = {
        pivot = { 4, 8 },
        ".o....o.",
        "o.o..o.o",
      },
      right = {
        pivot = { 2, 8 },
        ".o...o",
        "o.o.o.",
      },
      up = false,
    },
  },
}
