# Lets the character sort by y as one piece. rigmill writes this file: extend it, rather than edit it.
# A slot's z_index would lift it over other characters too. So each slot is drawn from a stand-in that
# lies directly under the skeleton, follows the slot's bone, cancels its z_index, and comes in its order.
extends Node

export var slots = [] # paths from the scene's root

var _skeleton = null
var _stand_ins = {} # by slot


func _enter_tree():
	_skeleton = get_node("../Skeleton2D")
	for path in slots:
		var slot = get_parent().get_node(path)
		var item = VisualServer.canvas_item_create()
		VisualServer.canvas_item_set_parent(item, _skeleton.get_canvas_item())
		VisualServer.canvas_item_set_use_parent_material(item, true)
		VisualServer.canvas_item_set_parent(slot.get_canvas_item(), item)
		_stand_ins[slot] = item
	VisualServer.connect("frame_pre_draw", self, "_follow")


func _exit_tree():
	VisualServer.disconnect("frame_pre_draw", self, "_follow")
	for item in _stand_ins.values():
		VisualServer.free_rid(item)
	_stand_ins.clear()


func _follow():
	if not _skeleton.is_visible_in_tree():
		return
	var first = _skeleton.get_child_count()
	for slot in _stand_ins:
		var item = _stand_ins[slot]
		var bone = slot.get_parent()
		VisualServer.canvas_item_set_visible(item, bone.is_visible_in_tree())
		VisualServer.canvas_item_set_transform(item, bone.get_relative_transform_to_parent(_skeleton))
		VisualServer.canvas_item_set_modulate(item, _tint_of(bone))
		VisualServer.canvas_item_set_z_index(item, -slot.z_index)
		VisualServer.canvas_item_set_draw_index(item, first + slot.z_index)


func _tint_of(bone):
	var tint = Color(1, 1, 1, 1)
	while bone != _skeleton:
		tint *= bone.modulate
		bone = bone.get_parent()
	return tint
