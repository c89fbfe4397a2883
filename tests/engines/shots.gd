# Takes the shots that shots.json lists, and prints each as a line of JSON. A shot is a scene, posed by
# stages of GDScript that know it as `it`. One frame is drawn after each stage, so a shape that lags
# is seen. Time moves only when a stage advances it. It is written for Godot 3, and reworded for 4.
extends SceneTree

const PRELUDE = "extends Reference\nvar heard\nfunc run(it):\n\t"

var heard = []


func _initialize():
	call_deferred("take_all")


func hear(event_name, number, text):
	heard.append([event_name, number, text])


func new_viewport():
	var viewport = Viewport.new()
	viewport.disable_3d = true
	viewport.set("usage", 0) # this and the next are Godot 3's alone
	viewport.set("render_target_v_flip", true)
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(viewport)
	return viewport


func new_character(shot):
	var scene = load(shot.scene)
	var character = scene.instance()
	character.set_meta("scene", scene)
	character.set("position", Vector2(shot.origin[0], shot.origin[1]))
	for child in character.get_children():
		if child is AnimationPlayer:
			child.set("playback_process_mode", 2) # manual
			child.set("method_call_mode", 1) # immediate
		elif child is AnimationTree:
			child.set("runs_itself", false)
			child.set("process_callback", 2)
			child.process_mode = AnimationTree.ANIMATION_PROCESS_MANUAL
		elif child.has_signal("event"):
			child.connect("event", self, "hear")
	return character


func run(code, character):
	var script = GDScript.new()
	script.source_code = PRELUDE + code.replace("\n", "\n\t")
	script.reload()
	var stage = script.new()
	stage.heard = heard
	return stage.run(character)


func bones_of(character):
	var matrices = {}
	var paths = character.get_node("Rig").bones if character.has_node("Rig") else {}
	for bone in paths:
		var m = character.get_node(paths[bone]).get_relative_transform_to_parent(character)
		matrices[bone] = [m.x.x, m.y.x, m.x.y, m.y.y, m.origin.x, m.origin.y]
	return matrices


func take_all():
	var viewport = new_viewport()
	var file = File.new()
	file.open("res://shots.json", File.READ)
	for shot in parse_json(file.get_as_text()):
		yield(self, "idle_frame")
		heard = []
		viewport.size = Vector2(shot.size[0], shot.size[1])
		var character = new_character(shot)
		var result = {}
		viewport.add_child(character)
		for code in shot.stages:
			yield(self, "idle_frame")
			result.value = run(code, character)
			yield(VisualServer, "frame_post_draw")
		result.bones = bones_of(character)
		result.png = Marshalls.raw_to_base64(viewport.get_texture().get_data().save_png_to_buffer())
		print("shot ", to_json(result))
		character.queue_free()
	quit()
