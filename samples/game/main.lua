local cast = require "cast"
local level = require "level"
local packs = require "packs"
local player = require "player"
local scenery = require "scenery"

local LONGEST_STEP = 1 / 30 -- seconds; a slower frame slows the game
local NEWS_LASTS = 3
local HELP = "A D  walk      Space  jump      S  drop      Mouse  aim and swing      "
  .. "Q  next tool      Tab  next villager      X  the duelist's arm"

local font = love.graphics.newFont(16)
local news, news_until = "", 0

local KEYS = {
  q = player.next_tool,
  tab = player.next_villager,
  x = cast.maim_or_mend,
  escape = love.event.quit,
  space = player.jump,
}

-- From the level to the window, as large as it fits.
local function view()
  local width, height = love.graphics.getDimensions()
  local zoom = math.min(width / level.WIDTH, height / level.HEIGHT)
  local middle = love.math.newTransform(width / 2, height / 2, 0, zoom)
  return middle:translate(-level.WIDTH / 2, -level.HEIGHT / 2)
end

function love.keypressed(key)
  if KEYS[key] then
    KEYS[key]()
  end
end

love.mousepressed = player.swing

function love.update(elapsed)
  local report = packs.reload(elapsed)
  if report then
    news, news_until = report, level.clock + NEWS_LASTS
  end
  elapsed = math.min(elapsed, LONGEST_STEP)
  level.update(elapsed)
  cast.update(elapsed, player.villager)
  player.update(elapsed, view():inverseTransformPoint(love.mouse.getPosition()))
end

function love.draw()
  love.graphics.push()
  love.graphics.applyTransform(view())
  scenery.draw_behind()
  cast.draw()
  player.villager:draw()
  scenery.draw_water()
  love.graphics.pop()
  local text = level.clock < news_until and news or HELP
  love.graphics.printf(text, font, 0, font:getHeight(), love.graphics.getWidth(), "center")
end
