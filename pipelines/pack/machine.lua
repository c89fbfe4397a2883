-- The option `machine`: states and transitions, from a pipeline's data to the rows that a player
-- follows, and back to data for exporters. docs/player.md is its manual.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local schema = require "pipelines.pack.schema"

local machine = {}

local USUAL_FADE, LONGEST_FADE = 0.1, 600 -- seconds
local TRIGGER = "trigger"
local TABLES = { "parameter", "state", "transition", "condition" }

local BOUND = { type = "number", min = -1e9, max = 1e9 }

local function fade(summary)
  return { type = "number", min = 0, max = LONGEST_FADE, summary = summary }
end

local STATE = {
  clip = { type = "string", summary = "What it plays; by default the clip of its own name." },
  ring = { type = "string|boolean", summary = "A ring to travel on; true for the usual." },
  rate = { type = "number", min = 0.001, max = 1000, summary = "How fast its clip plays." },
}

local TRANSITION = {
  from = { type = "list", summary = "The states that it leaves; by default any." },
  to = { type = "string", summary = "The state that it leads to." },
  when = {
    each = {
      type = "boolean|number|table",
      min = BOUND.min,
      max = BOUND.max,
      fields = { above = BOUND, below = BOUND, at_least = BOUND, at_most = BOUND, is_not = BOUND },
    },
    summary = "What each parameter must be: { speed = { above = 5 }, grounded = true }.",
  },
  at_end = { type = "boolean", summary = "Whether it waits for the clip's end, as it does alone." },
  fade = fade "Its seconds; by default the machine's.",
}

---@type rigmill.Option
machine.OPTION = {
  type = "boolean|table",
  default = false,
  summary = "States and transitions for the runtime's player.",
  fields = {
    start = { type = "string", summary = "The first state." },
    parameters = {
      each = {
        type = "number|boolean|string",
        choices = { TRIGGER },
        min = BOUND.min,
        max = BOUND.max,
      },
      summary = 'By name, each one\'s first value, or "trigger".',
    },
    states = { each = { fields = STATE }, summary = "By name." },
    transitions = { type = "list", of = "table", fields = TRANSITION, summary = "The first wins." },
    fade = fade "The seconds of a transition; by default 0.1, or none to drawn frames.",
  },
}

local function refuse(place, format, ...)
  local message = ('option "machine%s" %s'):format(place, format:format(...))
  return rm.fail { code = "option", message = message }
end

---@param named table<string, any>
local function known(named, name, noun, place)
  if named[name] == nil then
    local names = {}
    for other in pairs(named) do
      table.insert(names, tostring(other))
    end
    local what = name and ('names the %s "%s", and there is none'):format(noun, name)
    refuse(place, "%s; %s", what or "is missing", lists.to_choose_from(names))
  end
  return named[name]
end

local function parameter_rows(parameters)
  local rows = {}
  for name, value in pairs(parameters) do
    local kind = value == TRIGGER and TRIGGER or type(value) == "boolean" and "flag" or "number"
    table.insert(rows, { name = tostring(name), kind = kind, value = kind ~= TRIGGER and value })
  end
  return rows
end

local function state_row(name, state, rig)
  local row, place = { name = name, rate = state.rate }, ".states." .. name
  local rings = rig.optional.ring or {}
  if not state.ring then
    row.clip = known(lists.by_name(rig.clips), state.clip or name, "clip", place).name
  elseif state.clip then
    refuse(place, "has both a clip and a ring; remove one")
  elseif #rings == 0 then
    refuse(place, "travels on a ring, and the character has none; set the option `ring`")
  elseif state.ring ~= true then
    row.ring = known(lists.by_name(rings), state.ring, "ring", place).name
  end
  row.travels = row.clip == nil
  return row
end

local function add_conditions(rows, parameter, wanted, place)
  if type(wanted) == "boolean" then
    wanted = wanted and { is_not = 0 } or { is = 0 }
  elseif parameter.kind ~= "number" then
    refuse(
      place,
      'compares the %s "%s" with a number; use true or false',
      parameter.kind,
      parameter.name
    )
  elseif type(wanted) == "number" then
    wanted = { is = wanted }
  elseif next(wanted) == nil then
    refuse(place, 'asks nothing of "%s"; give it `above` or `below`', parameter.name)
  end
  for test, value in pairs(wanted) do
    table.insert(rows, { parameter = parameter.name, test = test, value = value })
  end
end

---@class pack.Transition
---@field to string
---@field at_end boolean
---@field fade number
---@field conditions { parameter: string, test: string, value: number }[] all must hold

