-- One set of clips, on two characters that share no bone's name, length or rest pose with them,
-- and on a drawing. That is seen from the side, so it does without the sideways runs.
local locomotion, rig = require "pipelines.locomotion", require "pipelines.rig"

return require("rigmill").project {
  gnome = locomotion { source = "clips", character = "characters/gnome.glb" },
  robot = locomotion { source = "clips", character = "characters/robot.glb" },
  scout = rig {
    source = "drawing",
    scale = 0.5,
    motion = { source = "clips", clips = { run_left = false, run_right = false } },
  },
}
