-- How large a take's figure is. One pose cannot say: a clip may begin with a speck that grows, or
-- end with its parts flung apart.
local canvas = require "pipelines.pack.canvas"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

---In a step.
---@param packed rigmill.Blob
---@param poses table as takes.open gives them
---@return number? pixels its longer side; none if it does not show
return function(packed, poses)
  local sizes, count = {}, #poses.times
  for _, frame in ipairs(count > 1 and { 1, math.ceil(count / 2), count } or { 1 }) do
    local pose = { clip = poses.clip, skin = poses.skin, times = { poses.times[frame] } }
    local box = rm.bake.bounds(packed, pose)
    if box then
      table.insert(sizes, canvas.longer_side(box))
    end
  end
  return sizes[1] and lists.median(sizes)
end
