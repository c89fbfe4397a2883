-- An AnimationPlayer. Godot leaves alone what an animation does not key, so every animation here
-- keys all that any of them changes, and RESET has it all at rest.
local curves = require "pipelines.export.godot.curves"
local spelling = require "pipelines.export.godot.spelling"
local text = require "pipelines.export.godot.text"

local player = {}

---@class godot.Track
---@field path string "Node/Path:property"
---@field spelling? string the path as it is written
---@field is_constant? boolean it is set in every frame, and not only as its keys pass
---@field kind "number"|"angle"|"discrete"
---@field rest any
---@field points godot.Point[]

---@class godot.Animation
---@field name string as the pack has it
---@field duration? number
---@field loop? boolean
---@field tracks godot.Track[]
---@field events? table[] as a clip has them

local NEAREST, LINEAR, LINEAR_ANGLE = 0, 1, 3
local CONTINUOUS, DISCRETE = 0, 1
local SHORTEST_LENGTH = 0.001

-- Godot 4 turns the shorter way between two keys, so a spin needs keys along it.
local LARGEST_TURN = math.pi / 2

---Names the node that has the script.
player.RIG = "Rig"

local function add_track(properties, number, kind, path, interpolation, keys)
  for _, property in ipairs {
    { "type", kind },
    { "path", text.new("NodePath", { path }) },
    { "interp", interpolation },
    { "loop_wrap", false },
    { "keys", keys },
  } do
    table.insert(properties, { ("tracks/%d/%s"):format(number, property[1]), property[2] })
  end
end

---A transition of 0 holds a key's value.
local function keys_of(document, points)
  local times, transitions, values = {}, {}, {}
  for index, point in ipairs(points) do
    times[index], transitions[index], values[index] =
      point.time, point.curve and 0 or 1, point.value
  end
  return {
    times = document:array("PackedFloat32Array", times),
    transitions = document:array("PackedFloat32Array", transitions),
    values = values,
  }
end

local function add_values(document, properties, number, track, points)
  local is_discrete, is_angle = track.kind == "discrete", track.kind == "angle"
  points = is_angle and curves.split(points, LARGEST_TURN) or points
  local keys = keys_of(document, is_discrete and points or curves.map(points, text.float))
  keys.update = is_discrete and not track.is_constant and DISCRETE or CONTINUOUS
  local interpolation = is_angle and document:either(LINEAR, LINEAR_ANGLE) or LINEAR
  add_track(
    properties,
    number,
    "value",
    track.spelling,
    is_discrete and NEAREST or interpolation,
    keys
  )
end

---A track has one key for each time, so events that share a time share a call.
local function add_events(document, properties, number, events)
  local calls = {}
  for _, event in ipairs(events) do
    if #calls == 0 or calls[#calls].time ~= event.time then
      local call = { method = document:symbol "_announce", args = { {} } }
      table.insert(calls, { time = event.time, value = call })
    end
    local arguments = { event.name or "", text.float(event.number), event.text or "" }
    table.insert(calls[#calls].value.args[1], arguments)
  end
  add_track(properties, number, "method", player.RIG, LINEAR, keys_of(document, calls))
end

local function moves(track)
  for _, point in ipairs(track.points) do
    if point.value ~= track.rest then
      return true
    end
  end
  return false
end

---One track for each property that any animation changes, in the order in which they are met.
local function changed_by(animations)
  local changed, firsts, moving = {}, {}, {}
  for _, animation in ipairs(animations) do
    for _, track in ipairs(animation.tracks) do
      if moving[track.path] == nil then
        table.insert(firsts, track)
      end
      moving[track.path] = moving[track.path] or moves(track)
    end
  end
  for _, track in ipairs(firsts) do
    if moving[track.path] then
      table.insert(changed, track)
    end
  end
  return changed
end

local function add_animation(document, animation, changed)
  local length = math.max(animation.duration or 0, SHORTEST_LENGTH)
  local properties, own = { { "length", text.float(length) } }, {}
  if animation.loop then
    table.insert(properties, document:either({ "loop", true }, { "loop_mode", 1 }))
  end
  for _, track in ipairs(animation.tracks) do
    own[track.path] = track.points
  end
  for index, track in ipairs(changed) do
    local points = own[track.path] or { { time = 0, value = track.rest } }
    add_values(document, properties, index - 1, track, points)
  end
  if animation.events and #animation.events > 0 then
    add_events(document, properties, #changed, animation.events)
  end
  return document:internal("Animation", properties)
end

---A track that sets one value.
---@param path string
---@param rest any
---@param value any
---@return godot.Track
function player.setting(path, rest, value)
  return { path = path, kind = "discrete", rest = rest, points = { { time = 0, value = value } } }
end

---A track that steps from value to value.
---@param path string
---@param rest any
---@param points godot.Point[]
---@param change fun(value: any): any from `rest` and the points' values to the property's
---@return godot.Track
function player.switching(path, rest, points, change)
  local changed = curves.map(points, change)
  return { path = path, kind = "discrete", rest = change(rest), points = changed }
end

---Adds the node, under the scene's root.
---@param document godot.Document
---@param name string
---@param animations godot.Animation[]
---@param is_blended? boolean by a tree, which in Godot 3 misses a key that passes at no weight
---@return string[] unmixable paths of the tracks that a blend must take from one animation
function player.add(document, name, animations, is_blended)
  local changed, spell = changed_by(animations), spelling(player.RIG)
  for _, track in ipairs(changed) do
    track.spelling = document.version == 4 and spell(track.path) or track.path
    track.is_constant = document:either(is_blended, false)
  end
  local library = { RESET = add_animation(document, { tracks = {} }, changed) }
  local properties = { { "anims/RESET", library.RESET } }
  for _, animation in ipairs(animations) do
    local key = text.animation_name(animation.name)
    library[key] = add_animation(document, animation, changed)
    table.insert(properties, { "anims/" .. key, library[key] })
  end
  if document.version == 4 then
    properties = {
      { "libraries", { [""] = document:internal("AnimationLibrary", { { "_data", library } }) } },
    }
  end
  document:node("AnimationPlayer", ".", name, properties)
  local unmixable = { player.RIG }
  for _, track in ipairs(changed) do
    if track.kind == "discrete" then
      table.insert(unmixable, track.spelling)
    end
  end
  return unmixable
end

return player
