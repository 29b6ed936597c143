@tool
extends Node3D
## Gives the level the look of the playground's 3D view, and grows grass round the camera.

const Look = preload("look/look.gd")

@export var look: Look
@export var maps: TextureLayered
## Each pixel's four bytes are a float, in metres.
@export var heights: Image
@export var water: Image
## Of the map, in metres. Its y runs from the lowest ground to the highest.
@export var bounds: AABB
@export var has_grass := true

## The server does not keep materials alive.
var _kept := {}


func _ready() -> void:
	var cells := Vector2(heights.get_size() - Vector2i.ONE)
	var land := {
		"maps": maps,
		"weight_maps": maps.get_layers() - 3,
		"heights": _floats(heights),
		"water": _floats(water),
		"cells": cells,
		"spacing": Vector2(bounds.size.x, bounds.size.z) / cells,
	}
	if has_grass:
		add_child(look.grass(land, bounds))
	if has_node("../Level"):
		_restyle(get_node("../Level"), land)


func _restyle(level: Node, land: Dictionary) -> void:
	var own := {
		"ground": look.material(Look.GROUND, land), "water": look.material(Look.WATER, land)
	}
	for node: MeshInstance3D in level.find_children("*", "MeshInstance3D"):
		for surface in node.mesh.get_surface_count():
			var plain := node.mesh.surface_get_material(surface)
			if plain == null or node.get_surface_override_material(surface):
				continue
			var material: Material = own.get(plain.resource_name, look.restyled(plain))
			# Through the server, so that the editor saves none of it with the scene.
			RenderingServer.instance_set_surface_override_material(
				node.get_instance(), surface, material.get_rid()
			)
			if plain.resource_name in own:
				# Godot's simpler copies would part from the heights, and from each other.
				node.lod_bias = 128
	_kept = own


func _floats(packed: Image) -> ImageTexture:
	var size := packed.get_size()
	var image := Image.create_from_data(size.x, size.y, false, Image.FORMAT_RF, packed.get_data())
	return ImageTexture.create_from_image(image)
