-- Godot 4. docs/godot.md is its manual.
local godot = require "pipelines.export.godot"
local rm = require "rigmill"

local write = rm.step("export.godot4", function(character)
  return godot.files(character, 4)
end, "Writes resources and a scene for Godot 4.")

---@type export.Target
return { write = write, plays_cut_outs = true }
