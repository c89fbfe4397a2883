# Another texture in a mirror, which shares its pixels. Godot mirrors its normals too.
@tool
extends Texture2D

@export var source: Texture2D


func _get_width():
	return source.get_width() if source else 1


func _get_height():
	return source.get_height() if source else 1


func _draw(item, place, modulate, transpose):
	_draw_rect(item, Rect2(place, get_size()), false, modulate, transpose)


func _draw_rect(item, rect, _tile, modulate, transpose):
	_draw_rect_region(item, rect, Rect2(Vector2.ZERO, get_size()), modulate, transpose, true)


func _draw_rect_region(item, rect, region, modulate, transpose, clip_uv):
	rect.size.x = -rect.size.x
	region.position.x = get_width() - region.end.x
	if source:
		source.draw_rect_region(item, rect, region, modulate, transpose, clip_uv)
