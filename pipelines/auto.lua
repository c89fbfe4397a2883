-- Picks the stock pipeline for a folder that has no pipeline.lua.
local rm = require "rigmill"

local auto = {}

---In order of precedence. Each has a module `pipelines.NAME.fits`: a function of the source folder
---that gives a few words on what it found, or nil.
auto.NAMES = { "rig", "locomotion", "sprites" }

---@param options table what --set gave
---@return string name
function auto.choose(options)
  local source = options.source ~= nil and tostring(options.source) or "."
  for _, name in ipairs(auto.NAMES) do
    local evidence = require("pipelines." .. name .. ".fits")(source)
    if evidence then
      rm.log(('No pipeline.lua, so using the "%s" pipeline: found %s.'):format(name, evidence))
      return name
    end
  end
  return "sprites" -- which says what it looked for
end

return auto
