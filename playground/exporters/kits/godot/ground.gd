@tool
extends Node
## Draws the level's ground with this material, which is given the ground's own picture.

@export var material: ShaderMaterial


func _ready() -> void:
	var terrain := get_node_or_null("../Level/terrain")
	if terrain == null:
		return
	# The picture goes into a copy, so that it is not saved with the scene.
	var own: ShaderMaterial = material.duplicate()
	for chunk: MeshInstance3D in terrain.get_children():
		own.set_shader_parameter("picture", chunk.mesh.surface_get_material(0).albedo_texture)
		chunk.material_override = own
