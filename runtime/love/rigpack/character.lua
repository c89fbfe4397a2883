-- A character is a table of plain fields, which the game sets as it likes, and its last pose.
local MODULE = (...):gsub("%.character$", "")
local C = require(MODULE .. ".native")
local describe = require(MODULE .. ".description")
local ffi = require "ffi"
local finite = require(MODULE .. ".finite")
local list = require(MODULE .. ".list")
local renderer = require(MODULE .. ".renderer")

local MOST_EVENTS = 256 -- of one clip in one update

---@alias rigpack.Event { name: string, text: string, number: number, time: number }

---@class rigpack.Fade: rigpack.Layer
---@field weight number
---@field seconds number how long it takes

---@class rigpack.Character: rigpack.Description
---@field pack rigpack.Pack
---@field package posed { handle: any, desc: any, bones: any, quads: any, store: table }
---@field package fades rigpack.Fade[] newest first
---@field package ring? { handle: any, name: string?, data: any, gait: any }
local Character = {}
Character.__index = Character

---@type any, any, any
local passed, goal, mark =
  ffi.new("rig_event[?]", MOST_EVENTS), ffi.new "rig_goal", ffi.new "rig_mark"

local function pose_over(self, under)
  local pack, posed = self.pack, self.posed
  if posed.handle ~= pack.handle then
    posed.bones = ffi.new("rig_matrix[?]", #pack.names.bone)
    posed.quads = ffi.new("rig_quad[?]", #pack.names.slot)
  end
  posed.handle = nil -- until the description is whole
  posed.desc = describe(pack, self, under, posed.store)
  posed.handle = pack.handle
  C.rig_pose(pack.handle, posed.desc, posed.bones)
end

---Poses it from its fields, which undoes any steering.
function Character:pose()
  pose_over(self, self.fades)
end

---The last pose, or a new one if the pack has been reloaded since.
local function current(self)
  if self.posed.handle ~= self.pack.handle then
    self:pose()
  end
  return self.posed
end

---Changes to a clip, from its start; to the one that is playing, it does nothing.
---@param clip string
---@param fade? number seconds
function Character:play(clip, fade)
  if clip == self.clip then
    return
  elseif clip then
    self.pack:clip(clip) -- a wrong name fails here, and not in a later update
  end
  if fade and finite(fade) > 0 then
    local leaving = { clip = self.clip, time = self.time, weight = 1, turns = true, seconds = fade }
    table.insert(self.fades, 1, leaving)
  else
    self.fades = {}
  end
  self.clip, self.time = clip, 0
end

---Whether a clip that does not loop has reached its end.
---@return boolean
function Character:finished()
  local clip = self.clip and self.pack:clip(self.clip)
  return clip ~= nil and not clip.loop and self.time >= clip.duration
end

local function advance(pack, player, elapsed, events)
  if not player.clip then
    return
  end
  local clip, from = pack:clip(player.clip).handle, player.time or 0
  local count = events
    and C.rig_events(pack.handle, clip, from, from + elapsed, passed, MOST_EVENTS)
  for index = 0, (count or 0) - 1 do
    local event = passed[index]
    local name, text = ffi.string(event.name), ffi.string(event.text)
    events[#events + 1] = { name = name, text = text, number = event.number, time = event.time }
  end
  player.time = C.rig_clip_time(pack.handle, clip, from + elapsed)
end

local function advance_layers(self, elapsed, events)
  for _, layer in ipairs(self.layers) do
    advance(self.pack, layer, elapsed, layer.weight ~= 0 and events)
  end
  for index = #self.fades, 1, -1 do
    local fade = self.fades[index]
    advance(self.pack, fade, elapsed)
    fade.weight = fade.weight - elapsed / fade.seconds
    if fade.weight <= 0 then
      table.remove(self.fades, index)
    end
  end
end

---Moves the clip and the layers on, and poses. Given the `distance` travelled, a clip that has a
---stride goes by that instead of the clock, so its feet do not slide.
---@param elapsed number seconds
---@param distance? number
---@return rigpack.Event[] passed
function Character:update(elapsed, distance)
  elapsed = finite(elapsed)
  local events, seconds = {}, elapsed
  local clip = distance and self.clip and self.pack:clip(self.clip)
  if clip and clip.stride > 0 then
    seconds = finite(distance / (clip.stride * (self.scale or 1)) * clip.duration)
  end
  advance(self.pack, self, seconds, events)
  advance_layers(self, elapsed, events)
  self:pose()
  return events
end

local function find_ring(self, name)
  local pack, ring = self.pack, self.ring
  if not ring or ring.handle ~= pack.handle or ring.name ~= name then
    ring =
      { handle = pack.handle, name = name, data = ffi.new "rig_ring", gait = ffi.new "rig_gait" }
    if C.rig_find_ring(pack.handle, name, ring.data) == 0 then
      error(("%s has no ring %s"):format(pack.path, name or "at all"), 0)
    end
    self.ring = ring
  end
  return ring
end

---In place of `update`: plays the clips of a ring that suit a heading and a ground speed.
---@param elapsed number
---@param heading number degrees; 0 is up the screen and 90 to the right
---@param speed number
---@param name? string of the ring; by default the first
---@return any gait the `rig_gait`
function Character:travel(elapsed, heading, speed, name)
  local ring = find_ring(self, name) --[[@as any]]
  local gait, players = ring.gait, {}
  C.rig_advance_gait(ring.data, gait, heading, speed / (self.scale or 1), elapsed)
  for index = 0, 1 do
    local clip = gait.clips[index] ~= nil and ffi.string(ring.data.spokes[gait.spokes[index]].name)
    players[index] =
      { clip = clip or nil, time = gait.seconds[index], weight = gait.weights[index] }
  end
  self.clip, self.time = players[0].clip, players[0].time
  advance_layers(self, finite(elapsed))
  pose_over(self, { players[1], unpack(self.fades) })
  return gait
end

---@class rigpack.Steering
---@field weight? number by default 1
---@field tip? number[] the point of the bone, in its own space, that is steered; by default its end
---@field bend? integer of a reaching joint: 1 clockwise, -1 not

local function steer(self, call, bone, x, y, options)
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
  steer(self, C.rig_aim, bone, x, y, options)
end

---Turns a bone and its parent to put its tip on a target.
---@param bone string
---@param x number
---@param y number
---@param options? rigpack.Steering
function Character:reach(bone, x, y, options)
  steer(self, C.rig_reach, bone, x, y, options)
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
  local matrix = current(self).bones + self.pack:index("bone", name)
  return C.rig_is_on(matrix) ~= 0 and copy_matrix(matrix) or nil
end

---@param name string
---@return rigpack.Matrix? matrix none if the mark is not there; its x and y are the point
---@return number[]? corners of a box: x and y, four times
function Character:mark(name)
  local posed, index = current(self), self.pack:index("mark", name)
  if C.rig_pose_mark(posed.handle, posed.desc, posed.bones, index, mark) == 0 then
    return nil
  end
  local corners = {}
  for place = 1, 8 do
    corners[place] = mark.corners[place - 1]
  end
  return copy_matrix(mark.matrix), corners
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
  local character = { pack = pack, time = 0, layers = {}, fades = {}, posed = { store = {} } }
  for key, value in pairs(fields) do
    character[key] = value
  end
  setmetatable(character, Character):pose()
  return character
end
