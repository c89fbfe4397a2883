-- The swing report: how far each bone that is on turns and travels in the world.
local matrix = require "pipelines.pack.matrix"

local DECIMALS = 2

local function range(numbers)
  local low, high = math.huge, -math.huge
  for _, number in ipairs(numbers) do
    low, high = math.min(low, number), math.max(high, number)
  end
  return matrix.round(high - low, DECIMALS)
end

local function unwound(angles)
  local turned = { 0 }
  for frame = 2, #angles do
    turned[frame] = turned[frame - 1] + matrix.shortest(angles[frame] - angles[frame - 1])
  end
  return turned
end

---@param bones pack.Bone[]
---@param paths (verify.Path|false)[]
---@return { bone: string, degrees: number, x: number, y: number }[]
return function(bones, paths)
  local swings = {}
  for index, path in ipairs(paths) do
    if path then
      local degrees, x, y = range(unwound(path.angle)), range(path.x), range(path.y)
      table.insert(swings, { bone = bones[index].name, degrees = degrees, x = x, y = y })
    end
  end
  return swings
end
