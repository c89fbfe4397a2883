# The draw order, where skins have their own. rigmill writes this file: extend it, rather than edit it.
# Clips key `of_clip` and skins `of_skin`. Each is an index into `orders`, and a clip's wins unless it is 0.
extends Node

export var slots = [] # paths from the scene's root
export var orders = [] # each has a z_index for each of those

var _chosen = {"of_clip": 0, "of_skin": 0}


func _get(property):
	return _chosen.get(str(property))


func _set(property, value):
	if not _chosen.has(str(property)):
		return false
	_chosen[str(property)] = int(value)
	var depths = orders[_chosen.of_clip if _chosen.of_clip > 0 else _chosen.of_skin]
	for index in slots.size():
		get_parent().get_node(slots[index]).z_index = depths[index]
	return true
