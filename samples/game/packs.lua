-- The packs, which follow their files while `rigmill watch` rebuilds them.
local rigpack = require "rigpack"

local LOOK_EVERY = 0.25 -- seconds

local packs = {
  villagers = rigpack.load "out/villagers.rigpack",
  duelist = rigpack.load "out/duelist.rigpack",
  walker = rigpack.load "out/walker.rigpack",
}
local waited = 0

---@param elapsed number
---@return string? news
function packs.reload(elapsed)
  waited = waited + elapsed
  if waited < LOOK_EVERY then
    return nil
  end
  waited = 0
  for _, pack in ipairs { packs.villagers, packs.duelist, packs.walker } do
    local changed, problem = pack:reload()
    if changed or problem then
      return problem or ("Reloaded " .. pack.path)
    end
  end
end

return packs
