-- Compiles a clip's `order`: its keys move slots behind or above others.
local check = require "pipelines.rig.check"
local keys = require "pipelines.rig.keys"
local source = require "pipelines.rig.source"

local FIELDS = { "any", behind = "table", above = "table" }
local FORM = '{ time, behind = { slot = "other" } }'

local function index_of(list, item)
  for index, other in ipairs(list) do
    if other == item then
      return index
    end
  end
end

---All slots from back to front, with the moves of one key; false if it has none.
local function order_at(key, slots)
  local order, named = {}, slots.named
  for index, slot in ipairs(slots.slots) do
    order[index] = slot.name
  end
  for offset, side in ipairs { "behind", "above" } do
    for name, other in check.named(key[side], "string") do
      check.known(key[side], name, name, named, "slot")
      table.remove(order, index_of(order, name))
      local others = source.copy(named)
      others[name] = nil
      check.known(key[side], name, other, others, "other slot")
      table.insert(order, index_of(order, other) + offset - 1, name)
    end
  end
  return (key.behind or key.above) and order or false
end

---@param written table?
---@param slots rig.Slots
---@param timing rig.Timing
---@return pack.Track?
return function(written, slots, timing)
  local list = {}
  for index, key in ipairs(keys.timed(written, FORM, timing.duration)) do
    check.fields(key, FIELDS, "a key of the draw order")
    list[index] = { time = math.min(key[1], timing.duration), value = order_at(key, slots) }
  end
  return list[1] and { channel = "order", keys = keys.stepped(list, timing, false) }
end
