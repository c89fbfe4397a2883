# Follows the character's transitions, by the rules of rigmill's own player.
# rigmill writes this file: extend it, rather than edit it.
extends AnimationTree

signal entered(state_name)

export var runs_itself = true # else call `step`
export var start = ""
export var values = {} # by parameter
export var triggers = [] # those of the parameters that last only until they are used
export var states = {} # by name: its node, length, loop, rate and transitions
export var machines = [] # the tree's state machines, which go through the same states

var state = ""

var _seconds = 0.0 # into the state's clip
var _fading = 0.0 # Godot cannot interrupt a fade, so transitions wait for this
var _has_ended = false
var _heading = 0.0
var _speed = 0.0


func _ready():
	values = values.duplicate()
	active = true
	enter(start)


func _process(delta):
	if runs_itself and active:
		step(delta)


# Without a value, it fires a trigger.
func set_parameter(parameter, value = true):
	if values.has(parameter):
		values[parameter] = float(value)
	else:
		push_error("there is no parameter %s; choose from %s" % [parameter, values.keys()])


# For states that travel on the ring.
func steer(heading, speed):
	_heading = heading
	_speed = speed


# Jumps to a state, with no fade.
func enter(to):
	if states.has(to):
		_go(to, 0.0, "start")
	else:
		push_error("there is no state %s; choose from %s" % [to, states.keys()])


func step(delta):
	if _fading <= 0.0:
		_follow_transition()
	var now = states[state]
	var seconds = delta * now.rate
	_fading -= seconds
	_seconds += _travel(delta) if now.travels else seconds
	if _seconds >= now.length:
		_has_ended = true
		_seconds = fposmod(_seconds, now.length) if now.loop else now.length
	advance(seconds)


# It gives the cycles that were travelled.
func _travel(delta):
	var gait = get_node("../Rig").gait_for(_heading, _speed, delta)
	for machine in machines:
		for path in gait.parameters:
			set("parameters/%s/%s/%s" % [machine, states[state].node, path], gait.parameters[path])
	return gait.cycles


func _go(to, fade, how):
	state = to
	_seconds = 0.0
	_fading = fade
	_has_ended = false
	for machine in machines:
		get("parameters/%s/playback" % machine).call(how, states[to].node)
	for _pass in 2: # Godot takes one to change state and one to begin its clip, which would lose a frame
		advance(0.0)


func _follow_transition():
	var awaited = {}
	for way in states[state].transitions:
		if (_has_ended or not way.at_end) and _all_hold(way.conditions):
			return _take(way)
		for condition in way.conditions if way.at_end and not _has_ended else []:
			awaited[condition.parameter] = true
	for trigger in triggers:
		if not awaited.has(trigger):
			values[trigger] = 0.0
	_has_ended = _has_ended and not states[state].loop


func _take(way):
	for condition in way.conditions:
		if triggers.has(condition.parameter):
			values[condition.parameter] = 0.0
	if way.to == state:
		_go(way.to, 0.0, "start")
	else:
		_go(way.to, way.fade, "travel")
	emit_signal("entered", state)


func _all_hold(conditions):
	for condition in conditions:
		var order = sign(values[condition.parameter] - condition.value)
		if not condition.orders[int(order) + 1]:
			return false
	return true
