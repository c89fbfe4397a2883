-- From the rows of a decoded pack back to a rig.
local lists = require "pipelines.base.lists"
local schema = require "pipelines.pack.schema"

---@class pack.Reader
---@field rows table<string, table[]>
---@field taken table<string, integer>
---@field channel_names table<integer, string> by code
local Reader = {}
Reader.__index = Reader

---The next rows of a table that another shares out in spans.
function Reader:take(kind, count)
  local first, taken = self.taken[kind] or 0, {}
  for index = 1, count do
    taken[index] = self.rows[kind][first + index]
  end
  self.taken[kind] = first + count
  return taken
end

function Reader:name(kind, index)
  return index and index >= 0 and (self.rows[kind][index + 1].name or "") or nil
end

---Tables whose rows the model knows by their places. It knows all others by name.
local NUMBERED = { page = true, order = true }

---Makes rows into items of the model, in place: with names, words and lists.
function Reader:spell_out(kind)
  local description, rows = schema.get(), self.rows[kind]
  for _, column in ipairs(description.tables[kind]) do
    local name, words = column.name, description.words[column.unit]
    local is_named = column.table and column.kind ~= "SPAN" and not NUMBERED[column.table]
    for _, row in ipairs((words or is_named) and rows or {}) do
      row[name] = words and words[row[name] + 1] or self:name(column.table, row[name])
    end
  end
  for list, columns in pairs(schema.LISTS[kind] or {}) do
    for _, row in ipairs(rows) do
      row[list] = {}
      for place, name in ipairs(columns) do
        row[list][place], row[name] = row[name], nil
      end
    end
  end
end

function Reader:order(index)
  local slots, count = {}, #self.rows.slot
  for place = 1, count do
    slots[place] = self.rows.order[index * count + place].slot
  end
  return slots
end

---@param unit string of its channel
function Reader:key(unit, key)
  local curve = key.curve
  key.curve = nil
  if unit == "order" then
    key.value = key.value >= 0 and self:order(key.value)
  elseif self.rows[unit] then
    key.value = self:name(unit, key.value) or false
  elseif curve == "bezier" then
    key.curve = self:take("curve", 1)[1].curve
  elseif curve == "step" then
    key.curve = curve
  end
end

function Reader:track(row)
  local name = self.channel_names[row.channel]
  local channel, keys = schema.get().channels[name], self:take("key", row.keys)
  local track = { channel = name, keys = keys }
  if channel.subject ~= "rig" then
    track[channel.subject] = self:name(channel.subject, row.subject)
  end
  for _, key in ipairs(keys) do
    self:key(channel.unit, key)
  end
  return track
end

function Reader:clip(clip)
  clip.loop, clip.events = clip.loop == 1, self:take("event", clip.events)
  clip.tracks = self:take("track", clip.tracks)
  for index, track in ipairs(clip.tracks) do
    clip.tracks[index] = self:track(track)
  end
end

---A pack holds parts by slot and look, and the model by skin.
function Reader:share_out_parts(skins, skin_of)
  for _, skin in ipairs(skins) do
    skin.parts = {}
    skin.absent, skin.absents = lists.pluck(self:take("absent", skin.absents), "bone"), nil
    skin.order = skin.order and self:order(skin.order / #self.rows.slot)
  end
  for _, slot in ipairs(self.rows.slot) do
    for _, look in ipairs(self:take("look", slot.looks)) do
      for _, part in ipairs(self:take("part", look.parts)) do
        part.slot, part.look, part.skin = slot.name, look.name, nil
        table.insert(skins[skin_of[part] + 1].parts, part)
      end
    end
    slot.looks = nil
  end
end

function Reader:morph(morph)
  local last = 0
  morph.offsets = self:take("offset", morph.offsets)
  for _, offset in ipairs(morph.offsets) do
    last = last + offset.skip + 1
    offset.weight, offset.skip = last, nil
  end
end

function Reader:mesh(mesh)
  local rows = self:take("triangle", mesh.triangles)
  mesh.name, mesh.triangles = mesh.name or "", {}
  for _, row in ipairs(rows) do
    lists.append(mesh.triangles, { row.first + 1, row.second + 1, row.third + 1 })
  end
  mesh.vertices, mesh.morphs = self:take("vertex", mesh.vertices), self:take("morph", mesh.morphs)
  for _, vertex in ipairs(mesh.vertices) do
    vertex.weights = self:take("weight", vertex.weights)
  end
  for _, morph in ipairs(mesh.morphs) do
    self:morph(morph)
  end
end

---@return pack.Reader
local function new_reader(rows)
  local reader = setmetatable({ rows = rows, taken = {}, channel_names = {} }, Reader)
  for name, channel in pairs(schema.get().channels) do
    reader.channel_names[channel.code] = name
  end
  return reader
end

---@param decoded table what rm.pack.decode gave, which this takes apart
---@return pack.Rig
return function(decoded)
  local rows, description = decoded.tables, schema.get()
  local reader, rig, optional, skin_of = new_reader(rows), rows.rig[1], {}, {}
  for _, part in ipairs(rows.part) do
    skin_of[part] = part.skin -- two skins of a pack that rigmill did not write may share a name
  end
  for kind, columns in pairs(description.tables) do
    reader:spell_out(kind)
    if columns.optional and #rows[kind] > 0 then
      optional[kind] = rows[kind]
    end
  end
  for _, kind in ipairs(schema.LISTED) do
    rig[kind .. "s"] = rows[kind]
    for _, row in ipairs(kind ~= "page" and rows[kind] or {}) do
      row.name = row.name or ""
    end
  end
  rig.pixel_art, rig.flags = rig.flags % 2 == description.pixel_art_flag, nil
  rig.optional, rig.meshes = optional, rows.mesh
  for _, mesh in ipairs(rig.meshes) do
    reader:mesh(mesh)
  end
  reader:share_out_parts(rig.skins, skin_of)
  for _, variant in ipairs(rig.variants) do
    variant.off, variant.offs = lists.pluck(reader:take("off", variant.offs), "bone"), nil
  end
  for _, clip in ipairs(rig.clips) do
    reader:clip(clip)
  end
  for index, page in ipairs(rig.pages) do
    page.png = decoded.pages[index]
    page.maps = next(decoded.maps[index]) and decoded.maps[index]
  end
  return rig
end
