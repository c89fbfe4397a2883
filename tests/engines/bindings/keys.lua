-- Plays a LÖVE game by its keys, on a clock of its own, and gives a picture after each key.
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

local PLAYER = [[
require "game"
local FRAMES, SECONDS = 20, 1 / 60
for index, held in ipairs { %s } do
  function love.keyboard.isDown(...)
    return (" " .. table.concat({ ... }, " ") .. " "):find(" " .. held .. " ") ~= nil
  end
  for _ = 1, FRAMES do
    love.update(SECONDS)
  end
  local canvas = love.graphics.newCanvas()
  canvas:renderTo(function()
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
  end)
  local file = io.open(index .. ".png", "wb")
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
end
os.exit(0)]]

-- Each key is held for a third of a second; "none" holds none. Gives the result of LÖVE, with `shots`.
return function(game, keys)
  local copy = shell.folder()
  shell.must({ "cp", "-r", game .. "/.", copy })
  assert(os.rename(copy .. "/main.lua", copy .. "/game.lua"))
  local listed = '"' .. table.concat(keys, '", "') .. '"'
  shell.write(copy .. "/main.lua", stage.LOVE_PRELUDE .. PLAYER:format(listed))
  local result = shell.must(stage.love(), copy)
  result.shots = {}
  for index = 1, #keys do
    result.shots[index] = shell.read(("%s/%d.png"):format(copy, index))
  end
  return result
end
