-- A rig's slots as nodes, and the tracks that change them. Nothing moves in the tree or changes its
-- texture: a slot has a node for each bone that ever carries it, with a child for each look and under
-- that one for each skin, and only the right ones are visible. Sprites lie under their bones. Polygons
-- lie under the skeleton itself, since Godot would move a skinned one twice.
local bones = require "pipelines.export.godot.bones"
local curves = require "pipelines.export.godot.curves"
local lists = require "pipelines.base.lists"
local player = require "pipelines.export.godot.player"
local polygons = require "pipelines.export.godot.polygons"
local rm = require "rigmill"
local text = require "pipelines.export.godot.text"
local tints = require "pipelines.export.godot.tints"

local slots = {}

---Those of a slot's parts that one bone carries, and that are all sprites or all polygons.
---@class godot.Seat
---@field slot pack.Slot
---@field carrier string
---@field is_fixed boolean the parts name that bone, so they stay whichever holds the slot
---@field has_polygons boolean
---@field is_shaded? boolean
---@field shared? godot.Literal the slot's material, or its shader
---@field parent string
---@field name string
---@field path string
---@field holds table<pack.Part, true>
---@field looks { name: string, path: string }[]
---@field parts { part: pack.Part, path: string }[] those that are drawn
---@field skinned { skin: string, path: string, look: godot.Look }[] nodes that depend on the skin

---@class godot.Look
---@field name string
---@field parts table<string, pack.Part> by skin

local HIGHEST_Z_INDEX = 4096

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

---A part that is neither turned nor scaled has its pivot in the sprite's offset.
local function sprite_properties(art, part)
  local image, a, b, c, d, x, y = art.images[part.image], unpack(part.matrix)
  local is_upright = a == 1 and b == 0 and c == 0 and d == 1
  local offset = is_upright and { image.left + x, image.top + y } or { image.left, image.top }
  return {
    { "transform", not is_upright and text.transform(part.matrix) or nil },
    { "texture", art.pages[image.page + 1].texture },
    { "normal_map", art.pages[image.page + 1].normal_map },
    { "centered", false },
    { "offset", text.new("Vector2", offset) },
    { "region_enabled", true },
    { "region_rect", text.new("Rect2", { image.x, image.y, image.width, image.height }) },
  }
end

local function is_drawn(art, part)
  return art.images[part.image].page ~= nil and not part.clips_until
end

local function is_polygon(art, part)
  if is_drawn(art, part) then
    return part.mesh ~= nil or art.clipped[part.slot] == true
  end
  return part.clips_until ~= nil
end

local function add_part(art, seat, part, parent, name, visible)
  local document, properties = art.export.scene, { { "visible", visible } }
  if is_drawn(art, part) then
    table.insert(properties, { "modulate", tints.modulate(part.colour, seat.is_shaded) })
    table.insert(properties, { "material", tints.material(document, seat, part) })
  end
  local path
  if seat.has_polygons then
    path = polygons.add(art, seat, part, { parent = parent, name = name, properties = properties })
  else
    lists.append(properties, is_drawn(art, part) and sprite_properties(art, part) or {})
    path = document:node("Sprite2D", parent, name, properties)
  end
  if is_drawn(art, part) then
    table.insert(seat.parts, { part = part, path = path })
  end
  return path
end

---@return string? path none if the seat has no part of this look
local function add_look(art, seat, look)
  local name, visible = text.node_name(look.name), look.name == seat.slot.look
  local default = art.export.rig.skins[1].name
  local skins = lists.filter(art.export.rig.skins, function(skin)
    return seat.holds[look.parts[skin.name]]
  end)
  if #skins == 0 then
    return nil
  elseif next(look.parts) == default and not next(look.parts, default) then
    return add_part(art, seat, look.parts[default], seat.path, name, visible)
  end
  local path = art.export.scene:node("Node2D", seat.path, name, { { "visible", visible } })
  for _, skin in ipairs(skins) do
    local part, is_default = look.parts[skin.name], skin.name == default
    local node = add_part(art, seat, part, path, text.node_name(skin.name), is_default)
    table.insert(seat.skinned, { skin = skin.name, path = node, look = look })
  end
  return path
end

local function add_seat(art, seat, looks)
  art.export.scene:node("Node2D", seat.parent, seat.name, {
    { "visible", seat.is_fixed or seat.carrier == seat.slot.bone },
    { "modulate", tints.modulate(seat.slot.colour, seat.is_shaded) },
    { "z_index", art.orders.depths[1][seat.slot.name] },
  })
  for _, look in ipairs(looks) do
    local path = add_look(art, seat, look)
    if path then
      table.insert(seat.looks, { name = look.name, path = path })
    end
  end
