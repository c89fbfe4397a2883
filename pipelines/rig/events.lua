-- A clip's events, in order of time.
local check = require "pipelines.rig.check"
local keys = require "pipelines.rig.keys"

local events = {}

local FIELDS = { "any", "string", number = "number", text = "string" }

---Adds an event after all that are no later.
---@param list { time: number }[]
---@param event { time: number }
function events.insert(list, event)
  local place = #list + 1
  while place > 1 and list[place - 1].time > event.time do
    place = place - 1
  end
  table.insert(list, place, event)
end

---@param written table? a clip's `events`
---@param timing rig.Timing
---@return table[]
function events.compile(written, timing)
  local list = {}
  for _, key in ipairs(keys.timed(written, '{ time, "name" }', timing.duration)) do
    check.fields(key, FIELDS, "an event")
    local name, time = check.value(key, 2, "string", "the event's name"), key[1] + timing.delay
    if timing.loop and timing.delay ~= 0 and timing.duration > 0 then
      time = time % timing.duration
    end
    time = math.max(0, math.min(time, timing.duration))
    events.insert(list, { name = name, time = time, number = key.number, text = key.text })
  end
  return list
end

return events
