-- A villager: a box that the world moves, and a figure that stands where the box is.
local level = require "level"
local packs = require "packs"

local GRAVITY, JUMP = 620, 190 -- in pixels and seconds
local FOOT_REACH = 5

---@class game.Villager
---@field body rigpack.Actor
---@field figure rigpack.Figure
---@field fall number its speed downwards
---@field home number[]
local Villager = {}
Villager.__index = Villager

function Villager:jump()
  self.fall = self.body.ground and -JUMP or self.fall
end

---@param elapsed number
---@param run number pixels a second
function Villager:update(elapsed, run)
  local body, from = self.body, self.body.x
  self.fall = self.fall + GRAVITY * elapsed
  level.world:move(body, run * elapsed, self.fall * elapsed)
  self.fall = body.ground and 0 or self.fall

  -- The ferry has moved the body already, so the feet see only what was walked.
  self.figure:update(elapsed, body.ground and body.x - from or 0)
  self.figure:stand(level.world, body, FOOT_REACH)
  if body.y > level.HEIGHT + body.height then
    body.x, body.y, self.fall = self.home[1], self.home[2], 0
  end
end

-- The shadow's shapes are posed with the rest. They drop to the ground, and lean with it.
local function draw_shadow(figure)
  local below = { x = figure.x, y = figure.y, width = 1, height = 1 }
  level.world:move(below, 0, level.HEIGHT)
  if below.ground then
    local ground = level.world:body(below).grounded
    love.graphics.push()
    love.graphics.translate(below.x, below.y)
    love.graphics.shear(0, -ground.normal_x / ground.normal_y)
    love.graphics.translate(-figure.x, -figure.y - figure.state.sink)
    figure:draw_shadows()
    love.graphics.pop()
  end
end

function Villager:draw()
  draw_shadow(self.figure)
  self.figure:draw()
end

---@param fields rigpack.FigureFields
---@return game.Villager
return function(fields)
  local body = { x = fields.x, y = fields.y, width = 6, height = 18, step = 3 }
  table.insert(level.world.actors, body)
  local figure = packs.villagers:figure(fields)
  return setmetatable(
    { body = body, figure = figure, fall = 0, home = { body.x, body.y } },
    Villager
  )
end
