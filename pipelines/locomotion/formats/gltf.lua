local rm = require "rigmill"

---@type locomotion.Format
return { title = "glTF", extensions = { "glb", "gltf" }, read = rm.gltf.read }
