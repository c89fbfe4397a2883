-- The level's picture: the backdrop, and what moves in front of it.
local level = require "level"
local paint = require "paint"

local scenery = {}

local ROPE, POST = unpack(paint.colours "e8cfa0 553743")
local WATER = paint.colours "7fb4cf 5489b8 42699f 354f85"
local GLINTS = paint.colours "a9d3e0 ffe9b3"
local SILK = { paint.colours "ff9380 e8605f b04360", paint.colours "fff7d6 f7dcb4 cfa59f" }
local RAIL, BALLOON = 9, { above = 52, radius = 16 }

local backdrop = require "backdrop"()

local function draw_bridge(bridge)
  for x = bridge.x, bridge.x + bridge.width - 1 do
    local y = level.top(bridge, x + 0.5)
    paint.box(ROPE, x, y - RAIL)
    if (x - bridge.x) % 8 == 4 then
      paint.box(ROPE, x, y - RAIL, 0.5, RAIL)
    end
  end
  for x = bridge.x, bridge.x + bridge.width - 1, 4 do
    paint.planks(x, level.top(bridge, x + 2), 4)
  end
  for _, x in ipairs { bridge.x - 2, bridge.x + bridge.width } do
    paint.box(POST, x, level.island.y - RAIL - 2, 2, RAIL + 2)
  end
end

local function draw_balloon(middle_x, middle_y, radius)
  for y = -radius, radius + 4 do
    local round = math.sqrt(math.max(radius ^ 2 - (y + 0.5) ^ 2, 0))
    local half = math.floor(y > radius * 0.6 and radius * 1.25 - y * 0.75 or round + 0.5)
    for x = -half, half - 1 do
      local across = (x + 0.5) / half
      local silk = SILK[math.floor(math.asin(across) * 2.2 + 0.5) % 2 + 1]
      local colour = paint.shade(silk, 0.4 + across * 0.4 + y / radius * 0.3, x, y)
      paint.box(colour, middle_x + x, middle_y + y)
    end
  end
end

local function draw_ferry(ferry)
  local x, y = ferry.x + ferry.width / 2, ferry.y - BALLOON.above
  love.graphics.setColor(ROPE)
  love.graphics.setLineWidth(0.5)
  love.graphics.line(ferry.x + 1, ferry.y, x - 4, y + BALLOON.radius + 4)
  love.graphics.line(ferry.x + ferry.width - 1, ferry.y, x + 4, y + BALLOON.radius + 4)
  draw_balloon(x, y, BALLOON.radius)
  paint.planks(ferry.x, ferry.y, ferry.width)
end

function scenery.draw_behind()
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(backdrop)
  draw_bridge(level.bridge)
  draw_ferry(level.ferry)
  love.graphics.setColor(1, 1, 1)
end

function scenery.draw_water()
  for y = level.WATER, level.HEIGHT - 1 do
    local depth = (y - level.WATER) / (level.HEIGHT - level.WATER)
    local red, green, blue = unpack(paint.shade(WATER, depth ^ 0.6, 0, 0))
    paint.box({ red, green, blue, 0.88 + depth * 0.4 }, 0, y, level.WIDTH, 1)
    for x = 0, level.WIDTH - 1, 2 do
      local sunlit = math.max(0, 1 - math.abs(x - level.SUN_X) / 24)
      local ripple = love.math.noise(x / 14, y * 0.9, level.clock / 2)
      if ripple > 0.72 + depth * 0.06 - sunlit * 0.2 then
        paint.box(GLINTS[sunlit > 0 and 2 or 1], x, y, 2, 1)
      end
    end
  end
  love.graphics.setColor(1, 1, 1)
end

return scenery
