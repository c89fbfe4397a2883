-- One picture, which rm.image.decode reads, unless it turns out to be animated.
local browsers = require "pipelines.art.browsers"
local rm = require "rigmill"

local function read(file)
  return browsers.retime(rm.image.play_webp(file))
end

---@type art.Format
return { title = "WebP", extensions = { "webp" }, kind = "images", second_to = "png", read = read }
