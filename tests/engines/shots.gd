# Takes the shots that shots.json lists. Each is a scene in a viewport of its own, posed by a few
# lines of GDScript that know it as `it`. Time moves only when those lines advance it.
extends SceneTree

const PRELUDE = "extends Reference\nvar heard = []\nfunc hear(a, b, c):\n\theard.append([a, b, c])\nfunc run(it):\n\t"


func _initialize():
	call_deferred("take_all")


func stage(shot):
	var viewport = Viewport.new()
	viewport.size = Vector2(shot.size[0], shot.size[1])
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(viewport)
	var place = Node2D.new()
	place.position = Vector2(shot.origin[0], shot.origin[1])
	viewport.add_child(place)
	var character = load(shot.scene).instance()
	for child in character.get_children():
		if child is AnimationPlayer:
			child.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
			child.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
		elif child is AnimationTree:
			child.process_mode = AnimationTree.ANIMATION_PROCESS_MANUAL
	place.add_child(character)
	return character


func take_all():
	var file = File.new()
	file.open("res://shots.json", File.READ)
	var characters = []
	var results = []
	for shot in parse_json(file.get_as_text()):
		var script = GDScript.new()
		script.source_code = PRELUDE + shot.code.replace("\n", "\n\t")
		characters.append(stage(shot))
		results.append({"value": script.new().run(characters.back())} if script.reload() == OK else {})
	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	for index in characters.size():
		characters[index].get_viewport().get_texture().get_data().save_png("res://shot%d.png" % index)
	file.open("res://results.json", File.WRITE)
	file.store_string(to_json(results))
	file.close()
	quit()
