# A mesh, or an outline that clips. rigmill writes this file: extend it, rather than edit it.
# Godot skins the mesh whenever that gives the right shape. Otherwise this script places its vertices.
extends Polygon2D

export var home = NodePath() # the Skeleton2D, in whose space the vertices are
export var joints = [] # paths from there to the bones; the first carries the mesh
export var weights = {} # lists with an item for each weight: vertices, joints, places and shares
export var morphs = [] # each has a node, whose x is its amount, and the offsets of some weights
export var fits_skeleton = false # whether Godot's own skinning is right, without morphs or clipping
export var can_be_clipped = false
export var last_slot = NodePath() # of an outline: the path from `home` to the last slot that it clips

var _joints = []
var _amounts = []
var _outlines = []
var _whole = {} # polygon, uv and polygons, as the scene has them
var _shown = null # all that the shape now drawn depends on
var _placed = {"from": null, "points": []}


func _ready():
	for path in joints:
		_joints.append(get_node(home).get_node(path))
	for morph in morphs:
		_amounts.append(get_node(morph.node))
	if can_be_clipped:
		var character = get_node(home).get_parent()
		for path in character.get_node("Rig").outlines:
			_outlines.append(character.get_node(path))
	_whole = {"polygon": polygon, "uv": uv, "polygons": polygons.duplicate()}
	_wake()


func _notification(what):
	if what == NOTIFICATION_VISIBILITY_CHANGED and _whole.size() > 0:
		_wake()


# Deferred, so that it comes after whatever moves the bones in this frame.
func _process(_delta):
	call_deferred("refresh")


# Brings the shape up to date with the bones. It is called before each frame is drawn.
func refresh():
	if not is_inside_tree() or not is_visible_in_tree() or not last_slot.is_empty():
		return
	var off = _joints_off()
	var outline = _outline_now()
	var points = null
	if outline != null or not fits_skeleton or _is_morphed():
		points = place()
	var state = [off, outline, points]
	if _shown != null and state == _shown:
		return
	_shown = state
	var shape = {"polygon": _whole.polygon, "uv": _whole.uv, "polygons": _triangles_without(off)}
	if points != null:
		shape.polygon = points
	if outline != null:
		shape = _clip(shape, outline)
	skeleton = home if points == null else NodePath()
	polygon = PoolVector2Array(shape.polygon)
	uv = PoolVector2Array(shape.uv)
	polygons = shape.polygons if shape.polygons.size() > 0 else [[]] # none would mean "fill it all"


# Where the vertices are now, in the skeleton's space, before any clipping.
func place():
	var to_home = get_node(home).global_transform.affine_inverse()
	var matrices = []
	var amounts = []
	for joint in _joints:
		matrices.append(to_home * joint.global_transform)
	for node in _amounts:
		amounts.append(node.position.x)
	if _placed.from == null or _placed.from != [matrices, amounts]:
		_placed = {"from": [matrices, amounts], "points": _weigh(matrices, _morph(amounts))}
	return _placed.points


func _wake():
	set_process(is_inside_tree() and is_visible_in_tree() and last_slot.is_empty())
	call_deferred("refresh")


func _is_morphed():
	for node in _amounts:
		if node.position.x != 0.0:
			return true
	return false


func _morph(amounts):
	var places = Array(weights.places)
	for index in amounts.size():
		if amounts[index] != 0.0:
			var moved = morphs[index].weights
			var offsets = morphs[index].offsets
			for each in moved.size():
				places[moved[each]] += offsets[each] * amounts[index]
	return places


func _weigh(matrices, places):
	var vertices = weights.vertices
	var pulling = weights.joints
	var shares = weights.shares
	var points = []
	for each in places.size():
		var pull = matrices[pulling[each]] * places[each] * shares[each]
		if vertices[each] < points.size():
			points[-1] += pull
		else:
			points.append(pull)
	return points


# A variant hides a bone, and a skin that lacks it makes it clear.
func _joints_off():
	var off = []
	for index in _joints.size():
		if not _joints[index].is_visible_in_tree() or _joints[index].modulate.a == 0.0:
			off.append(index)
	return off


func _triangles_without(off):
	if off.size() == 0:
		return _whole.polygons
	if off.has(0):
		return []
	var severed = {}
	for each in weights.joints.size():
		if off.has(weights.joints[each]) and weights.shares[each] != 0.0:
			severed[weights.vertices[each]] = true
	var kept = []
	for corners in _whole.polygons:
		if not (severed.has(corners[0]) or severed.has(corners[1]) or severed.has(corners[2])):
			kept.append(corners)
	return kept


# The place of its slot in the draw order.
func _depth():
	var node = self
	var skeleton_node = get_node(home)
	while node.get_parent() != skeleton_node:
		node = node.get_parent()
	return node.z_index


# The points of the outline that clips this mesh now, if one does. Outlines do not nest.
func _outline_now():
	var begun = {}
	for outline in _outlines:
		if outline.is_visible_in_tree() and outline._depth() < _depth():
			if outline._joints_off().size() == 0:
				begun[outline._depth()] = outline
	var depths = begun.keys()
	depths.sort()
	var clipping = null
	var last = -1
	for depth in depths:
		if depth > last:
			clipping = begun[depth]
			last = get_node(home).get_node(clipping.last_slot).z_index
		if depth >= last:
			last = INF
	return clipping.place() if clipping != null and _depth() <= last else null


func _clip(shape, outline):
	var cut = {"polygon": [], "uv": [], "polygons": []}
	var window = PoolVector2Array(outline)
	for corners in shape.polygons:
		var drawn = _triangle(shape.polygon, corners)
		if is_zero_approx(drawn.x.cross(drawn.y)):
			continue
		var to_uv = _triangle(shape.uv, corners) * drawn.affine_inverse()
		var points = PoolVector2Array([drawn.origin, drawn.origin + drawn.x, drawn.origin + drawn.y])
		for piece in Geometry.intersect_polygons_2d(points, window):
			cut.polygons.append(range(cut.polygon.size(), cut.polygon.size() + piece.size()))
			for point in piece:
				cut.polygon.append(point)
				cut.uv.append(to_uv * point)
	return cut


# It takes (0, 0), (1, 0) and (0, 1) to the three corners.
func _triangle(points, corners):
	var first = points[corners[0]]
	return Transform2D(points[corners[1]] - first, points[corners[2]] - first, first)
