-- From the rows of a decoded pack back to a rig.
local codes = require "pipelines.pack.codes"

---@class pack.Reader
---@field rows table<string, table[]>
---@field taken table<string, integer>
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

local function colour_of(row)
  return { row.red, row.green, row.blue, row.alpha }
end

function Reader:slot(row, skins)
  for _, look in ipairs(self:take("look", row.looks)) do
    for _, part in ipairs(self:take("part", look.parts)) do
      table.insert(skins[part.skin + 1].parts, {
        slot = row.name,
        look = look.name,
        image = self:name("image", part.image),
        matrix = { part.a, part.b, part.c, part.d, part.x, part.y },
        colour = colour_of(part),
      })
    end
  end
  return {
    name = row.name,
    bone = self:name("bone", row.bone),
    look = self:name("look", row.look),
    colour = colour_of(row),
    blend = codes.blends[row.blend],
    role = codes.roles[row.role],
  }
end

function Reader:order(index)
  local slots, count = {}, #self.rows.slot
  for place = 1, count do
    slots[place] = self:name("slot", self.rows.order[index * count + place].slot)
  end
  return slots
end

function Reader:key(channel, row)
  local key = { time = row.time, value = row.value }
  if channel == "look" then
    key.value = self:name("look", row.value) or false
  elseif channel == "holder" then
    key.value = self:name("bone", row.value)
  elseif channel == "order" then
    key.value = row.value >= 0 and self:order(row.value)
  elseif row.curve == codes.curves.bezier then
    local curve = self:take("curve", 1)[1]
    key.curve = { curve.time1, curve.value1, curve.time2, curve.value2 }
  elseif row.curve == codes.curves.step then
    key.curve = "step"
  end
  return key
end

function Reader:track(row)
  local track = { channel = codes.channels[row.channel], keys = self:take("key", row.keys) }
  if row.channel < codes.channels.red then
    track.bone = self:name("bone", row.subject)
  elseif row.channel < codes.channels.order then
    track.slot = self:name("slot", row.subject)
  end
  for index, key in ipairs(track.keys) do
    track.keys[index] = self:key(track.channel, key)
  end
  return track
end

-- The tables whose rows are already in the right shape but for a few cells.
local in_place = {}

function in_place.bone(reader, bone)
  bone.parent = reader:name("bone", bone.parent)
end

function in_place.variant(reader, variant)
  variant.off, variant.offs = reader:take("off", variant.offs), nil
  for index, off in ipairs(variant.off) do
    variant.off[index] = reader:name("bone", off.bone)
  end
end

function in_place.mark(reader, mark)
  mark.bone, mark.shape = reader:name("bone", mark.bone), codes.shapes[mark.shape]
  mark.slot, mark.look = reader:name("slot", mark.slot), reader:name("look", mark.look)
end

function in_place.clip(reader, clip)
  clip.loop, clip.events = clip.loop == 1, reader:take("event", clip.events)
  clip.tracks = reader:take("track", clip.tracks)
  for index, track in ipairs(clip.tracks) do
    clip.tracks[index] = reader:track(track)
  end
end

function in_place.skin(reader, skin)
  skin.parts = {}
  skin.order = (skin.order or -1) >= 0 and reader:order(skin.order / #reader.rows.slot) or nil
end

function in_place.image() end

---@param decoded table what rm.pack.decode gave, which this takes apart
---@return pack.Rig
return function(decoded)
  local rows = decoded.tables
  local reader, about = setmetatable({ rows = rows, taken = {} }, Reader), rows.rig[1]
  local rig = { name = about.name, shadow_width = about.shadow_width, height = about.height }
  rig.pixel_art = about.flags % 2 == codes.PIXEL_ART_FLAG
  rig.ground, rig.slots, rig.pages = { about.ground_x, about.ground_y }, {}, rows.page
  for kind, mend in pairs(in_place) do
    rig[kind .. "s"] = rows[kind]
    for _, row in ipairs(rows[kind]) do
      row.name = row.name or ""
      mend(reader, row)
    end
  end
  for index, row in ipairs(rows.slot) do
    rig.slots[index] = reader:slot(row, rig.skins)
  end
  for index, page in ipairs(rig.pages) do
    page.png = decoded.pages[index]
  end
  for kind, columns in pairs(codes.REFERENCES) do
    for _, row in ipairs(rows[kind]) do
      for column, named in pairs(columns) do
        row[column] = reader:name(named, row[column])
      end
    end
    rows[kind] = rows[kind][1] and rows[kind]
  end
  for _, name in ipairs(codes.REQUIRED_TABLES) do
    rows[name] = nil
  end
  rig.optional = rows
  return rig
end
