-- From a rig to the rows of the format's tables.
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local meshes = require "pipelines.pack.meshes"
local rm = require "rigmill"
local schema = require "pipelines.pack.schema"

local NONE = {}

-- In pixels: how far a mesh may reach past what is stored of its image, into the padding.
local MOST_OVERHANG = 1

---@class pack.Builder: pack.Description
---@field codes table<string, table<string, integer>> by unit and word
---@field rows table<string, table[]>
---@field indices table<string, table<string, integer>> by kind and name
---@field looks table<string, table> by slot: a list of looks, which `named` holds by name
---@field orders table<string, integer>
---@field tracks { keys: pack.Key[] }[] whose values are numbers; the plugin makes the rows of those
local Builder = {}
Builder.__index = Builder

---A name, a word or a flag as the number that the pack holds.
---@param column pack.Column
function Builder:cell(column, value, row)
  local codes = self.codes[column.unit]
  if type(value) == "boolean" then
    return value and 1 or nil
  elseif type(value) ~= "string" or not (codes or column.table) then
    return value
  elseif codes then
    return codes[value] or rm.fail(('"%s" is not a %s'):format(value, column.name))
  elseif column.table == "look" then
    return self:look(row.slot or row.name, value).index
  end
  return self:index(column.table, value)
end

---Adds the row for an item of the model. `given` has the columns that the item holds otherwise.
function Builder:add(kind, item, given)
  local row = given or {}
  for list, columns in pairs(schema.LISTS[kind] or NONE) do
    for place, name in ipairs(item[list] and columns or NONE) do
      row[name] = item[list][place]
    end
  end
  for _, column in ipairs(self.tables[kind]) do
    if row[column.name] == nil then
      row[column.name] = self:cell(column, item[column.name], item)
    end
  end
  table.insert(self.rows[kind], row)
end

function Builder:name_all(kind, list)
  self.indices[kind] = {}
  for index, item in ipairs(list) do
    if self.indices[kind][item.name] then
      rm.fail(('two of %s are named "%s"; rename one'):format(kind, item.name))
    end
    self.indices[kind][item.name] = index - 1
  end
end

function Builder:index(kind, name)
  return self.indices[kind][name]
    or rm.fail(('the rig has no %s "%s"'):format(kind, tostring(name)))
end

function Builder:look(slot, name)
  self:index("slot", slot)
  local looks = self.looks[slot] or { named = {} }
  self.looks[slot] = looks
  if not looks.named[name] then
    looks.named[name] = { name = name, parts = {} }
    table.insert(looks, looks.named[name])
  end
  return looks.named[name]
end

---A slot may name a look that no skin fills, so every mention counts.
function Builder:gather_looks(rig)
  for skin_index, skin in ipairs(rig.skins) do
    for _, part in ipairs(skin.parts) do
      table.insert(self:look(part.slot, part.look).parts, { part = part, skin = skin_index - 1 })
    end
  end
  local function mention(slot, look)
    return look and self:look(slot, look)
  end
  for _, slot in ipairs(rig.slots) do
    mention(slot.name, slot.look)
  end
  for _, mark in ipairs(rig.marks or {}) do
    mention(mark.slot, mark.look)
  end
  for _, clip in ipairs(rig.clips or {}) do
    for _, track in ipairs(clip.tracks) do
      for _, key in ipairs(track.channel == "look" and track.keys or {}) do
        mention(track.slot, key.value)
      end
    end
  end
end

