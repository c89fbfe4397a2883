-- Points and boxes as nodes under `Marks`: a Marker2D or an Area2D for each name. A script moves them,
-- from anchors on a cut-out's bones or from a table of a flipbook's frames.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local scripts = require "pipelines.export.godot.scripts"
local slots = require "pipelines.export.godot.slots"
local text = require "pipelines.export.godot.text"

local marks = {}

---A box's takes the square from (0, 0) to (1, 1) onto it.
---@param mark pack.Mark
---@return number[]
local function place_of(mark)
  local place = { x = mark.x, y = mark.y, rotation = mark.rotation }
  if mark.shape == "box" then
    place.scale_x, place.scale_y = mark.width, mark.height
  end
  return matrix.of(place)
end

local function vector(x, y)
  return text.new("Vector2", { x, y })
end

---@param place number[] where the editor shows it
local function add_node(document, parent, mark, place)
  local name, middle = text.node_name(mark.name), mark.shape == "box" and 0.5 or 0
  local properties = {
    { "position", vector(matrix.apply(place, middle, middle)) },
    { "rotation", text.float(math.atan2(place[3], place[1])) },
  }
  if mark.shape ~= "box" then
    return document:node("Marker2D", parent, name, properties)
  end
  local share = document:either(0.5, 1)
  local shape = document:internal("RectangleShape2D", {
    { "resource_local_to_scene", true },
    {
      document:either("extents", "size"),
      vector(math.abs(mark.width) * share, math.abs(mark.height) * share),
    },
  })
  local area = document:node("Area2D", parent, name, properties)
  document:node("CollisionShape2D", area, "Shape", { { "shape", shape } })
end

---@param export godot.Export
---@param setting table one of the script's properties
---@param world table<string, number[]> the rest pose
local function add_nodes(export, setting, world)
  local properties, added = { { "script", scripts.use(export, "marks") }, setting }, {}
  local parent = export.scene:node("Node2D", ".", "Marks", properties)
  for _, mark in ipairs(export.rig.marks) do
    if not added[mark.name] then
      added[mark.name] = true
      add_node(
        export.scene,
        parent,
        mark,
        matrix.multiply(world[mark.bone] or matrix.IDENTITY, place_of(mark))
      )
    end
  end
end

---@param export godot.Export
---@param book export.Frames
---@param lengths_of fun(clip: export.Clip): integer[] how many of Godot's frames each of its own is
function marks.add_to_frames(export, book, lengths_of)
  local by_clip = {}
  for _, clip in ipairs(book.clips) do
    local list, lengths = {}, lengths_of(clip)
    for index, frame in ipairs(clip.frames) do
      local places = {}
      for _, mark in ipairs(frame.marks or {}) do
        places[text.node_name(mark.name)] = text.transform(place_of(mark))
      end
      for _ = 1, lengths[index] do
        table.insert(list, places)
      end
    end
    by_clip[clip.name] = list
  end
  add_nodes(export, { "frames", by_clip }, {})
end

---A mark that lies on its slot's own bone goes with whichever bone holds the slot.
local function carriers_of(art, mark, seats)
  local holding = lists.filter(seats, function(seat)
    return seat.slot.name == mark.slot
      and seat.slot.bone == mark.bone
      and not (seat.is_fixed or seat.has_polygons)
  end)
  return #holding > 0 and lists.pluck(holding, "path") or { art.bones[mark.bone].path }
end

---@class godot.Anchor
---@field path string
---@field mark pack.Mark
---@field slot? pack.Slot

---@param art godot.Art
---@param seats godot.Seat[]
---@return godot.Anchor[]
function marks.add_to_bones(art, seats)
  local rig, anchors, paths = art.export.rig, {}, {}
  local named_slots = lists.by_name(rig.slots)
  for index, mark in ipairs(rig.marks) do
    local name, slot = text.node_name(mark.name), named_slots[mark.slot]
    for _, carrier in ipairs(carriers_of(art, mark, seats)) do
      local path = art.export.scene:node("Node2D", carrier, ("%s~mark%d"):format(name, index), {
        { "transform", text.transform(place_of(mark)) },
        { "visible", not (slot and mark.look) or slot.look == mark.look },
      })
      paths[name] = lists.append(paths[name] or {}, { path })
      table.insert(anchors, { path = path, mark = mark, slot = mark.look and slot })
    end
  end
  if #anchors > 0 then
    add_nodes(art.export, { "anchors", paths }, art.world)
  end
  return anchors
end

---@param tracks godot.Track[] to add to
---@param anchors godot.Anchor[]
---@param keys table<string, table<string, pack.Key[]>> the clip's, by slot and channel
---@param duration number
function marks.add_tracks(tracks, anchors, keys, duration)
  for _, anchor in ipairs(anchors) do
    local slot = anchor.slot
    if slot and keys[slot.name] then
      slots.add_showing(
        tracks,
        anchor.path,
        keys[slot.name].look,
        slot.look,
        duration,
        anchor.mark.look
      )
    end
  end
end

return marks
