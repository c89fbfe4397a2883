-- A rig's slots as nodes under its bones, and the tracks that change them. Nothing moves in the
-- tree or changes its texture: a slot has a node under each bone that ever holds it, with a child
-- for each look and under that one for each skin, and only the right ones are visible.
local curves = require "pipelines.export.godot.curves"
local player = require "pipelines.export.godot.player"
local rm = require "rigmill"
local text = require "pipelines.export.godot.text"

local slots = {}

---One slot under one bone.
---@class godot.Seat
---@field slot pack.Slot
---@field depth integer its place in the draw order, at rest
---@field holder string
---@field path string
---@field looks { name: string, path: string }[]
---@field skinned { skin: string, path: string, look: godot.Look }[] sprites that depend on the skin

---@class godot.Look
---@field name string
---@field parts table<string, pack.Part> by skin

local HIGHEST_Z_INDEX = 4096
local TINTS = { "red", "green", "blue", "alpha" }
local BLEND_MODES = { additive = 1, screen = 1, multiply = 3 }

---@return table<string, godot.Look[]> by slot
local function looks_by_slot(rig)
  local looks, found = {}, {}
  for _, slot in ipairs(rig.slots) do
    looks[slot.name], found[slot.name] = {}, {}
  end
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      if not found[part.slot][part.look] then
        found[part.slot][part.look] = { name = part.look, parts = {} }
        table.insert(looks[part.slot], found[part.slot][part.look])
      end
      found[part.slot][part.look].parts[skin.name] = part
    end
  end
  return looks
end

---@return table<string, string[]> bones by slot
local function holders_by_slot(rig)
  local holders, found = {}, {}
  for _, slot in ipairs(rig.slots) do
    holders[slot.name], found[slot.name] = { slot.bone }, { [slot.bone] = true }
  end
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      for _, key in ipairs(track.channel == "holder" and track.keys or {}) do
        if not found[track.slot][key.value] then
          found[track.slot][key.value] = true
          table.insert(holders[track.slot], key.value)
        end
      end
    end
  end
  return holders
end

local function material_of(document, slot)
  if slot.blend == "multiply" or slot.blend == "screen" then
    local MESSAGE = 'Godot has no true match for the %s blend of slot "%s", so it will look '
      .. "different there; set `bake` to get SpriteFrames too"
    rm.finding { code = "export", message = MESSAGE:format(slot.blend, slot.name) }
  end
  local mode = BLEND_MODES[slot.blend]
  return mode and document:internal("CanvasItemMaterial", { { "blend_mode", mode } })
end

---A part that is neither turned nor scaled has its pivot in the sprite's offset.
local function sprite_properties(art, part, visible)
  local image, a, b, c, d, x, y = art.images[part.image], unpack(part.matrix)
  if not image.page then
    return { { "visible", visible } }
  end
  local is_upright = a == 1 and b == 0 and c == 0 and d == 1
  local offset = is_upright and { image.left + x, image.top + y } or { image.left, image.top }
  return {
    { "visible", visible },
    { "modulate", text.new("Color", part.colour) },
    { "material", art.material },
    { "transform", not is_upright and text.transform(part.matrix) or nil },
    { "texture", art.textures[image.page + 1] },
    { "centered", false },
    { "offset", text.new("Vector2", offset) },
    { "region_enabled", true },
    { "region_rect", text.new("Rect2", { image.x, image.y, image.width, image.height }) },
  }
end

local function add_look(document, art, seat, look)
  local name, visible = text.node_name(look.name), look.name == seat.slot.look
  local default = art.skins[1].name
  if next(look.parts) == default and not next(look.parts, default) then
    local properties = sprite_properties(art, look.parts[default], visible)
    return document:node("Sprite2D", seat.path, name, properties)
  end
  local path = document:node("Node2D", seat.path, name, { { "visible", visible } })
  for _, skin in ipairs(art.skins) do
    if look.parts[skin.name] then
      local properties = sprite_properties(art, look.parts[skin.name], skin.name == default)
      local sprite = document:node("Sprite2D", path, text.node_name(skin.name), properties)
      table.insert(seat.skinned, { skin = skin.name, path = sprite, look = look })
    end
  end
  return path
