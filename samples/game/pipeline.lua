-- The game's three characters, built from their own samples' folders.
local rig, sprites = require "pipelines.rig", require "pipelines.sprites"

return require("rigmill").project {
  defaults = { report = false },
  villagers = rig { source = "../villagers" },
  duelist = rig { source = "../duelist", scale = 0.24 },
  walker = sprites { source = "../walker/art", reference = "idle_right", scale = 0.28, fps = 10 },
}
