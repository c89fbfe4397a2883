# Keeps each point and box where the character has it now. rigmill writes this file: extend it, rather than edit it.
# A place is a Transform2D. That of a box takes the square from (0, 0) to (1, 1) onto it.
extends Node2D

export var anchors = {} # of a cut-out, by child: paths from the scene's root to nodes that may carry it
export var frames = {} # of frame art, by animation and frame: the places of the children that are there


func _ready():
	refresh()


# Deferred, so that it comes after whatever moves the character, and outside the physics' own work.
func _process(_delta):
	call_deferred("refresh")


func _physics_process(_delta):
	call_deferred("refresh")


func refresh():
	var places = _places_in_frame() if frames.size() > 0 else _places_on_bones()
	for mark in get_children():
		var place = places.get(str(mark.name))
		mark.visible = place != null
		if mark is Area2D:
			_fit_box(mark, place)
		elif place != null:
			mark.position = place.origin
			mark.rotation = place.x.angle()


func _fit_box(area, place):
	var holder = area.get_node("Shape")
	if holder.disabled != (place == null):
		holder.disabled = place == null
	if place == null:
		return
	area.position = place * Vector2(0.5, 0.5)
	area.rotation = place.x.angle()
	var size = Vector2(place.x.length(), place.y.length())
	if holder.shape.extents * 2 != size:
		holder.shape.extents = size / 2


func _places_in_frame():
	var sprite = get_parent()
	var side = Vector2(-1 if sprite.flip_h else 1, -1 if sprite.flip_v else 1)
	var view = Transform2D(Vector2(side.x, 0), Vector2(0, side.y), sprite.offset)
	var all = frames.get(str(sprite.animation), [])
	var places = {}
	for child in all[sprite.frame] if sprite.frame < all.size() else {}:
		places[child] = view * all[sprite.frame][child]
	return places


func _places_on_bones():
	var places = {}
	for child in anchors:
		for path in anchors[child]:
			var anchor = get_parent().get_node(path)
			if _is_on(anchor):
				places[child] = anchor.get_relative_transform_to_parent(get_parent())
	return places


# Hiding the whole character, as when it blinks after a hit, takes none of its boxes away.
# A bone that a skin lacks is clear.
func _is_on(node):
	while not node is Skeleton2D:
		if not node.visible or node is Bone2D and node.modulate.a == 0.0:
			return false
		node = node.get_parent()
	return true
