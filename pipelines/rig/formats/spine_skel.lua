-- Spine's binary format is known only so that its parts are not taken for frames.
local rm = require "rigmill"

local function refuse(file)
  local MESSAGE = "rigmill does not read Spine's binary format; export the skeleton as JSON"
  return rm.fail { code = "unsupported", file = file, message = MESSAGE }
end

---@type rig.Format
return { title = "Spine binary", extensions = { "skel" }, read = refuse, refused = true }
