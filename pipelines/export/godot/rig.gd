# What a resource cannot hold. rigmill writes this file: extend it, rather than edit it.
extends Node

signal event(event_name, number, text)

const SWEEP = 540.0 # degrees a second at which a warping ring changes clips
const LOYALTY = 10.0 # degrees by which another clip must be nearer, so a diagonal does not flicker

export var bones = {} # by name: a path from the scene's root
export var strides = {} # by animation: the distance that one cycle covers
export var ring = {}
export var outlines = [] # paths from the scene's root to those that clip

var _goal = null # the heading of the spoke that a warping ring makes for
var _stepping = 0.0 # the heading in which the legs step
var _phase = 0.0 # of a ring of frame art, from 0 to 1


# A bone that is off hides all that it holds, and all below it.
func switch_bone(bone, on):
	get_parent().get_node(bones[bone]).visible = on


# Call it every frame with the distance moved, in the rig's pixels, and the feet do not slide.
# A clip that has no stride, such as an idle, plays by the clock.
func walk(animation, distance):
	if strides.has(animation):
		_advance(animation, distance / strides[animation])
	else:
		get_node("../AnimationPlayer").play(animation)


# Call it every frame to play the ring. A heading is in degrees: 0 is ahead, 90 is to the right.
# It returns the warp: the degrees by which to turn the hips, and the spine back again.
func steer(heading, speed, delta):
	_stepping = _sweep(heading, delta) if ring.warp else heading
	var behind = _neighbour(-1)
	var ahead = _neighbour(1)
	var past = fposmod(_stepping - behind.heading, 360.0)
	var gap = past + fposmod(ahead.heading - _stepping, 360.0)
	var share = past / gap if gap > 0.0 else 0.0
	var own_speed = lerp(behind.speed, ahead.speed, share)
	var rate = clamp(speed / own_speed if own_speed > 0.0 else 1.0, 0.0, ring.rate_cap)

	if ring.has_frames:
		_play_in_phase(behind if share < 0.5 else ahead, rate * delta / ring.cycle)
	else:
		var tree = get_node("../AnimationTree")
		tree.active = true
		tree.set("parameters/ring/blend_position", lerp(behind.point, ahead.point, share))
		tree.set("parameters/nearest/blend_position", (behind if share < 0.5 else ahead).point)
		tree.set("parameters/choose/blend_amount", 1.0)
		tree.set("parameters/rate/scale", rate * ring.length / ring.cycle)
	return _turn(_stepping, heading)


# The player is left at speed 0, so that time does not move it too.
func _advance(animation, cycles):
	var player = get_node("../AnimationPlayer")
	player.play(animation)
	player.advance(cycles * player.get_animation(animation).length)
	player.play(animation, -1, 0.0)


# A BlendSpace2D should do this for frames, but that of Godot 3.2 starts each clip afresh.
func _play_in_phase(spoke, cycles):
	var player = get_node("../AnimationPlayer")
	if str(player.assigned_animation) != spoke.animation:
		player.play(spoke.animation)
		player.seek(fposmod(_phase + spoke.offset, 1.0) * player.current_animation_length, true)
	_phase = fposmod(_phase + cycles, 1.0)
	_advance(spoke.animation, cycles)


func _turn(from, to):
	return wrapf(to - from, -180.0, 180.0)


# The first spoke clockwise (1) or anticlockwise (-1) from where the legs step.
func _neighbour(side):
	var nearest = null
	var least = INF
	for spoke in ring.spokes:
		var away = fposmod((spoke.heading - _stepping) * side, 360.0)
		if away < least:
			least = away
			nearest = spoke
	return nearest


func _sweep(heading, delta):
	var kept = _goal
	var least = INF
	for spoke in ring.spokes:
		var away = abs(_turn(heading, spoke.heading)) - (LOYALTY if spoke.heading == kept else 0.0)
		if away < least:
			least = away
			_goal = spoke.heading
	var left = _turn(_stepping, _goal)
	if kept == null or abs(left) <= SWEEP * delta:
		return _goal
	return _stepping + sign(left) * SWEEP * delta


func _announce(events):
	for each in events:
		emit_signal("event", each[0], each[1], each[2])
