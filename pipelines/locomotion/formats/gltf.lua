local rm = require "rigmill"

-- A VRM avatar, and a VRM animation, are binary glTF under other extensions.
---@type locomotion.Format
return { title = "glTF", extensions = { "glb", "gltf", "vrm", "vrma" }, read = rm.gltf.read }
