-- The villager that the keys and the mouse drive.
local packs = require "packs"
local villager = require "villager"

local SPEED, JUMP = 52, 190 -- pixels a second
local CHEST = 6 -- above the feet; the aim is taken from there

-- stylua: ignore
local SWINGS = {
  sword = "slash", dagger = "thrust", greatsword = "slash", spear = "thrust", trident = "thrust",
  mace = "smash", hammer = "smash", bow = "shoot", staff = "cast", axe = "chop", pickaxe = "mine",
}

local player = { villager = villager { skin = "fern", tool = "sword", x = 50, y = 110 } }
local figure = player.villager.figure

local function after(current, names)
  for index, name in ipairs(names) do
    if name == current then
      return names[index % #names + 1]
    end
  end
  return names[1]
end

function player.jump()
  player.villager.fall = player.villager.body.ground and -JUMP or player.villager.fall
end

function player.swing()
  figure:play(SWINGS[figure.tool])
end

function player.next_tool()
  figure.tool = after(figure.tool, packs.villagers.names.tool)
  figure:play(nil)
end

function player.next_villager()
  figure.skin = after(figure.skin, { "fern", "bram", "juno", "pip", "moss" })
end

---@param elapsed number
---@param aim_x number a point of the level
---@param aim_y number
function player.update(elapsed, aim_x, aim_y)
  local down = love.keyboard.isDown
  local run = (down("d", "right") and SPEED or 0) - (down("a", "left") and SPEED or 0)
  player.villager.body.dropping = down("s", "down")
  player.villager:update(elapsed, run)
  figure.aim_x, figure.aim_y = aim_x - figure.x, aim_y - figure.y + CHEST
  figure.facing = figure.aim_x < 0 and "left" or "right"
end

return player
