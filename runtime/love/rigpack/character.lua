-- A character is a table of plain fields, which the game sets as it likes, and its last pose.
local MODULE = (...):gsub("%.character$", "")
local C = require(MODULE .. ".native")
local describe = require(MODULE .. ".description")
local ffi = require "ffi"
local finite = require(MODULE .. ".finite")
local list = require(MODULE .. ".list")
local new_player = require(MODULE .. ".player")
local renderer = require(MODULE .. ".renderer")

---@class rigpack.Character: rigpack.Description
---@field pack rigpack.Pack
---@field state? string of the pack's states, the one that it is in; only to be read
---@field events rigpack.Event[] of all kinds, in the last `update` or `travel`
---@field package posed { handle: any, desc: any, bones: any, quads: any, store: table }
---@field package rig_player rigpack.Player
local Character = {}
Character.__index = Character

---@type any, any, any
local goal, mark, other_mark = ffi.new "rig_goal", ffi.new "rig_mark", ffi.new "rig_mark"

---Poses it from its fields, which undoes any steering.
function Character:pose()
  local pack, posed = self.pack, self.posed
  if posed.handle ~= pack.handle then
    posed.bones = ffi.new("rig_matrix[?]", #pack.names.bone)
    posed.quads = ffi.new("rig_quad[?]", #pack.names.slot)
  end
  posed.handle = nil -- until the description is whole
  posed.desc = describe(pack, self, self.rig_player, posed.store)
  posed.handle = pack.handle
  C.rig_pose(pack.handle, posed.desc, posed.bones)
end

---The last pose, or a new one if the pack has been reloaded since.
local function current(self)
  if self.posed.handle ~= self.pack.handle then
    self:pose()
  end
  return self.posed
end

---Changes to a clip. It leaves one that is playing alone, but begins one that has finished again.
---@param clip? string
---@param fade? number seconds
function Character:play(clip, fade)
  self.rig_player:call(C.rig_player_play, self.pack:clip_handle(clip), fade or 0)
end

---Plays a clip from its start, whatever is playing.
---@param clip? string
---@param fade? number
function Character:replay(clip, fade)
  self.rig_player:call(C.rig_player_replay, self.pack:clip_handle(clip), fade or 0)
end

---Plays a clip when all before it have come to their ends.
---@param clip? string
---@param fade? number
---@return boolean queued false if the queue is full
function Character:queue(clip, fade)
  return self.rig_player:call(C.rig_player_queue, self.pack:clip_handle(clip), fade or 0) ~= 0
end

---Whether a clip that does not loop has reached its end.
---@return boolean
function Character:finished()
  return self.rig_player:call(C.rig_about_player).finished ~= 0
end

---Sets a parameter of the pack's states.
---@param name string
---@param value? number|boolean by default true, which fires a trigger
function Character:set(name, value)
  local number = type(value) == "number" and value or value == false and 0 or 1
  self.rig_player:call(C.rig_player_set, self.pack:index("parameter", name), number)
end

---@param state string
---@param fade? number
function Character:enter(state, fade)
  self.rig_player:call(C.rig_player_enter, self.pack:index("state", state), fade or 0)
end

---The heading and the ground speed for states that travel on a ring.
---@param heading number degrees; 0 is up the screen and 90 to the right
---@param speed number
function Character:steer(heading, speed)
  self.rig_player:call(C.rig_player_steer, heading, speed / (self.scale or 1))
end

---Moves the clip and the layers on, and poses. Given the `distance` travelled, a clip that has a
---stride goes by that instead of the clock, so its feet do not slide.
---@param elapsed number seconds
---@param distance? number
---@return rigpack.Event[] passed the clips' own; `events` has those of the other kinds too
function Character:update(elapsed, distance)
  local events, passed =
    self.rig_player:advance(elapsed, distance and distance / (self.scale or 1)), {}
  for _, layer in ipairs(self.layers) do
    self.rig_player:advance_layer(layer, finite(elapsed), events)
  end
  for _, event in ipairs(events) do
    passed[#passed + 1] = event.kind == "event" and event or nil
  end
  self.events = events
  self:pose()
  return passed
end

---In place of `update`: plays the clips of a ring that suit a heading and a ground speed.
---@param elapsed number
---@param heading number
---@param speed number
---@param ring? string by default the walks and the runs, or else the first
---@param fade? number from whatever played before
---@return any gait the `rig_gait`
function Character:travel(elapsed, heading, speed, ring, fade)
  self:steer(heading, speed)
  if self.rig_player:call(C.rig_player_travel, ring, fade or 0) == 0 then
    error(("%s has no ring %s"):format(self.pack.path, ring or "at all"), 0)
  end
  self:update(elapsed)
  return ffi.new("rig_gait", self.rig_player.about.gait[0])
end

---@class rigpack.Steering
---@field weight? number by default 1
---@field tip? number[] the point of the bone, in its own space, that is steered; by default its end
---@field bend? integer of a reaching joint: 1 clockwise, -1 not

local function turn(self, call, bone, x, y, options)
  options = options or {}
  goal.bone, goal.x, goal.y, goal.bend = self.pack:index("bone", bone), x, y, options.bend or 0
  goal.tip_x, goal.tip_y = unpack(options.tip or { 0, 0 })
  call(self.pack.handle, current(self).bones, goal, options.weight or 1)
end

---Turns a bone of the pose to point at a target.
---@param bone string
---@param x number
---@param y number
---@param options? rigpack.Steering
function Character:aim(bone, x, y, options)
  turn(self, C.rig_aim, bone, x, y, options)
end

---Turns a bone and its parent to put its tip on a target.
---@param bone string
---@param x number
---@param y number
---@param options? rigpack.Steering
function Character:reach(bone, x, y, options)
  turn(self, C.rig_reach, bone, x, y, options)
end

---@param bone string
---@param x number
---@param y number
function Character:shift(bone, x, y)
  C.rig_shift(self.pack.handle, current(self).bones, self.pack:index("bone", bone), x, y)
end

---@alias rigpack.Matrix { a: number, b: number, c: number, d: number, x: number, y: number }

---@param bone string
---@param matrix rigpack.Matrix
function Character:place(bone, matrix)
  local index = self.pack:index("bone", bone)
  C.rig_place(self.pack.handle, current(self).bones, index, ffi.new("rig_matrix", matrix))
end

local function copy_matrix(from)
  return { a = from.a, b = from.b, c = from.c, d = from.d, x = from.x, y = from.y }
end

---@param name string
---@return rigpack.Matrix? matrix none if the bone is off
function Character:bone(name)
  local index = self.pack:index("bone", name)
  local matrix = current(self).bones + index
  return index >= 0 and C.rig_is_on(matrix) ~= 0 and copy_matrix(matrix) or nil
end

local function pose_mark(self, name, result)
  local posed, index = current(self), self.pack:index("mark", name)
  return C.rig_pose_namesake(posed.handle, posed.desc, posed.bones, index, result) ~= 0
end

---@param name string
---@return rigpack.Matrix? matrix none if the mark is not there; its x and y are the point
---@return number[]? corners of a box: x and y, four times
function Character:mark(name)
  if not pose_mark(self, name, mark) then
    return nil
  end
  local corners = {}
  for place = 1, 8 do
    corners[place] = mark.corners[place - 1]
  end
  return copy_matrix(mark.matrix), corners
end

---Whether one of its marks is there and meets a mark of another character, or a rectangle.
---@param name string
---@param other rigpack.Character|{ x: number, y: number, width: number, height: number }
---@param other_name? string
---@return boolean
function Character:touches(name, other, other_name)
  if not other_name then
    local right, bottom = other.x + other.width, other.y + other.height
    other_mark.corners = { other.x, other.y, right, other.y, right, bottom, other.x, bottom }
  elseif not pose_mark(other, other_name, other_mark) then
    return false
  end
  return pose_mark(self, name, mark) and C.rig_marks_meet(mark, other_mark) ~= 0
end

---What to draw, back to front, for a renderer of your own. The next call to list or draw any
---character overwrites it.
---@param shadows? boolean the shapes that only cast shadows, instead
---@return any triangles a `rig_triangles`, without colours or darks: its shapes have those
function Character:triangles(shadows)
  local posed = current(self)
  return list.fill(C.rig_draw_triangles, posed.handle, posed.desc, posed.bones, shadows)
end

---The same as quads, which is an error if the pack has meshes. The next call overwrites it.
---@param shadows? boolean
---@return any quads an array of `rig_quad`
---@return integer count
function Character:quads(shadows)
  local posed, draw = current(self), shadows and C.rig_draw_shadows or C.rig_draw
  local count = draw(posed.handle, posed.desc, posed.bones, posed.quads)
  return posed.quads, list.check_quads(self.pack, count)
end

function Character:draw()
  renderer.draw(self.pack.art, self:triangles())
end

function Character:draw_shadows()
  renderer.draw(self.pack.art, self:triangles(true))
end

return function(pack, fields)
  local character = { pack = pack, time = 0, layers = {}, events = {}, posed = { store = {} } }
  character.rig_player = new_player(character)
  for key, value in pairs(fields) do
    character[key] = value
  end
  setmetatable(character, Character):pose()
  return character
end
