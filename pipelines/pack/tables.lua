-- From a rig to the rows of the format's tables.
local codes = require "pipelines.pack.codes"
local rm = require "rigmill"

---@class pack.Builder
---@field rows table<string, table[]>
---@field indices table<string, table<string, integer>> by kind and name
---@field looks table<string, table> by slot: a list of looks, which `named` holds by name
---@field orders table<string, integer>
local Builder = {}
Builder.__index = Builder

---Adds a row that holds the fields of `source`, and over them `fields`.
function Builder:add(kind, source, fields)
  local row = {}
  for _, from in ipairs { source, fields } do
    for key, value in pairs(from) do
      row[key] = value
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

local function code(kind, word)
  return word and (codes[kind][word] or rm.fail(('"%s" is not one of the %s'):format(word, kind)))
end

local function with_colour(row, colour)
  row.red, row.green, row.blue, row.alpha = unpack(colour or {})
  return row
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
      local row = { skin = skin_index - 1, image = self:index("image", part.image) }
      row.a, row.b, row.c, row.d, row.x, row.y = unpack(part.matrix or {})
      table.insert(self:look(part.slot, part.look).parts, with_colour(row, part.colour))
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
    self:add("look", { name = look.name, parts = #look.parts })
    for _, part in ipairs(look.parts) do
      self:add("part", part)
    end
  end
  local row = { name = slot.name, bone = self:index("bone", slot.bone), looks = #looks }
  row.look = slot.look and self:look(slot.name, slot.look).index or nil
  row.blend, row.role = code("blends", slot.blend), code("roles", slot.role)
  self:add("slot", with_colour(row, slot.colour))
end

function Builder:order(slots)
  local signature = table.concat(slots, "\0")
  if #slots ~= #self.rows.slot then
    rm.fail(("a draw order lists %d of %d slots; list all"):format(#slots, #self.rows.slot))
  elseif not self.orders[signature] then
    self.orders[signature] = #self.rows.order / math.max(#slots, 1)
    for _, slot in ipairs(slots) do
      self:add("order", { slot = self:index("slot", slot) })
    end
  end
  return self.orders[signature]
end

function Builder:add_key(track, key)
  local value, curve = key.value, key.curve and codes.curves.step
  if codes.channels[track.channel] >= codes.channels.look then
    curve = codes.curves.step
  elseif type(key.curve) == "table" then
    local row = {}
    row.time1, row.value1, row.time2, row.value2 = unpack(key.curve)
    self:add("curve", row)
    curve = codes.curves.bezier
  end
  if track.channel == "look" then
    value = value and self:look(track.slot, value).index or -1
  elseif track.channel == "holder" then
    value = self:index("bone", value)
  elseif track.channel == "order" then
    value = value and self:order(value) or -1
  end
  table.insert(self.rows.key, { time = key.time, value = value, curve = curve })
end

---Bones' tracks come first, by bone; then slots', by slot; then the order.
function Builder:sorted_tracks(clip)
  local sorted = {}
  for _, track in ipairs(clip.tracks) do
    local channel, group, subject = code("channels", track.channel), 2, 0
    if channel < codes.channels.red then
      group, subject = 0, self:index("bone", track.bone)
    elseif channel < codes.channels.order then
      group, subject = 1, self:index("slot", track.slot)
    end
    local rank = ("%d %05d %02d"):format(group, subject, channel)
    local entry = { rank = rank, track = track, channel = channel, subject = subject }
    sorted[#sorted + 1] = #track.keys > 0 and entry or nil
  end
  table.sort(sorted, function(left, right)
    return left.rank < right.rank
  end)
  return sorted
end

function Builder:add_clip(clip)
  local tracks, events = self:sorted_tracks(clip), clip.events or {}
  for _, entry in ipairs(tracks) do
    self:add(
      "track",
      { channel = entry.channel, subject = entry.subject, keys = #entry.track.keys }
    )
    for _, key in ipairs(entry.track.keys) do
      self:add_key(entry.track, key)
    end
  end
  for _, event in ipairs(events) do
    self:add("event", event)
  end
  self:add("clip", clip, { loop = clip.loop and 1 or 0, tracks = #tracks, events = #events })
end

function Builder:add_mark(mark)
  local fields = { bone = self:index("bone", mark.bone), shape = code("shapes", mark.shape) }
  fields.slot = mark.slot and self:index("slot", mark.slot)
  fields.look = mark.look and self:look(mark.slot, mark.look).index
  self:add("mark", mark, fields)
end

function Builder:add_bone(bone)
  self:add("bone", bone, { parent = bone.parent and self:index("bone", bone.parent) })
end

function Builder:add_variant(variant)
  self:add("variant", { name = variant.name, offs = #variant.off })
  for _, bone in ipairs(variant.off) do
    self:add("off", { bone = self:index("bone", bone) })
  end
end

function Builder:add_skin(skin)
  local first = skin.order and self:order(skin.order) * #skin.order
  self:add("skin", { name = skin.name, order = first })
end

function Builder:add_optional(kind, row)
  local indices = {}
  for column, named in pairs(codes.REFERENCES[kind] or {}) do
    if row[column] and named == "look" then
      indices[column] = self:look(row.slot, row[column]).index
    elseif row[column] then
      indices[column] = self:index(named, row[column])
    end
  end
  self:add(kind, row, indices)
end

function Builder:add_image(image)
  self:add("image", image)
end

function Builder:add_page(page)
  self:add("page", { width = page.width, height = page.height })
end

---@param rig pack.Rig
---@return table<string, table[]>
return function(rig)
  local builder = setmetatable({ rows = {}, indices = {}, looks = {}, orders = {} }, Builder)
  for _, name in ipairs(codes.REQUIRED_TABLES) do
    builder.rows[name] = {}
  end
  for kind in ("bone slot skin image clip variant"):gmatch "%a+" do
    builder:name_all(kind, rig[kind .. "s"] or {})
  end
  builder:gather_looks(rig)

  local about = { name = rig.name, shadow_width = rig.shadow_width, height = rig.height }
  about.ground_x, about.ground_y = unpack(rig.ground or {})
  builder:add("rig", about, { flags = rig.pixel_art and codes.PIXEL_ART_FLAG or 0 })
  for kind in ("bone slot skin image page variant mark clip"):gmatch "%a+" do
    for _, item in ipairs(rig[kind .. "s"] or {}) do
      builder["add_" .. kind](builder, item)
    end
  end
  for kind, rows in pairs(rig.optional or {}) do
    builder.rows[kind] = {}
    for _, row in ipairs(rows) do
      builder:add_optional(kind, row)
    end
  end
  return builder.rows
end
