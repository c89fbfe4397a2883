-- The pack's tables, as runtime/format.h describes them, and where the rig model keeps each.
local rm = require "rigmill"

local schema = {}

---@class pack.Column
---@field name string
---@field kind "REAL"|"WHOLE"|"NAME"|"INDEX"|"MAYBE"|"SPAN"
---@field unit string
---@field default? number
---@field table? string the one that it points into

---@class pack.Channel
---@field code integer
---@field group integer a clip's tracks are in order of this
---@field subject "bone"|"slot"|"rig"|"morph"
---@field unit string a table's name, if its values are rows of that

---@class pack.Description
---@field tables table<string, pack.Column[]|{ limit: integer, optional: boolean }>
---@field channels table<string, pack.Channel>
---@field words table<string, string[]> by unit; a word's code is its place, from 0
---@field pixel_art_flag integer
---@field vertex_limit integer of one mesh
---@field outline_limit integer of a mesh that clips

local COLOUR = { "red", "green", "blue", "alpha" }

---Columns that the model holds together as one list, by table and by the name of that list.
schema.LISTS = {
  rig = { ground = { "ground_x", "ground_y" } },
  slot = { colour = COLOUR, dark = { "dark_red", "dark_green", "dark_blue" } },
  part = { matrix = { "a", "b", "c", "d", "x", "y" }, colour = COLOUR },
  curve = { curve = { "time1", "value1", "time2", "value2" } },
}

---The tables whose rows the model holds as `rig.bones`, `rig.slots` and so on.
schema.LISTED = { "bone", "slot", "skin", "image", "page", "variant", "mark", "clip" }

local description

---@return pack.Description
function schema.get()
  description = description or rm.now(rm.pack.schema)
  return description
end

---By word, the codes of a unit such as BLEND.
---@param unit string
---@return table<string, integer>
function schema.codes(unit)
  local codes = {}
  for place, word in ipairs(schema.get().words[unit]) do
    codes[word] = place - 1
  end
  return codes
end

---Whether a channel's values are names, which never blend.
---@param channel string
---@return boolean
function schema.is_discrete(channel)
  return schema.get().tables[schema.get().channels[channel].unit] ~= nil
end

---Where the model keeps a column: the name of a list and the place in it, or nothing for a field
---of the column's own name.
---@param kind string
---@param column string
---@return string? list, integer? place
function schema.place_of(kind, column)
  for list, columns in pairs(schema.LISTS[kind] or {}) do
    for place, name in ipairs(columns) do
      if name == column then
        return list, place
      end
    end
  end
end

---Calls a function with each list of rows that a rig has, outside of its tracks.
---@param rig pack.Rig
---@param visit fun(kind: string, rows: table[])
function schema.each_table(rig, visit)
  visit("rig", { rig })
  for _, kind in ipairs(schema.LISTED) do
    visit(kind, rig[kind .. "s"] or {})
  end
  for _, skin in ipairs(rig.skins) do
    visit("part", skin.parts)
  end
  for _, clip in ipairs(rig.clips or {}) do
    visit("event", clip.events or {})
  end
  for _, mesh in ipairs(rig.meshes or {}) do
    visit("vertex", mesh.vertices)
    for _, vertex in ipairs(mesh.vertices) do
      visit("weight", vertex.weights)
    end
    for _, morph in ipairs(mesh.morphs or {}) do
      visit("offset", morph.offsets)
    end
  end
  for kind, rows in pairs(rig.optional or {}) do
    if schema.get().tables[kind] then
      visit(kind, rows)
    end
  end
end

---Packing would refuse it too, but later, and without the file's name.
---@param file rigmill.File
---@param rig pack.Rig it need not be whole
function schema.check_counts(file, rig)
  for _, kind in ipairs(schema.LISTED) do
    local count, limit = #(rig[kind .. "s"] or {}), schema.get().tables[kind].limit
    if count > limit then
      local MESSAGE = "its %d %ss are past the limit of %d; split the character"
      rm.fail { file = file, message = MESSAGE:format(count, kind, limit) }
    end
  end
end

return schema
