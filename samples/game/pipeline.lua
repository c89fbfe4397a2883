-- The game's three characters, built from their own samples' folders.
local rig, sprites = require "pipelines.rig", require "pipelines.sprites"

local steps = { events = { step = { 0, 4 } } }

local duel = {
  start = "guard",
  parameters = { foe_near = false, struck = "trigger" },
  states = { guard = {}, slash = {}, hit_front = {}, salute = {} },
  transitions = {
    { to = "hit_front", when = { struck = true }, fade = 0.05 },
    { from = "guard", to = "slash", when = { foe_near = true } },
    { from = "slash", to = "salute", when = { foe_near = false }, at_end = true },
    { from = { "slash", "hit_front", "salute" }, to = "guard" },
  },
}

return require("rigmill").project {
  defaults = { report = false },
  villagers = rig { source = "../villagers" },
  duelist = rig { source = "../duelist", scale = 0.24, machine = duel },
  walker = sprites {
    source = "../walker/art",
    reference = "idle_right",
    scale = 0.12,
    fps = 10,
    clips = { walk_left = steps, walk_right = steps },
  },
}
