-- The game's three characters, built from their own samples' folders.
local rig, sprites = require "pipelines.rig", require "pipelines.sprites"

local steps = { events = { step = { 0, 4 } } }

return require("rigmill").project {
  defaults = { report = false },
  villagers = rig { source = "../villagers" },
  duelist = rig { source = "../duelist", scale = 0.24 },
  walker = sprites {
    source = "../walker/art",
    reference = "idle_right",
    scale = 0.12,
    fps = 10,
    clips = { walk_left = steps, walk_right = steps },
  },
}
