-- Everyone but the player. The duelist's states are in pipeline.lua.
local level = require "level"
local packs = require "packs"
local villager = require "villager"

local PATROL = { from = 10, to = 28, speed = 9 }

local duelist = packs.duelist:character { x = 300, y = level.cliff.y, scale = 0.25, mirror = true }
local walker = packs.walker:character { clip = "walk_right", x = PATROL.from, scale = 0.25 }
local cast = { duelist = duelist }

-- Each does one thing, over and over.
local CHORES = { juno = "wave", bram = "mine", pip = "fidget" }
local neighbours = {
  villager { skin = "juno", x = 203, y = 90 },
  villager { skin = "bram", tool = "pickaxe", facing = "right", x = 199, y = 138 },
  villager { skin = "pip", tool = "staff", facing = "right", x = 241, y = 138 },
}

---A variant switches the forearm off, with the sword and its hit box; every clip plays on.
function cast.maim_or_mend()
  duelist.variant = not duelist.variant and "one_armed" or nil
  duelist:set "struck"
end

local function patrol(elapsed)
  if walker.x < PATROL.from or walker.x > PATROL.to then
    walker:play(walker.x < PATROL.from and "walk_right" or "walk_left")
  end
  local distance = PATROL.speed * elapsed
  walker.x = walker.x + (walker.clip == "walk_left" and -distance or distance)
  walker.y = level.top(level.hill, walker.x)
  walker:update(elapsed, distance)
end

---@param elapsed number
---@param foe game.Villager
function cast.update(elapsed, foe)
  duelist:set("foe_near", foe.body.ground == level.cliff)
  duelist:update(elapsed)
  if duelist:touches("hit", foe:box()) then
    foe:knock_back()
  end
  patrol(elapsed)
  for _, neighbour in ipairs(neighbours) do
    if not neighbour.figure.clip then
      neighbour.figure:play(CHORES[neighbour.figure.skin])
    end
    neighbour:update(elapsed, 0)
  end
end

function cast.draw()
  for _, who in ipairs { walker, duelist, unpack(neighbours) } do
    who:draw()
  end
end

return cast