end

---No escaped name ends as this node's does, so a bone cannot have the same one.
local function add_seat(document, art, seat, bone, looks)
  seat.path = document:node("Node2D", bone.path, text.node_name(seat.slot.name) .. "~slot", {
    { "visible", seat.holder == seat.slot.bone },
    { "modulate", text.new("Color", seat.slot.colour) },
    { "z_index", seat.depth },
  })
  for index, look in ipairs(looks) do
    seat.looks[index] = { name = look.name, path = add_look(document, art, seat, look) }
  end
  return seat
end

---@param rig pack.Rig
function slots.check(rig)
  if #rig.slots > HIGHEST_Z_INDEX then
    local MESSAGE = "the rig has %d slots, and Godot can order only %d; merge some of its parts"
    rm.fail { code = "export", message = MESSAGE:format(#rig.slots, HIGHEST_Z_INDEX) }
  end
end

---Slots that only cast shadows are left out.
---@param document godot.Document
---@param rig pack.Rig
---@param bones table<string, godot.Bone>
---@param textures godot.Literal[] the pages
---@return godot.Seat[]
function slots.add(document, rig, bones, textures)
  slots.check(rig)
  local art, seats = { textures = textures, skins = rig.skins, images = {} }, {}
  local looks, holders = looks_by_slot(rig), holders_by_slot(rig)
  for _, image in ipairs(rig.images) do
    art.images[image.name] = image
  end
  for index, slot in ipairs(rig.slots) do
    art.material = material_of(document, slot)
    for _, holder in ipairs(slot.role == "draw" and holders[slot.name] or {}) do
      local seat = { slot = slot, depth = index - 1, holder = holder, looks = {}, skinned = {} }
      table.insert(seats, add_seat(document, art, seat, bones[holder], looks[slot.name]))
    end
  end
  return seats
end

local function add_discrete(tracks, path, keys, rest, duration, change)
  if keys then
    local points = curves.map(curves.of_keys(keys, rest, duration), change)
    table.insert(tracks, { path = path, kind = "discrete", rest = change(rest), points = points })
  end
end

local function is(wanted)
  return function(value)
    return value == wanted
  end
end

---@param tracks godot.Track[] to add to
---@param seat godot.Seat
---@param keys table<string, pack.Key[]> the clip's for this slot, by channel
---@param order? pack.Key[] the clip's draw order
---@param duration number
function slots.add_tracks(tracks, seat, keys, order, duration)
  local slot = seat.slot
  for index, channel in ipairs(TINTS) do
    local path, rest = seat.path .. ":modulate:" .. channel:sub(1, 1), slot.colour[index]
    local points = keys[channel] and curves.of_keys(keys[channel], rest, duration)
    tracks[#tracks + 1] = points and { path = path, kind = "number", rest = rest, points = points }
  end
  for _, look in ipairs(seat.looks) do
    add_discrete(tracks, look.path .. ":visible", keys.look, slot.look, duration, is(look.name))
  end
  add_discrete(tracks, seat.path .. ":visible", keys.holder, slot.bone, duration, is(seat.holder))
  add_discrete(tracks, seat.path .. ":z_index", order, false, duration, function(names)
    for place, name in ipairs(names or {}) do
      if name == slot.name then
        return place - 1
      end
    end
    return seat.depth
  end)
end

---What puts a skin on. A look that has no part in it keeps that of the first skin.
---@param seats godot.Seat[]
---@param skin string
---@param default string
---@return godot.Track[]
function slots.skin_tracks(seats, skin, default)
  local tracks = {}
  for _, seat in ipairs(seats) do
    for _, sprite in ipairs(seat.skinned) do
      local shown = sprite.look.parts[skin] and skin or default
      local path = sprite.path .. ":visible"
      table.insert(tracks, player.setting(path, sprite.skin == default, sprite.skin == shown))
    end
  end
  return tracks
end

return slots
