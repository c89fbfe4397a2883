-- A figure walks by distance, faces four ways and aims a tool. See `rig_figure` in rigpack.h.
local MODULE = (...):gsub("%.figure$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"
local finite = require(MODULE .. ".finite")
local list = require(MODULE .. ".list")
local renderer = require(MODULE .. ".renderer")

local FACINGS = {
  down = C.RIG_FACING_DOWN,
  right = C.RIG_FACING_RIGHT,
  up = C.RIG_FACING_UP,
  left = C.RIG_FACING_LEFT,
}

---@class rigpack.FigureFields
---@field skin? string|string[]
---@field tool? string
---@field clip? string plays over the walk; without one, the idle
---@field time? number
---@field facing? "down"|"right"|"up"|"left"
---@field aim_x? number with `aim_y`, the way that the tool points
---@field aim_y? number
---@field x? number
---@field y? number
---@field scale? number

---@class rigpack.Figure: rigpack.FigureFields
---@field pack rigpack.Pack
---@field state any the `rig_figure`, whose `walk` has the feet
---@field package outfit any
---@field package room { handle: any, bones: any, quads: any, shadows: any, parts: any }
local Figure = {}
Figure.__index = Figure

local function describe(self)
  local pack, state = self.pack, self.state
  state.skin = pack:skin_handle(self.skin, self.outfit)
  state.tool = self.tool and C.rig_tool_at(pack.handle, pack:index("tool", self.tool))
  state.clip, state.seconds = pack:clip_handle(self.clip), self.time
  state.facing = FACINGS[self.facing] or error("a figure faces down, right, up or left", 0)
  state.x, state.y, state.scale = self.x or 0, self.y or 0, self.scale or 1
  state.aim_x, state.aim_y = self.aim_x or 0, self.aim_y or 0
  return state
end

local function make_room(pack)
  local bones, slots = ffi.new("rig_matrix[?]", #pack.names.bone), #pack.names.slot
  local quads, shadows = ffi.new("rig_quad[?]", slots), ffi.new("rig_quad[?]", slots)
  local parts = ffi.new("rig_parts", bones, quads, shadows)
  return { handle = pack.handle, bones = bones, quads = quads, shadows = shadows, parts = parts }
end

---Starts a clip, which `update` clears if it comes to an end.
---@param clip string?
function Figure:play(clip)
  self.pack:clip_handle(clip) -- a wrong name fails here, and not in a later update
  self.clip, self.time = clip, 0
end

---Moves the clock on, and the feet by the way that it has gone over its ground. Placing it is the
---game's job.
---@param elapsed number
---@param dx? number
---@param dy? number none, if it is seen from the side
---@return boolean landed whether a foot has come down
function Figure:update(elapsed, dx, dy)
  local clip = self.clip and self.pack:clip(self.clip)
  self.time = finite(self.time) + finite(elapsed)
  if clip and not clip.loop and self.time > clip.duration then
    self:play(nil)
  end
  return C.rig_walk(self.pack.handle, describe(self), dx or 0, dy or 0, elapsed) ~= 0
end

---Puts it where an actor is, with each foot on the ground under it.
---@param world rigpack.World
---@param actor rigpack.Actor
---@param reach number how far a foot may be lowered
function Figure:stand(world, actor, reach)
  local body = world:body(actor) -- first, since it refuses an actor that is at no place
  self.x, self.y = actor.x, actor.y
  C.rig_stand_figure(world.handle, body, self.pack.handle, describe(self), reach)
end

local function room_of(self)
  if self.room.handle ~= self.pack.handle then
    self.room = make_room(self.pack)
  end
  return self.room
end

---Poses it from its fields. The next call to list or draw any character overwrites the list.
---@param shadows? boolean the shapes that only cast shadows, instead
---@return any triangles a `rig_triangles`, as a character gives it
---@return any bones an array of `rig_matrix`
function Figure:triangles(shadows)
  local handle, bones = self.pack.handle, room_of(self).bones
  return list.fill(C.rig_draw_figure_triangles, handle, describe(self), bones, shadows), bones
end

---The same as quads, which is an error if the pack has meshes. The next call overwrites the result.
---@return any parts the `rig_parts`
function Figure:parts()
  local parts = room_of(self).parts
  C.rig_draw_figure(self.pack.handle, describe(self), parts)
  list.check_quads(self.pack, parts.quad_count)
  return parts
end

function Figure:draw()
  renderer.draw(self.pack.art, (self:triangles()))
end

function Figure:draw_shadows()
  renderer.draw(self.pack.art, (self:triangles(true)))
end

return function(pack, fields)
  local figure = { pack = pack, time = 0, facing = "down", state = ffi.new "rig_figure", room = {} }
  figure.outfit = ffi.new "rig_outfit"
  for key, value in pairs(fields) do
    figure[key] = value
  end
  describe(figure)
  return setmetatable(figure, Figure)
end
