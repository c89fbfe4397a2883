-- A pack's states as an AnimationNodeStateMachine, in a tree of its own that a script drives.
local Graph = require "pipelines.export.godot.graph"
local lists = require "pipelines.base.lists"
local names = require "pipelines.export.names"
local ring = require "pipelines.export.godot.ring"
local scripts = require "pipelines.export.godot.scripts"
local text = require "pipelines.export.godot.text"

local MANUAL = 2 -- how the tree is moved on
local AS_KEYS_PASS = 0 -- by default Godot 4 would blend the name of a sprite's animation
local BY_TRAVEL, BY_ITSELF = 1, 2 -- a transition's advance_mode
local GRAPH = { x = 600, y = 350, radius = 250 } -- where the editor shows the states

-- Whether each test holds for a parameter that is below its value, at it, and above it.
local ORDERS = {
  is = { false, true, false },
  is_not = { true, false, true },
  above = { false, false, true },
  below = { true, false, false },
  at_least = { false, true, true },
  at_most = { true, true, false },
}

local RESERVED =
  { Start = "~53tart", End = "~45nd", playback = "~70layback", conditions = "~63onditions" }

local function node_name(state)
  return RESERVED[state] or names.escape(state, "/:,[.")
end

local function add_state(properties, name, node, turn)
  local angle = 2 * math.pi * turn
  local place =
    { GRAPH.x - GRAPH.radius * math.cos(angle), GRAPH.y - GRAPH.radius * math.sin(angle) }
  table.insert(properties, { ("states/%s/node"):format(name), node })
  table.insert(
    properties,
    { ("states/%s/position"):format(name), text.new("Vector2", lists.map(place, math.floor)) }
  )
end

---Godot has one transition at most from a state to another, and none from a state to itself.
---@param state pack.State
---@return table<string, number> fades by the state that each leads to
local function fades_from(state)
  local fades = {}
  for _, way in ipairs(state.transitions) do
    fades[way.to] = way.to ~= state.name and (fades[way.to] or way.fade) or nil
  end
  return fades
end

---@param node_of fun(state: pack.State): godot.Literal
---@param share number of each fade: 1, or 0 for cuts
local function add_machine(document, states, node_of, share)
  local properties, transitions = {}, {}
  local function add_transition(from, to, fade, mode)
    local node = document:internal("AnimationNodeStateMachineTransition", {
      { "xfade_time", text.float(fade) },
      { "advance_mode", document:either(nil, mode) },
    })
    lists.append(transitions, { from, to, node })
  end
  for index, state in ipairs(states) do
    add_state(properties, node_name(state.name), node_of(state), (index - 1) / #states)
    for to, fade in pairs(fades_from(state)) do
      add_transition(node_name(state.name), node_name(to), fade * share, BY_TRAVEL)
    end
  end
  if document.version == 4 then
    add_transition("Start", node_name(states[1].name), 0, BY_ITSELF)
  end
  table.insert(properties, { "transitions", transitions })
  table.insert(properties, { "start_node", document:either(node_name(states[1].name), nil) })
  return document:internal("AnimationNodeStateMachine", properties)
end

local function describe_condition(condition)
  return {
    parameter = condition.parameter,
    value = text.float(condition.value),
    orders = ORDERS[condition.test],
  }
end

---A state on the ring counts its time in cycles.
---@param state pack.State
---@param clip? pack.Clip
local function describe_state(state, clip, share)
  local fades = fades_from(state)
  return {
    node = node_name(state.name),
    travels = not clip,
    length = text.float(clip and clip.duration or 1),
    loop = not clip or clip.loop and clip.duration > 0,
    rate = text.float(clip and state.rate or 1),
    transitions = lists.map(state.transitions, function(way)
      local conditions, fade =
        lists.map(way.conditions, describe_condition), (fades[way.to] or 0) * share
      return { to = way.to, at_end = way.at_end, fade = text.float(fade), conditions = conditions }
    end),
  }
end

---@param machine pack.Machine
---@return godot.Properties
local function settings_of(machine, clips, share)
  local values, triggers, states = {}, {}, {}
  for _, parameter in ipairs(machine.parameters) do
    values[parameter.name] = text.float(parameter.value)
    triggers[#triggers + 1] = parameter.kind == "trigger" and parameter.name or nil
  end
  for _, state in ipairs(machine.states) do
    states[state.name] = describe_state(state, clips[state.clip], share)
  end
  return {
    { "start", machine.states[1].name },
    { "values", next(values) and values },
    { "triggers", triggers },
    { "states", states },
  }
end

---The script plays a state faster by moving the whole tree faster, and so its fade too.
---@param machine pack.Machine changed in place
local function keep_fades_to_the_clock(machine)
  local named = lists.by_name(machine.states)
  for _, state in ipairs(machine.states) do
    for _, way in ipairs(state.transitions) do
      way.fade = way.fade * (named[way.to].clip and named[way.to].rate or 1)
    end
  end
end

---Looks, draw order and events cannot fade, so they come from a copy of the machine, `cuts`.
---@param export godot.Export
---@param machine pack.Machine
---@param playing godot.Playing
return function(export, machine, playing)
  local document, graph = export.scene, Graph.new(export.scene)
  keep_fades_to_the_clock(machine)
  local function node_of(state)
    local animation = state.clip
      and { "animation", document:symbol(text.animation_name(state.clip)) }
    return animation and document:internal("AnimationNodeAnimation", { animation })
      or ring.tree(document, playing)
  end
  local share, machines = playing.has_frames and 0 or 1, { "states" }
  graph:add("states", add_machine(document, machine.states, node_of, share))
  if playing.unmixable then
    machines[2] = "cuts"
    graph:add("cuts", add_machine(document, machine.states, node_of, 0))
    graph:choose("states", "cuts", playing.unmixable)
  end
  local properties = {
    { "tree_root", graph:finish() },
    { "anim_player", text.new("NodePath", { playing.player }) },
    { document:either("process_mode", "callback_mode_process"), MANUAL },
    { "callback_mode_discrete", document:either(nil, playing.has_frames and AS_KEYS_PASS) },
    { "parameters/choose/blend_amount", playing.unmixable and text.float(1) },
    { "script", scripts.use(export, "states") },
    { "machines", machines },
  }
  lists.append(properties, settings_of(machine, lists.by_name(export.rig.clips), share))
  document:node("AnimationTree", ".", "States", properties)
end
