# Makes an imported model fit its ring. rigmill writes this file: extend it, rather than edit it.
# Godot's import changes the names of clips that have dots or end in "_Loop", and lets no other loop.
extends Node

@export var loops = {} # by the name of each clip: whether it loops
@export var warp_script: Script # if it is given, a modifier with it turns the hips
@export var hips = ""
@export var spine = []
@export var up = Vector3.UP

var _player = null
var _modifier = null


func _ready():
	follow(0.0)


# The script of Rig calls this as it steers, with the degrees by which to turn the hips.
func follow(warp):
	var tree = get_node_or_null("../AnimationTree")
	var player = tree.get_node_or_null(tree.anim_player) if tree else get_node_or_null("../Model/AnimationPlayer")
	if player != null and player != _player:
		_player = player
		_restore_clips(player.get_animation_library(""))
		if warp_script != null:
			_add_modifier(player.get_node(player.root_node))
	if _modifier != null:
		_modifier.degrees = warp


func _restore_clips(library):
	var renamed = {}
	for imported in library.get_animation_list():
		if not loops.has(str(imported)):
			renamed[_folded(imported)] = imported
	var hint = RegEx.create_from_string("(?i)[-_](loop_mode|loop|cycle)(?=[\\d\\s_.]*$)")
	for clip in loops:
		var imported = renamed.get(_folded(clip), renamed.get(_folded(hint.sub(clip, ""))))
		if imported != null and not library.has_animation(clip):
			library.add_animation(clip, library.get_animation(imported))
		if loops[clip] and library.has_animation(clip):
			library.get_animation(clip).loop_mode = Animation.LOOP_LINEAR


# A name without all that the import may have changed or rigmill escaped.
func _folded(text):
	return RegEx.create_from_string("~[0-9A-F]{2}|[ -/:-@\\[-`]").sub(str(text), "", true)


func _add_modifier(model):
	for skeleton in model.find_children("*", "Skeleton3D", true, false):
		var bones = {}
		for index in skeleton.get_bone_count():
			bones[_folded(skeleton.get_bone_name(index))] = index
		if bones.has(_folded(hips)):
			_modifier = warp_script.new()
			_modifier.hips = bones[_folded(hips)]
			_modifier.spine = spine.map(func(bone): return bones.get(_folded(bone), -1))
			_modifier.up = (skeleton.global_basis.inverse() * model.global_basis * up).normalized()
			skeleton.add_child(_modifier)
			return
