-- The stock pipeline with steps of your own in it: one in C, which dyes a green slime blue, and one
-- in Lua, which outlines it. Run `make` here first. Change the outline and build again: no frame is
-- decoded or dyed anew.
local rm = require "rigmill"
local sprites = require "pipelines.sprites"

-- The plugin's step could be given as it is; wrapping it supplies the second argument.
local dye = rm.step("dye", function(image)
  return rm.dye.turn_hue(image, 80)
end)

local WIDTH = 3
local RED, GREEN, BLUE = 29, 27, 58

local function silhouette_of(image)
  local silhouette = rm.image.new(image.width, image.height)
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local _, _, _, alpha = image:get(x, y)
      silhouette:set(x, y, RED, GREEN, BLUE, alpha)
    end
  end
  return silhouette
end

-- It runs after scaling, so the line is as wide at any scale. The canvas grows on every side.
local outline = rm.step("outline", function(image)
  local result = rm.image.new(image.width + 2 * WIDTH, image.height + 2 * WIDTH)
  local silhouette = silhouette_of(image)
  for y = -WIDTH, WIDTH do
    for x = -WIDTH, WIDTH do
      if x * x + y * y <= WIDTH * WIDTH then
        result:paste(silhouette, WIDTH + x, WIDTH + y)
      end
    end
  end
  result:paste(image, WIDTH, WIDTH)
  return result
end)

return sprites {
  source = "art",
  name = "slime",
  scale = 0.75,
  before_scan = dye,
  after_scale = outline,
  clips = { hop = { holds = { [1] = 2 }, events = { land = 6 } } },
}
