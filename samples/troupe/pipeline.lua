-- One set of clips, on two characters that share no bone's name, length or rest pose with them.
local locomotion = require "pipelines.locomotion"

return require("rigmill").project {
  gnome = locomotion { source = "clips", character = "characters/gnome.glb" },
  robot = locomotion { source = "clips", character = "characters/robot.glb" },
}
