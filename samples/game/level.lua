-- What can be stood on: a hill, a rope bridge that waves, an island with boards, and a balloon
-- that ferries to the cliff.
local rigpack = require "rigpack"

local level = { WIDTH = 320, HEIGHT = 180, WATER = 160, SUN_X = 112 }

local BRIDGE = { planks = 18, deck = 8, sag = 3, swell = 2.5, waves = 1.5, pace = 2.6 }
local FERRY = { x = 228, y = 140, across = 14, up = 40, seconds = 8 }

local function ground(kind, x, y, width, heights)
  return { kind = kind, x = x, y = y, width = width, height = level.HEIGHT - y, heights = heights }
end

local function board(x, y, width)
  return { kind = "board", x = x, y = y, width = width, height = 3 }
end

level.hill =
  ground("barricade", 0, 112, 108, { 66, 68, 68, 66, 61, 54, 47, 42, 40, 41, 43, 42, 40 })
level.island = ground("block", 180, 140, 46)
level.cliff = ground("block", 270, 100, 50)
level.boards = { board(184, 116, 38), board(188, 92, 30) }
level.ferry = board(FERRY.x, FERRY.y, 26)
level.bridge = { kind = "board", x = 108, y = 132, width = 72, height = 16, heights = {} }
level.bridge.mask = rigpack.C.RIG_BOARD_NO_DROPPING

level.world = rigpack.world {
  obstacles = {
    level.hill,
    level.island,
    level.cliff,
    level.bridge,
    level.ferry,
    ground("block", -8, -level.HEIGHT, 8),
    ground("block", level.WIDTH, -level.HEIGHT, 8),
    unpack(level.boards),
  },
}

---The y of an obstacle's surface.
---@param obstacle rigpack.Obstacle
---@param x number
---@return number
function level.top(obstacle, x)
  local heights = obstacle.heights
  if not heights then
    return obstacle.y
  end
  local along = (x - obstacle.x) / obstacle.width * (#heights - 1)
  local index = math.max(0, math.min(math.floor(along), #heights - 2))
  local left, right = heights[index + 1], heights[index + 2]
  return obstacle.y + obstacle.height - left - (right - left) * (along - index)
end

local function wave_bridge(clock)
  for plank = 0, BRIDGE.planks do
    local along = plank / BRIDGE.planks
    local wave = math.sin(along * BRIDGE.waves * 2 * math.pi - clock * BRIDGE.pace)
    local slack = math.sin(along * math.pi)
    level.bridge.heights[plank + 1] = BRIDGE.deck + slack * (wave * BRIDGE.swell - BRIDGE.sag)
  end
  level.world:refresh(level.bridge)
end

-- From 0 at the island to 1 at the cliff, with a wait at each.
local function ferry_progress(clock)
  local swing = -math.cos(clock / FERRY.seconds * 2 * math.pi)
  return math.max(0, math.min(0.5 + 0.6 * swing, 1))
end

level.clock = 0

---@param elapsed number
function level.update(elapsed)
  level.clock = level.clock + elapsed
  wave_bridge(level.clock)
  local progress, ferry = ferry_progress(level.clock), level.ferry
  local x, y = FERRY.x + FERRY.across * progress, FERRY.y - FERRY.up * progress
  level.world:move_obstacle(ferry, math.floor(x + 0.5) - ferry.x, math.floor(y + 0.5) - ferry.y)
end

wave_bridge(0)

return level
