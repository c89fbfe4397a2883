-- The hook by which other modules give a rig its parts and bones. A supplier is the module
-- pipelines/rig/suppliers/KEY.lua, stock or in the project, and serves rig files that have KEY.
local check = require "pipelines.rig.check"
local modules_in = require "pipelines.base.modules"
local source = require "pipelines.rig.source"

local supplies = {}

---@class rig.Supplier
---@field request fun(given: table, folder: string, joints?: table): any In a step, with the whole rig
---file, its folder ("" or "art/") and the option `joints`: checks its own section, and gives the
---plain data that `supply` needs.
---@field supply fun(request: any): rig.Supply|rigmill.Future In the plan: calls steps of its own.

---Any part of it may be a future.
---@class rig.Supply
---@field parts? rig.SuppliedPart[] back to front
---@field bones? table[] as in a rig file
---@field origin? number[] unless the rig file has one
---@field details? table<string, any> for the report, by topic
---@field optional? table<string, table[]> rows of the pack's optional tables
---@field characters? rig.Character[] who share the rig's clips
---@field checks? rig.Check[]

---Unless `verify` is off, the step is called with the finished pack, the data and the option `scale`.
---@alias rig.Check { step: function, data: any }

---@class rig.Character
---@field name string
---@field looks table<string, table<string, true>> by slot, what it has
---@field orders table<string, string[]> by skin, the slots from back to front

---@class rig.SuppliedPart: rig.Picture
---@field at? number[] where its pivot is on the drawing
---@field pivot? number[] with `at`, by default its top left corner
---@field slot? string|false by default its name; false if it is only for the rig file to use
---@field look? string
---@field skin? string
---@field bone? string of its slot; by default the one with the slot's name, or else the first
---@field bend? string[] of its slot
---@field blend? string of its slot
---@field tint? string|number[] of its slot
---@field hidden? boolean whether its slot should not show it at rest

---@return string[] keys
function supplies.keys()
  return modules_in "pipelines.rig.suppliers"
end

---@param key string
---@return rig.Supplier
function supplies.supplier(key)
  return require("pipelines.rig.suppliers." .. key)
end

---Several supplies as one.
---@param list rig.Supply[]
---@return rig.Supply
function supplies.join(list)
  local joined =
    { parts = {}, bones = {}, characters = {}, checks = {}, details = {}, optional = {} }
  for _, supply in ipairs(list) do
    joined.origin = joined.origin or supply.origin
    for _, field in ipairs { "parts", "bones", "characters", "checks" } do
      for _, item in ipairs(supply[field] or {}) do
        table.insert(joined[field], item)
      end
    end
    joined.details = source.copy(joined.details, supply.details)
    joined.optional = source.copy(joined.optional, supply.optional)
  end
  return joined
end

local function slots_of(parts, bones)
  local slots, named, is_bone = {}, {}, {}
  for _, bone in ipairs(bones) do
    is_bone[bone[1] or false] = true
  end
  for _, part in ipairs(parts) do
    local name = part.slot == nil and part.name or part.slot
    if name and not named[name] then
      named[name] = { name, bend = part.bend, blend = part.blend, tint = part.tint, look = false }
      named[name].bone = part.bone or not is_bone[name] and bones[1] and bones[1][1] or nil
      table.insert(slots, named[name])
    end
    if name and not part.hidden then
      named[name].look = named[name].look or part.look or "default"
    end
  end
  return slots
end

---The written entries in their order, each laid over the supplied one of its name. A supplied
---entry that is not written stays just after the one that it followed.
local function merge(supplied, written)
  local merged, places, place = source.copy(check.list(written, '{ "name", ... }')), {}, 0
  for _, entry in ipairs(merged) do
    places[entry[1] or false] = entry
  end
  for _, entry in ipairs(supplied) do
    local own = places[entry[1]]
    if own then
      place = 1
      while merged[place] ~= own do
        place = place + 1
      end
      merged[place] = source.inherit(source.copy(entry, own), own)
      merged[place].at = own.at or not (own.x or own.y) and entry.at or nil
    else
      place = place + 1
      table.insert(merged, place, entry)
    end
  end
  return merged
end

---A rig file as if it also listed the supplied bones, and a slot for each supplied part.
---@param given table
---@param supply rig.Supply
---@return table
function supplies.merge(given, supply)
  local bones = merge(supply.bones or {}, given.bones)
  local slots = merge(slots_of(supply.parts or {}, bones), given.slots)
  local origin = given.origin or supply.origin
  return source.copy(given, { bones = bones, slots = slots, origin = origin })
end

return supplies
