-- Scales a rig. What is a length follows from the units in runtime/format.h.
local schema = require "pipelines.pack.schema"

local SCALED = { LENGTH = true, SPEED = true }

---@param unit string
---@param keyed_unit? string that of the track
local function is_scaled(unit, keyed_unit)
  return SCALED[unit == "KEYED" and keyed_unit or unit]
end

local function scale_rows(kind, rows, factor, keyed_unit)
  for _, column in ipairs(schema.get().tables[kind]) do
    if is_scaled(column.unit, keyed_unit) then
      local list, place = schema.place_of(kind, column.name)
      for _, row in ipairs(rows) do
        local holder, key = list and row[list] or row, place or column.name
        if type(holder) == "table" and holder[key] then
          holder[key] = holder[key] * factor
        end
      end
    end
  end
end

---The images must be scaled by the same factor, so that their pixels stay the rig's.
---@param rig pack.Rig changed in place
---@param factor number
return function(rig, factor)
  if factor == 1 then
    return
  end
  schema.each_table(rig, function(kind, rows)
    scale_rows(kind, rows, factor)
  end)
  for _, clip in ipairs(rig.clips or {}) do
    for _, track in ipairs(clip.tracks) do
      local unit = schema.get().channels[track.channel].unit
      if SCALED[unit] then
        scale_rows("key", track.keys, factor, unit)
        scale_rows("curve", track.keys, factor, unit)
      end
    end
  end
end
