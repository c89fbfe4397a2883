-- Godot 3. docs/godot.md is its manual.
local godot = require "pipelines.export.godot"
local rm = require "rigmill"

local write = rm.step("export.godot3", function(character)
  return godot.files(character, 3)
end, "Writes resources and a scene for Godot 3.")

---@type export.Target
return { write = write, plays_cut_outs = true }
