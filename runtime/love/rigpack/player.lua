-- A character's `rig_player`. The character's `clip` and `time` are plain fields, so the player is
-- told of the game's changes to them before each call, and they are told of its own afterwards.
local MODULE = (...):gsub("%.player$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"

local MOST_NOTICES = 256 -- of one update

---@class rigpack.Event
---@field kind "event"|"loop"|"end"|"enter"
---@field name string of the other kinds, that of the clip or the state
---@field text string
---@field number number
---@field time number

local KINDS = {
  [C.RIG_NOTICE_EVENT] = "event",
  [C.RIG_NOTICE_LOOP] = "loop",
  [C.RIG_NOTICE_END] = "end",
  [C.RIG_NOTICE_ENTER] = "enter",
}

---@type any, any
local notices, passed =
  ffi.new("rig_notice[?]", MOST_NOTICES), ffi.new("rig_event[?]", MOST_NOTICES)

---@class rigpack.Player
---@field handle any the `rig_player *`
---@field about any its `rig_player_info`, as of the last call
---@field private character rigpack.Character
---@field private pack_handle any it keeps the pack open until a newer one has taken over
---@field private memory any
---@field private clip? string as the character was last told
---@field private time number
---@field private state? string
local Player = {}
Player.__index = Player

function Player:follow_pack(pack)
  local memory =
    ffi.new("double[?]", tonumber(C.rig_player_size(pack.handle)) / ffi.sizeof "double")
  local handle = C.rig_player_start(pack.handle, memory)
  if self.handle then
    C.rig_player_take_over(handle, self.handle)
  end
  self.handle, self.memory, self.pack_handle = handle, memory, pack.handle
end

---Calls a function of rigplayer.h, with the player before the other arguments.
---@param call function
---@return any
function Player:call(call, ...)
  local character = self.character
  local pack = character.pack
  if self.pack_handle ~= pack.handle then
    self:follow_pack(pack)
  end
  if character.clip ~= self.clip then
    C.rig_player_seek(self.handle, pack:clip_handle(character.clip), character.time or 0)
  elseif character.time ~= self.time then
    C.rig_player_seek(self.handle, C.rig_about_player(self.handle).clip, character.time or 0)
  end
  local result = call(self.handle, ...)
  local about = C.rig_about_player(self.handle)
  self.about, self.clip, self.time = about, pack:clip_name(about.clip), about.seconds
  character.clip, character.time = self.clip, self.time
  local state = pack.names.state[about.state + 1]
  if state ~= self.state then -- with no states in the pack, the field is the game's
    character.state, self.state = state, state
  end
  return result
end

---@return rigpack.Event
local function read_event(kind, event)
  local name, text = ffi.string(event.name), ffi.string(event.text)
  return { kind = kind, name = name, text = text, number = event.number, time = event.time }
end

---@param elapsed number
---@param distance? number in pixels of the pack
---@return rigpack.Event[]
function Player:advance(elapsed, distance)
  local count = distance and self:call(C.rig_player_walk, elapsed, distance, notices, MOST_NOTICES)
    or self:call(C.rig_player_update, elapsed, notices, MOST_NOTICES)
  local events = {}
  for index = 0, count - 1 do
    events[index + 1] = read_event(KINDS[notices[index].kind], notices[index].event)
  end
  return events
end

---Moves on one of the game's own layers, which the player does not know.
---@param layer rigpack.Layer
---@param elapsed number
---@param events rigpack.Event[] gains what it passed
function Player:advance_layer(layer, elapsed, events)
  local pack, from = self.character.pack, layer.time or 0
  local clip, room = pack:clip_handle(layer.clip), layer.weight == 0 and 0 or MOST_NOTICES
  for index = 0, C.rig_events(pack.handle, clip, from, from + elapsed, passed, room) - 1 do
    events[#events + 1] = read_event("event", passed[index])
  end
  layer.time = C.rig_clip_time(pack.handle, clip, from + elapsed)
end

---@param character rigpack.Character
---@return rigpack.Player
return function(character)
  return setmetatable({ character = character, time = 0 }, Player)
end