function Builder:add_slot(slot)
  local looks = self.looks[slot.name] or {}
  for _, look in ipairs(looks) do
    look.index = #self.rows.look
    self:add("look", look, { parts = #look.parts })
    for _, entry in ipairs(look.parts) do
      self:add("part", entry.part, { skin = entry.skin })
    end
  end
  self:add("slot", slot, { looks = #looks })
end

function Builder:order(slots)
  local signature = table.concat(slots, "\0")
  if #slots ~= #self.rows.slot then
    rm.fail(("a draw order lists %d of %d slots; list all"):format(#slots, #self.rows.slot))
  elseif not self.orders[signature] then
    self.orders[signature] = #self.rows.order / math.max(#slots, 1)
    for _, slot in ipairs(slots) do
      self:add("order", { slot = slot })
    end
  end
  return self.orders[signature]
end

function Builder:discrete_key(track, key)
  local value = -1
  if track.channel == "holder" then
    value = self:index("bone", key.value)
  elseif key.value and track.channel == "look" then
    value = self:look(track.slot, key.value).index
  elseif key.value then
    value = self:order(key.value)
  end
  return { time = key.time, value = value, curve = "step" }
end

---A track of names, with the numbers that the pack holds for those.
function Builder:numbered(track)
  local keys = lists.map(track.keys, function(key)
    return self:discrete_key(track, key)
  end)
  return { keys = keys }
end

function Builder:sorted_tracks(clip)
  local sorted = {}
  for _, track in ipairs(clip.tracks) do
    local channel = self.channels[track.channel]
      or rm.fail(('"%s" is not one of the channels'):format(tostring(track.channel)))
    local kind = channel.subject
    local subject = kind ~= "rig" and self:index(kind, track[kind]) or 0
    if rm.count(track, "keys") > 0 then
      local rank = ("%d %05d %02d"):format(channel.group, subject, channel.code)
      table.insert(sorted, { rank = rank, track = track, code = channel.code, subject = subject })
    end
  end
  table.sort(sorted, function(left, right)
    return left.rank < right.rank
  end)
  return sorted
end

function Builder:add_clip(clip)
  local tracks, events = self:sorted_tracks(clip), clip.events or {}
  for _, entry in ipairs(tracks) do
    local track = entry.track
    local row = { channel = entry.code, subject = entry.subject, keys = rm.count(track, "keys") }
    self:add("track", track, row)
    table.insert(self.tracks, schema.is_discrete(track.channel) and self:numbered(track) or track)
  end
  for _, event in ipairs(events) do
    self:add("event", event)
  end
  self:add("clip", clip, { tracks = #tracks, events = #events })
end

function Builder:add_variant(variant)
  self:add("variant", variant, { offs = #variant.off })
  for _, bone in ipairs(variant.off) do
    self:add("off", { bone = bone })
  end
end

function Builder:add_skin(skin)
  local order = skin.order and self:order(skin.order) * #skin.order or nil
  self:add("skin", skin, { order = order, absents = #(skin.absent or NONE) })
  for _, bone in ipairs(skin.absent or NONE) do
    self:add("absent", { bone = bone })
  end
end

function Builder:add_morph(morph)
  self:add("morph", morph, { offsets = #morph.offsets })
  local last = 0
  for _, offset in ipairs(morph.offsets) do
    table.insert(self.rows.offset, { skip = offset.weight - last - 1, x = offset.x, y = offset.y })
    last = offset.weight
  end
end

function Builder:add_mesh(mesh)
  local corners, morphs = mesh.triangles or NONE, mesh.morphs or NONE
  self:add("mesh", mesh, { vertices = #mesh.vertices, triangles = #corners / 3, morphs = #morphs })
  for _, vertex in ipairs(mesh.vertices) do
    table.insert(self.rows.vertex, { u = vertex.u, v = vertex.v, weights = #vertex.weights })
    for _, weight in ipairs(vertex.weights) do
      local bone = weight.bone and self:index("bone", weight.bone)
      table.insert(
        self.rows.weight,
        { bone = bone, x = weight.x, y = weight.y, weight = weight.weight }
      )
    end
  end
  for first = 1, #corners, 3 do
    local a, b, c = corners[first] - 1, corners[first + 1] - 1, corners[first + 2] - 1
    table.insert(self.rows.triangle, { first = a, second = b, third = c })
  end
  for _, morph in ipairs(morphs) do
    self:add_morph(morph)
  end
end

local function check_images(rig)
  local boxes = meshes.shown_boxes(rig)
  for _, image in ipairs(rig.images or NONE) do
    local box, left, top = image.page and boxes[image.name], image.left or 0, image.top or 0
    local overhang = box
      and math.max(
        left - box.left,
        top - box.top,
        box.right - left - image.width,
        box.bottom - top - image.height
      )
    if box and overhang > MOST_OVERHANG then
      local MESSAGE = 'a mesh reaches %.0f px past the edge of image "%s"; keep it within the image'
      rm.fail(MESSAGE:format(overhang, image.name))
    end
  end
end

function Builder:add_meshes(rig)
  local morphs = {}
  for _, mesh in ipairs(rig.meshes) do
    local fault = meshes.fault(mesh)
    if fault then
      rm.fail(('mesh "%s": %s; mend it'):format(mesh.name, fault))
    end
    self:add_mesh(mesh)
    lists.append(morphs, mesh.morphs or NONE)
  end
  check_images(rig)
  self:name_all("mesh", rig.meshes)
  self:name_all("morph", morphs)
end

---@return pack.Builder
local function new_builder()
  local builder = copy(schema.get()) --[[@as pack.Builder]]
  builder.rows, builder.indices, builder.looks, builder.orders, builder.codes = {}, {}, {}, {}, {}
  builder.tracks = {}
  for kind in pairs(builder.tables) do
    builder.rows[kind] = {}
  end
  for unit in pairs(builder.words) do
    builder.codes[unit] = schema.codes(unit)
  end
  return setmetatable(builder, Builder)
end

---@param rig pack.Rig
---@return table<string, table[]> rows all but those of keys and curves
---@return { keys: pack.Key[] }[] tracks for each row of tracks
return function(rig)
  local builder = new_builder()
  for kind in ("bone slot skin image clip variant"):gmatch "%a+" do
    builder:name_all(kind, rig[kind .. "s"] or {})
  end
  for _, kind in ipairs { "state", "parameter" } do
    builder:name_all(kind, (rig.optional or NONE)[kind] or NONE)
  end
  builder.indices.mesh, builder.indices.morph = {}, {}
  if #(rig.meshes or NONE) > 0 then
    builder:add_meshes(rig)
  end
  builder:gather_looks(rig)
  builder:add("rig", rig, { flags = rig.pixel_art and builder.pixel_art_flag or 0 })
  for _, kind in ipairs(schema.LISTED) do
    local add = builder["add_" .. kind]
    for _, item in ipairs(rig[kind .. "s"] or {}) do
      if add then
        add(builder, item)
      else
        builder:add(kind, item)
      end
    end
  end
  for kind, rows in pairs(rig.optional or {}) do
    for _, row in ipairs(builder.tables[kind] and rows or {}) do
      builder:add(kind, row)
    end
  end
  return builder.rows, builder.tracks
end
