local rm = require "rigmill"

local function read(file)
  return rm.apng.read(file)
end

---@type art.Format
return { title = "APNG", extensions = { "apng" }, kind = "animation", read = read }
