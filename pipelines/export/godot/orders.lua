-- Draw orders, as each slot's z_index. Clips key that themselves, unless skins have orders too: two
-- players cannot share a property, so both then tell a script, which settles it.
local curves = require "pipelines.export.godot.curves"
local lists = require "pipelines.base.lists"
local player = require "pipelines.export.godot.player"
local scripts = require "pipelines.export.godot.scripts"

local orders = {}

---@class godot.Orders
---@field depths table<string, integer>[] each order's, by slot; the first is the one at rest
---@field numbers table<any, integer> by a skin, or by the value of a key: which of those it has
---@field by_skin boolean whether skins differ in it

local NODE = "Order"

local function depths_of(names)
  local depths = {}
  for place, name in ipairs(names) do
    depths[name] = place - 1
  end
  return depths
end

---@param rig pack.Rig
---@return godot.Orders
function orders.of(rig)
  local own = lists.pluck(rig.slots, "name")
  local all = { depths = {}, numbers = { [false] = 1 }, by_skin = false }
  local function add(owner, names)
    table.insert(all.depths, depths_of(names))
    all.numbers[owner] = #all.depths
  end
  for index, skin in ipairs(rig.skins) do
    if index == 1 or skin.order or rig.skins[1].order then
      add(skin, skin.order or own)
    end
  end
  all.by_skin = #all.depths > 1
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      for _, key in ipairs(track.channel == "order" and track.keys or {}) do
        if key.value then
          add(key.value, key.value)
        end
      end
    end
  end
  return all
end

---The slots that come after an outline in any order, up to the last that it may clip.
---@param all godot.Orders
---@param rig pack.Rig
---@return table<string, true>
function orders.clipped_slots(all, rig)
  local outlines, clipped = {}, {}
  for _, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      if part.clips_until then
        table.insert(outlines, part)
      end
    end
  end
  local has_outline = lists.set(lists.pluck(outlines, "slot"))
  for _, outline in ipairs(outlines) do
    for _, depths in ipairs(all.depths) do
      local first, last = depths[outline.slot], depths[outline.clips_until]
      local is_endless = last <= first or has_outline[outline.clips_until]
      for slot, depth in pairs(depths) do
        if depth > first and (is_endless or depth <= last) then
          clipped[slot] = true
        end
      end
    end
  end
  return clipped
end

---Adds the script that keeps a character's parts together, and that of skins' orders if it is needed.
---@param export godot.Export
---@param all godot.Orders
---@param seats godot.Seat[]
function orders.add(export, all, seats)
  local drawn = lists.filter(seats, function(seat)
    return #seat.parts > 0
  end)
  export.scene:node("Node", ".", "Parts", {
    { "script", scripts.use(export, "parts") },
    { "slots", lists.pluck(drawn, "path") },
  })
  if not all.by_skin then
    return
  end
  local by_seat = lists.map(all.depths, function(depths)
    return lists.map(seats, function(seat)
      return depths[seat.slot.name]
    end)
  end)
  export.scene:node("Node", ".", NODE, {
    { "script", scripts.use(export, "order") },
    { "slots", lists.pluck(seats, "path") },
    { "orders", by_seat },
  })
end

---@param tracks godot.Track[] to add to
---@param all godot.Orders
---@param seats godot.Seat[]
---@param keys pack.Key[] a clip's
---@param duration number
function orders.add_tracks(tracks, all, seats, keys, duration)
  local points = curves.of_keys(keys, false, duration)
  if all.by_skin then
    local track = player.switching(NODE .. ":of_clip", false, points, function(names)
      return all.numbers[names] - 1
    end)
    return table.insert(tracks, track)
  end
  for _, seat in ipairs(seats) do
    local track = player.switching(seat.path .. ":z_index", false, points, function(names)
      return all.depths[all.numbers[names]][seat.slot.name]
    end)
    table.insert(tracks, track)
  end
end

---@param tracks godot.Track[] to add to
---@param all godot.Orders
---@param skin pack.Skin
function orders.add_skin_track(tracks, all, skin)
  if all.by_skin then
    table.insert(tracks, player.setting(NODE .. ":of_skin", 0, (all.numbers[skin] or 1) - 1))
  end
end

return orders
