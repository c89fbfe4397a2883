-- Everyone but the player.
local level = require "level"
local packs = require "packs"
local villager = require "villager"

local FADE = 0.15 -- seconds between clips
local PATROL = { from = 10, to = 28, speed = 9 }

local cast = {}

cast.duelist =
  packs.duelist:character { clip = "guard", x = 300, y = level.cliff.y, scale = 0.25, mirror = -1 }
cast.walker = packs.walker:character { clip = "walk_right", x = PATROL.from, scale = 0.25 }

-- Each does one thing, over and over.
local neighbours = {
  { does = "wave", who = villager { skin = "juno", x = 203, y = 90 } },
  {
    does = "mine",
    who = villager { skin = "bram", tool = "pickaxe", facing = "right", x = 199, y = 138 },
  },
  {
    does = "fidget",
    who = villager { skin = "pip", tool = "staff", facing = "right", x = 241, y = 138 },
  },
}

---A variant switches the forearm off; every clip plays on without it.
function cast.maim_or_mend()
  local duelist = cast.duelist
  duelist.variant = not duelist.variant and "one_armed" or nil
  duelist:play(duelist.variant and "hit_front" or "salute", FADE)
end

local function patrol(walker, elapsed)
  if walker.x < PATROL.from or walker.x > PATROL.to then
    walker:play(walker.x < PATROL.from and "walk_right" or "walk_left")
  end
  local distance = PATROL.speed * elapsed
  walker.x = walker.x + (walker.clip == "walk_left" and -distance or distance)
  walker.y = level.top(level.hill, walker.x)
  walker:update(elapsed, distance)
end

---@param elapsed number
function cast.update(elapsed)
  if cast.duelist:finished() then
    cast.duelist:play("guard", FADE)
  end
  cast.duelist:update(elapsed)
  patrol(cast.walker, elapsed)
  for _, neighbour in ipairs(neighbours) do
    if not neighbour.who.figure.clip then
      neighbour.who.figure:play(neighbour.does)
    end
    neighbour.who:update(elapsed, 0)
  end
end

function cast.draw()
  cast.walker:draw()
  cast.duelist:draw()
  for _, neighbour in ipairs(neighbours) do
    neighbour.who:draw()
  end
end

return cast
