-- Godot 3. docs/godot.md is its manual.
local godot = require "pipelines.export.godot"
local rm = require "rigmill"

return rm.step("export.godot3", function(character)
  return godot.files(character, 3)
end, "Writes resources and a scene for Godot 3.")