---@return pack.Transition
---@return table<string, true> from the states that it leaves
local function read_transition(given, place, states, parameters)
  known(states, given.to, "state", place .. ".to")
  local conditions, is_triggered, from = {}, false, {}
  for name, wanted in pairs(given.when or {}) do
    local parameter = known(parameters, tostring(name), "parameter", place .. ".when")
    add_conditions(conditions, parameter, wanted, place .. ".when")
    is_triggered = is_triggered or parameter.kind == TRIGGER and wanted == true
  end
  for _, name in ipairs(given.from or {}) do
    from[known(states, name, "state", place .. ".from").name] = true
  end
  -- Only a trigger restarts a state from itself. Anything that lasts would do so at every update.
  for name in pairs(given.from and {} or states) do
    from[name] = (name ~= given.to or is_triggered) or nil
  end
  local at_end = given.at_end or #conditions == 0 and given.at_end == nil
  if from[given.to] and not (at_end or is_triggered) then
    refuse(place, 'would begin "%s" again at every update; take that out of `from`', given.to)
  end
  return { to = given.to, at_end = at_end, fade = given.fade, conditions = conditions }, from
end

---Frames cannot blend, so a fade would only hold them back.
local function usual_fade(rig, state)
  local clip = lists.by_name(rig.clips)[state.clip] or rig.clips[1]
  return clip and (clip.frames or 0) > 0 and 0 or USUAL_FADE
end

local function add_ways(rows, state, ways)
  state.transitions = 0
  for _, entry in ipairs(ways) do
    if entry.from[state.name] then
      local way = entry.way
      local row = { to = way.to, at_end = way.at_end, fade = way.fade }
      row.conditions, state.transitions = #way.conditions, state.transitions + 1
      table.insert(rows.transition, row)
      lists.append(rows.condition, way.conditions)
    end
  end
end

---@param rig pack.Rig complete; it is changed in place
---@param given table|true the option
function machine.add(rig, given)
  if given == true or next(given.states or {}) == nil then
    refuse("", "has no states; give it some, as in states = { idle = {}, walk = {} }")
  end
  local rows = { parameter = parameter_rows(given.parameters or {}), state = {} }
  for name, state in pairs(given.states) do
    local place = tostring(name) == given.start and 1 or #rows.state + 1
    table.insert(rows.state, place, state_row(tostring(name), state, rig))
  end
  local states, parameters, ways = lists.by_name(rows.state), lists.by_name(rows.parameter), {}
  known(states, given.start or #rows.state == 1 and rows.state[1].name or nil, "state", ".start")
  for index, transition in ipairs(given.transitions or {}) do
    local way, from =
      read_transition(transition, (".transitions[%d]"):format(index), states, parameters)
    way.fade = way.fade or given.fade or usual_fade(rig, states[way.to])
    ways[index] = { way = way, from = from }
  end
  rows.transition, rows.condition = {}, {}
  for _, state in ipairs(rows.state) do
    add_ways(rows, state, ways)
  end
  for _, kind in ipairs(TABLES) do
    local limit = schema.get().tables[kind].limit
    if #rows[kind] > limit then
      refuse("", "makes %d %ss, past the limit of %d; simplify it", #rows[kind], kind, limit)
    end
    rig.optional[kind] = rows[kind]
  end
end

---@class pack.State
---@field name string
---@field clip? string none if it travels on a ring
---@field ring? string none for the usual rings
---@field rate number
---@field transitions pack.Transition[] that leave it; the first that is due wins

---@class pack.Machine
---@field parameters { name: string, kind: "number"|"flag"|"trigger", value: number }[]
---@field states pack.State[] the first is the start

---@param rig pack.Rig as pack.read gives it
---@return pack.Machine? machine none if the rig has no states
function machine.of(rig)
  local rows, taken = rig.optional or {}, { transition = 0, condition = 0 }
  local function take(kind, count)
    taken[kind] = taken[kind] + count
    return { unpack(rows[kind] or {}, taken[kind] - count + 1, taken[kind]) }
  end
  local function transition_of(row)
    local conditions = take("condition", row.conditions)
    return { to = row.to, at_end = row.at_end == 1, fade = row.fade, conditions = conditions }
  end
  local states = lists.map(rows.state or {}, function(row)
    local transitions = lists.map(take("transition", row.transitions), transition_of)
    return {
      name = row.name,
      clip = row.clip,
      ring = row.ring,
      rate = row.rate,
      transitions = transitions,
    }
  end)
  return #states > 0 and { parameters = rows.parameter or {}, states = states } or nil
end

---Gives a rig's machine to its baked frames, if they have all of its clips.
---@param rig pack.Rig
---@param baked pack.Rig changed in place
function machine.hand_on(rig, baked)
  local clips = lists.by_name(baked.clips)
  for _, state in ipairs(rig.optional.state or {}) do
    if not clips[state.clip] then
      return
    end
  end
  baked.optional = baked.optional or {}
  for _, kind in ipairs(TABLES) do
    baked.optional[kind] = rig.optional[kind]
  end
end

return machine