end

---No escaped name ends as a seat's does, so a bone cannot have the same one.
local function new_seat(art, slot, carrier, is_fixed, polygon_number)
  local seat =
    { slot = slot, carrier = carrier, is_fixed = is_fixed, is_shaded = art.shaded[slot.name] }
  seat.holds, seat.looks, seat.parts, seat.skinned = {}, {}, {}, {}
  seat.has_polygons = polygon_number ~= nil
  local ending = is_fixed and "~carried" or "~slot"
  if polygon_number then
    ending = "~mesh" .. (polygon_number > 1 and polygon_number or "")
  end
  seat.parent = polygon_number and bones.SKELETON or art.bones[carrier].path
  seat.name = text.node_name(slot.name) .. ending
  seat.path = seat.parent .. "/" .. seat.name
  return seat
end

---Shares a slot's parts out among seats. Each bone that holds the slot has one, even if it is empty.
---@return godot.Seat[]
local function seats_of(art, slot, looks, holders)
  local seats, found, polygon_count = {}, {}, 0
  local function seat_for(carrier, is_fixed, has_polygons)
    local key = ("%s %s %s"):format(is_fixed, has_polygons, carrier)
    if not found[key] then
      polygon_count = polygon_count + (has_polygons and 1 or 0)
      found[key] = new_seat(art, slot, carrier, is_fixed, has_polygons and polygon_count or nil)
      table.insert(seats, found[key])
    end
    return found[key]
  end
  for _, holder in ipairs(holders) do
    seat_for(holder, false, false)
  end
  for _, look in ipairs(looks) do
    for _, skin in ipairs(art.export.rig.skins) do
      local part = look.parts[skin.name]
      for _, carrier in ipairs(not part and {} or part.bone and { part.bone } or holders) do
        seat_for(carrier, part.bone ~= nil, is_polygon(art, part)).holds[part] = true
      end
    end
  end
  return seats
end

---@param rig pack.Rig
function slots.check(rig)
  if #rig.slots > HIGHEST_Z_INDEX then
    local MESSAGE = "the rig has %d slots, and Godot can order only %d; merge some of its parts"
    rm.fail { code = "export", message = MESSAGE:format(#rig.slots, HIGHEST_Z_INDEX) }
  end
end

---A slot that only casts a shadow is left out, but for an empty node up to which an outline may clip.
---@param art godot.Art
---@return godot.Seat[]
function slots.add(art)
  local rig, seats = art.export.rig, {}
  slots.check(rig)
  local looks, holders = looks_by_slot(rig), holders_by_slot(rig)
  for _, slot in ipairs(rig.slots) do
    if slot.role == "draw" or #rig.meshes > 0 then
      looks[slot.name] = slot.role == "draw" and looks[slot.name] or {}
      local shared = tints.add_shared(art, slot)
      for _, seat in ipairs(seats_of(art, slot, looks[slot.name], holders[slot.name])) do
        seat.shared, art.seat_paths[slot.name] = shared, seat.path
        table.insert(seats, seat)
      end
    end
  end
  for _, seat in ipairs(seats) do
    add_seat(art, seat, looks[seat.slot.name])
  end
  polygons.note_misfits(art)
  return seats
end

---A track that shows a node while some keys have one value.
---@param tracks godot.Track[] to add to
---@param path string
---@param keys? pack.Key[]
---@param rest any
---@param duration number
---@param wanted any
function slots.add_showing(tracks, path, keys, rest, duration, wanted)
  if keys then
    local points = curves.of_keys(keys, rest, duration)
    local track = player.switching(path .. ":visible", rest, points, function(value)
      return value == wanted
    end)
    table.insert(tracks, track)
  end
end

---The tracks that choose a look and a holder.
---@param tracks godot.Track[] to add to
---@param seat godot.Seat
---@param keys table<string, pack.Key[]> the clip's for this slot, by channel
---@param duration number
function slots.add_tracks(tracks, seat, keys, duration)
  for _, look in ipairs(seat.looks) do
    slots.add_showing(tracks, look.path, keys.look, seat.slot.look, duration, look.name)
  end
  if not seat.is_fixed then
    slots.add_showing(tracks, seat.path, keys.holder, seat.slot.bone, duration, seat.carrier)
  end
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
