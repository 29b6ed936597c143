# Lays a fine grain over the ground, whose one picture is blurred from close by.
extends Node

const METRES_A_REPEAT = 6.0
const MULTIPLY = 3


func _ready():
	var terrain = get_node_or_null("../Level/terrain")
	if terrain == null:
		return
	var ground = terrain.get_child(0).mesh.surface_get_material(0)
	# The level brings the grain as its roughness, so that it is imported with mipmaps.
	ground.detail_albedo = ground.roughness_texture
	ground.detail_enabled = true
	ground.detail_blend_mode = MULTIPLY
	ground.detail_uv_layer = 1
	ground.uv2_triplanar = true
	ground.uv2_scale = Vector3.ONE / METRES_A_REPEAT
