-- A villager: a box that the world moves, and a figure that stands where the box is.
local level = require "level"
local packs = require "packs"

local GRAVITY, KNOCK = 620, 110 -- in pixels and seconds
local FOOT_REACH = 5

---@class game.Villager
---@field body rigpack.Actor
---@field figure rigpack.Figure
---@field fall number its speed downwards
---@field knock number its speed to the left, until it lands
---@field home number[]
local Villager = {}
Villager.__index = Villager

function Villager:knock_back()
  self.fall, self.knock = -KNOCK, KNOCK
end

function Villager:box()
  local body = self.body
  local width, height = body.width, body.height
  return { x = body.x - width / 2, y = body.y - height, width = width, height = height }
end

---@param elapsed number
---@param run number pixels a second
function Villager:update(elapsed, run)
  local body, from = self.body, self.body.x
  self.fall = self.fall + GRAVITY * elapsed
  level.world:move(body, (run - self.knock) * elapsed, self.fall * elapsed)
  if body.ground then
    self.fall, self.knock = 0, 0
  end

  -- The ferry has moved the body already, so the feet see only what was walked.
  self.figure:update(elapsed, body.ground and body.x - from or 0)
  self.figure:stand(level.world, body, FOOT_REACH)
  if body.y > level.HEIGHT + body.height then
    body.x, body.y, self.fall, self.knock = self.home[1], self.home[2], 0, 0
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
  local figure, home = packs.villagers:figure(fields), { body.x, body.y }
  return setmetatable({ body = body, figure = figure, home = home, fall = 0, knock = 0 }, Villager)
end
