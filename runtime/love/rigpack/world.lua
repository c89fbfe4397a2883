-- Ground contact, in pixels. rigground.h and docs/ground.md give the rules.
local MODULE = (...):gsub("%.world$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"

local UNIT = C.RIG_UNIT
local KINDS = { block = C.RIG_BLOCK, barricade = C.RIG_BARRICADE, board = C.RIG_BOARD }
local OUT_OF_RANGE = ("the world ends %d pixels from 0"):format(C.RIG_RANGE / UNIT)

---@class rigpack.Obstacle
---@field kind "block"|"barricade"|"board"
---@field x number the left edge; `World:move_obstacle` keeps it and `y` up to date
---@field y number the top edge
---@field width number
---@field height number
---@field heights? number[] of its surface, above the bottom of its box; see `World:refresh`
---@field stepped? boolean
---@field open? integer as in `rig_obstacle`, and so are `facing` and `mask`
---@field facing? integer
---@field mask? integer

---@class rigpack.Actor
---@field x number the middle of the bottom of its box, where a character's origin goes
---@field y number
---@field width number
---@field height number
---@field step? number how far it steps up and down
---@field dropping? boolean set, it falls through normal boards
---@field ground? rigpack.Obstacle|true what it stands on; true for a tile
---@field blocked? integer the `RIG_SIDE_` bits of its sides that were stopped
---@field crushed? boolean

---@class rigpack.WorldOptions
---@field obstacles? rigpack.Obstacle[]
---@field actors? rigpack.Actor[] those that moving obstacles push and carry
---@field tiles? { size: number, [integer]: string } rows from 0, 0, in which "#" is solid

---@class rigpack.World
---@field obstacles rigpack.Obstacle[]
---@field actors rigpack.Actor[]
---@field handle any the `rig_world`
---@field private arrays table<any, any> what `handle` points to, kept from the collector
---@field private bodies table<rigpack.Actor, any>
---@field private indices table<rigpack.Obstacle, integer>
local World = {}
World.__index = World

local function units(pixels)
  if not (math.abs(pixels) * UNIT <= C.RIG_RANGE) then -- luacheck: ignore 581 (it catches NaN too)
    error(OUT_OF_RANGE, 0)
  end
  return math.floor(pixels * UNIT + 0.5)
end

local function write_actor(body, actor)
  local width, height = units(actor.width), units(actor.height)
  body.box = { units(actor.x) - math.floor(width / 2), units(actor.y) - height, width, height }
  body.step = units(actor.step or 0)
  body.ignored = C.RIG_BOARD_SCAFFOLD + (actor.dropping and C.RIG_BOARD_NORMAL or 0)
end

---The `rig_actor` behind an actor, which remembers what it stands on.
---@param actor rigpack.Actor
---@return any
function World:body(actor)
  self.bodies[actor] = self.bodies[actor] or ffi.new "rig_actor"
  write_actor(self.bodies[actor], actor)
  return self.bodies[actor]
end

local function read_actor(world, actor, body)
  local box, ground = body.box, body.grounded
  actor.x, actor.y = (box.x + math.floor(box.width / 2)) / UNIT, (box.y + box.height) / UNIT
  actor.ground = ground.kind ~= C.RIG_AIR and (world.obstacles[ground.obstacle + 1] or true) or nil
  actor.blocked, actor.crushed = body.blocked, body.crushed ~= 0
end

---@param obstacle rigpack.Obstacle
---@return integer index as the C functions take it
function World:index(obstacle)
  return self.indices[obstacle]
    or error("this world was not made with that obstacle; make a new world to add one", 3)
end

---Takes up a change to an obstacle's fields, such as new heights.
---@param obstacle rigpack.Obstacle
function World:refresh(obstacle)
  local shape, count = self.handle.obstacles[self:index(obstacle)], #(obstacle.heights or {})
  shape.kind = KINDS[obstacle.kind] or error("an obstacle's kind is block, barricade or board", 2)
  shape.box =
    { units(obstacle.x), units(obstacle.y), units(obstacle.width), units(obstacle.height) }
  shape.open, shape.facing, shape.mask =
    obstacle.open or 0, obstacle.facing or 0, obstacle.mask or 0
  if count ~= shape.surface.count then
    self.arrays[obstacle] = ffi.new("int32_t[?]", count)
  end
  for index = 1, count do
    self.arrays[obstacle][index - 1] = units(obstacle.heights[index])
  end
  shape.surface.heights, shape.surface.count = self.arrays[obstacle], count
  shape.surface.stepped = obstacle.stepped and 1 or 0
end

---Moves an actor as far as the world allows.
---@param actor rigpack.Actor
---@param dx number
---@param dy number
function World:move(actor, dx, dy)
  local body = self:body(actor)
  if C.rig_move_actor(self.handle, body, units(dx), units(dy)) == 0 then
    error("an actor needs a size, and " .. OUT_OF_RANGE, 2)
  end
  read_actor(self, actor, body)
end

---Moves an obstacle by whole pixels, with the actors that it carries or pushes.
---@param obstacle rigpack.Obstacle
---@param dx number
---@param dy number
function World:move_obstacle(obstacle, dx, dy)
  local index, count = self:index(obstacle), #self.actors
  local cargo = ffi.new("rig_actor[?]", count) --[[@as any]]
  for place, actor in ipairs(self.actors) do
    cargo[place - 1] = self:body(actor)
  end
  if C.rig_move_obstacle(self.handle, index, units(dx), units(dy), cargo, count) == 0 then
    error("an obstacle needs a size, and " .. OUT_OF_RANGE, 2)
  end
  local box = self.handle.obstacles[index].box
  obstacle.x, obstacle.y = box.x / UNIT, box.y / UNIT
  for place, actor in ipairs(self.actors) do
    self.bodies[actor] = ffi.new("rig_actor", cargo[place - 1])
    read_actor(self, actor, self.bodies[actor])
  end
end

---How far to lower the hips, and how far down the ground is under two feet.
---@param actor rigpack.Actor
---@param first number a foot's distance from the middle of the actor
---@param second number
---@param reach number how far a foot may be lowered
---@return { sink: number, feet: number[], narrow: boolean }
function World:stand(actor, first, second, reach)
  local feet = ffi.new("float[2]", first, second)
  local stance = C.rig_stand(self.handle, self:body(actor), feet, reach)
  return {
    sink = stance.sink,
    feet = { stance.feet[0], stance.feet[1] },
    narrow = stance.narrow ~= 0,
  }
end

local function lay_tiles(tiles, rows)
  tiles.rows, tiles.first = #rows, { 0, 0, units(rows.size), units(rows.size) }
  for _, row in ipairs(rows) do
    tiles.columns = math.max(tiles.columns, #row)
  end
  local cells = ffi.new("uint8_t[?]", tiles.columns * tiles.rows) --[[@as any]]
  for y, row in ipairs(rows) do
    for x in row:gmatch "()#" do
      cells[(y - 1) * tiles.columns + x - 1] = 1
    end
  end
  tiles.cells = cells
  return cells
end

return function(options)
  options = options or {}
  local obstacles, handle = options.obstacles or {}, ffi.new "rig_world" --[[@as any]]
  local arrays = { obstacles = ffi.new("rig_obstacle[?]", #obstacles) }
  arrays.cells = options.tiles and lay_tiles(handle.tiles, options.tiles)
  handle.obstacles, handle.obstacle_count = arrays.obstacles, #obstacles
  local world = { obstacles = obstacles, actors = options.actors or {}, handle = handle }
  world.arrays, world.indices, world.bodies = arrays, {}, setmetatable({}, { __mode = "k" })
  setmetatable(world, World)
  for index, obstacle in ipairs(obstacles) do
    world.indices[obstacle] = index - 1
    world:refresh(obstacle)
  end
  return world
end
