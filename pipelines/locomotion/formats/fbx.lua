local look = require "pipelines.locomotion.look"
local rm = require "rigmill"

---@type locomotion.Format
return { title = "FBX", extensions = { "fbx" }, read = rm.fbx.read, look = look }
