# What a resource cannot hold. rigmill writes this file: extend it, rather than edit it.
extends Node

signal event(event_name, number, text)

const SWEEP = 540.0 # degrees a second at which a warping ring changes clips
const LOYALTY = 10.0 # degrees by which another clip must be nearer, so a diagonal does not flicker

export var bones = {} # by name: a path from the scene's root
export var strides = {} # by animation: the distance that one cycle covers
export var ring = {}
export var runs = {} # a second ring, into which the first blends by speed
export var outlines = [] # paths from the scene's root to those that clip

var _legs = [{}, {}] # for each ring: the heading in which they step, and that which they make for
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
	var gait = gait_for(heading, speed, delta)
	if ring.has_frames:
		_play_in_phase(gait.nearest, gait.cycles)
	else:
		var tree = get_node("../AnimationTree")
		tree.active = true
		for path in gait.parameters:
			tree.set("parameters/" + path, gait.parameters[path])
	return gait.warp


# Moves the legs on, and gives what a tree needs to show that. Two rings blend their strides.
func gait_for(heading, speed, delta):
	var slow = _head(ring, _legs[0], heading, delta)
	var fast = _head(runs, _legs[1], heading, delta) if runs.size() > 0 else slow
	var running = clamp(inverse_lerp(slow.speed, fast.speed, speed), 0.0, 1.0) if fast.speed > slow.speed else 0.0
	var cycle = lerp(slow.ring.cycle, fast.ring.cycle, running)
	var own_speed = lerp(slow.speed * slow.ring.cycle, fast.speed * fast.ring.cycle, running) / cycle
	var pace = clamp(speed / own_speed if own_speed > 0.0 else 1.0, 0.0, fast.ring.rate_cap) / cycle
	var parameters = {
		"ring/blend_position": slow.nearest.point if ring.has_frames else slow.point,
		"nearest/blend_position": slow.nearest.point,
		"choose/blend_amount": 1.0,
		"rate/scale": pace * slow.ring.length,
		"ring2/blend_position": fast.point,
		"rate2/scale": pace * fast.ring.length,
		"running/blend_amount": running,
	}
	var warp = lerp(slow.warp, fast.warp, running)
	if has_node("../Clips"):
		get_node("../Clips").follow(warp)
	return {"parameters": parameters, "nearest": slow.nearest, "cycles": pace * delta, "warp": warp}


func _head(of, legs, heading, delta):
	legs.stepping = _sweep(of, legs, heading, delta) if of.warp else heading
	var behind = _neighbour(of, legs.stepping, -1)
	var ahead = _neighbour(of, legs.stepping, 1)
	var past = fposmod(legs.stepping - behind.heading, 360.0)
	var gap = past + fposmod(ahead.heading - legs.stepping, 360.0)
	var share = past / gap if gap > 0.0 else 0.0
	if behind.mirrored != ahead.mirrored: # halfway to its mirror image, a character has no width
		share = round(share)
	return {
		"ring": of,
		"speed": lerp(behind.speed, ahead.speed, share),
		"point": lerp(behind.point, ahead.point, share),
		"nearest": behind if share < 0.5 else ahead,
		"warp": _turn(legs.stepping, heading),
	}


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
func _neighbour(of, stepping, side):
	var nearest = null
	var least = INF
	for spoke in of.spokes:
		var away = fposmod((spoke.heading - stepping) * side, 360.0)
		if away < least:
			least = away
			nearest = spoke
	return nearest


func _sweep(of, legs, heading, delta):
	var kept = legs.get("goal")
	var least = INF
	for spoke in of.spokes:
		var away = abs(_turn(heading, spoke.heading)) - (LOYALTY if spoke.heading == kept else 0.0)
		if away < least:
			least = away
			legs.goal = spoke.heading
	if kept == null:
		return legs.goal
	return legs.stepping + clamp(_turn(legs.stepping, legs.goal), -SWEEP * delta, SWEEP * delta)


func _announce(events):
	for each in events:
		emit_signal("event", each[0], each[1], each[2])
