-- A pipeline of your own. The top level defines steps, and returns the plan.
local rm = require "rigmill"

local silhouette = rm.step("silhouette", function(file, options)
  local image, level = rm.image.decode(file), options.level or 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local _, _, _, alpha = image:get(x, y)
      image:set(x, y, level, level, level, alpha)
    end
  end
  return image
end)

return function(options) -- what --set gave
  for _, file in ipairs(rm.glob "art/*.png") do
    rm.write(file.name, silhouette(file, { level = options.level }))
  end
end
