-- Small projects for tests of what gets written where.
local png = require "tests.support.png"

local writer = {}

-- Copies each file of the folder `source`, by default files/, to the same path among the outputs.
writer.PIPELINE = [[
local rm = require "rigmill"
return function(options)
  local source = (options.source or "files"):gsub("/$", "")
  for _, file in ipairs(rm.glob(source .. "/**")) do
    rm.write(file.path:match "files.-/(.*)", file)
  end
end]]

-- A PNG with a standing block of this shade in each of `count` cells of 16 by 16 pixels.
function writer.sheet(shade, count)
  local picture = png.picture(16 * (count or 1), 16)
  for cell = 0, (count or 1) - 1 do
    picture:fill(16 * cell + 4, 2, 8, 13, shade, 40 * cell, 9, 255)
  end
  return picture:encode()
end

-- Gives a folder a clip of two frames.
function writer.add_clip(project, folder, shade)
  project:write(folder .. "/0.png", writer.sheet(shade))
  project:write(folder .. "/1.png", writer.sheet(shade + 1))
end

return writer
