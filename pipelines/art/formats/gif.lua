local rm = require "rigmill"

local function read(file)
  return rm.gif.read(file)
end

---@type art.Format
return { title = "GIF", extensions = { "gif" }, kind = "animation", read = read }
