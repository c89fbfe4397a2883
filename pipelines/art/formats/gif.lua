local browsers = require "pipelines.art.browsers"
local rm = require "rigmill"

local function read(file)
  return browsers.retime(rm.gif.read(file))
end

---@type art.Format
return { title = "GIF", extensions = { "gif" }, kind = "animation", read = read }
