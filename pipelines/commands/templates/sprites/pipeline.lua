-- The frames in the source become one pack. `rigmill steps sprites` lists every option.
local sprites = require "pipelines.sprites"

return sprites {
  source = "art",
  -- reference = "idle", -- the clip that the others are aligned to
  -- scale = 0.5,
  -- export = { "godot4" },
}
