# Turns the hips by a ring's warp, and the spine back. rigmill writes this file: extend it, rather than edit it.
extends SkeletonModifier3D

var degrees = 0.0 # to the right
var hips = -1
var spine = [] # from the lowest; each takes an equal share
var up = Vector3.UP # in the skeleton's space


func _process_modification():
	if degrees != 0.0:
		_turn(hips, -degrees)
		for bone in spine:
			_turn(bone, degrees / spine.size())


func _turn(bone, by):
	if bone >= 0:
		var pose = get_skeleton().get_bone_global_pose(bone)
		pose.basis = pose.basis.rotated(up, deg_to_rad(by))
		get_skeleton().set_bone_global_pose(bone, pose)
