-- Whoever makes a rig may leave out all that has a default. Whoever is handed one finds it all there.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local schema = require "pipelines.pack.schema"

---The model says these in other ways.
local UNSPOKEN = { flags = true, loop = true, skip = true }

local function fill_column(kind, column, rows)
  local words = schema.get().words[column.unit]
  local default = words and words[1] or column.default
  local list, place = schema.place_of(kind, column.name)
  for _, row in ipairs(rows) do
    if list and place then
      row[list] = row[list] or {}
      row[list][place] = row[list][place] or default
    else
      row[column.name] = row[column.name] or default
    end
  end
end

local function fill(kind, rows)
  for _, column in ipairs(#rows > 0 and schema.get().tables[kind] or {}) do
    if column.default and not UNSPOKEN[column.name] then
      fill_column(kind, column, rows)
    end
  end
end

local function has_keys(track)
  return rm.count(track, "keys") > 0
end

---@param rig pack.Rig changed in place
---@return pack.Rig rig as pack.read would give it, but for the order of tracks and parts
return function(rig)
  for _, kind in ipairs(schema.LISTED) do
    rig[kind .. "s"] = rig[kind .. "s"] or {}
  end
  rig.pixel_art, rig.optional = rig.pixel_art or false, rig.optional or {}
  rig.meshes = rig.meshes or {}
  for _, mesh in ipairs(rig.meshes) do
    mesh.triangles, mesh.morphs = mesh.triangles or {}, mesh.morphs or {}
  end
  for _, skin in ipairs(rig.skins) do
    skin.absent = skin.absent or {}
  end
  for _, clip in ipairs(rig.clips) do
    clip.loop, clip.events = clip.loop or false, clip.events or {}
    clip.tracks = lists.filter(clip.tracks, has_keys)
  end
  schema.each_table(rig, fill)
  return rig
end
