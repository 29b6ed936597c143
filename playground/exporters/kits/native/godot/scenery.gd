extends RefCounted
## Makes the nodes that draw a chunk. All chunks share flat grids, which the shaders raise.

const Chunk = preload("chunk.gd")
const Prepared = preload("prepared.gd")
const GROUND = preload("ground.gdshader")
const WATER = preload("water.gdshader")
## Cells across the ground's grid at level 0, 1, and any other.
const GRIDS = [256, 128, 64]
## In samples: how far a chunk's skirt hangs, which hides the cracks between levels.
const SKIRT = 12

var _grids: Array[PlaneMesh] = []
var _models: Array[Mesh] = []
var _grain := NoiseTexture2D.new()


func _init(kinds: Array, own_meshes: Dictionary) -> void:
	for cells: int in GRIDS:
		var grid := PlaneMesh.new()
		# The outermost cells become the skirt.
		grid.size = Vector2.ONE * (cells + 2) / cells
		grid.subdivide_width = cells + 1
		grid.subdivide_depth = cells + 1
		grid.get_rid()
		_grids.append(grid)
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.metallic_specular = 0
	for kind: Dictionary in kinds:
		var own = own_meshes.get(kind.name)
		if own != null and not own is Mesh:
			push_error("The entry %s of own_meshes must be a Mesh, and not a scene." % kind.name)
		_models.append(own if own is Mesh else _model(kind, material))
	var noise := FastNoiseLite.new()
	noise.frequency = 0.04
	noise.fractal_gain = 0.85
	_grain.noise = noise
	_grain.seamless = true


## What builds a chunk's nodes under `view`, in steps that are each quick.
func steps(view: Node3D, prepared: Prepared) -> Array[Callable]:
	var textures := {}
	var found: Array[Callable] = [_add_ground.bind(view, prepared, textures)]
	if prepared.has_water:
		found.append(_add_water.bind(view, prepared, textures))
	for kind: int in prepared.instances:
		found.append(_add_objects.bind(view, prepared, kind))
	return found


func _model(kind: Dictionary, material: Material) -> Mesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = kind.vertices
	arrays[Mesh.ARRAY_NORMAL] = kind.normals
	arrays[Mesh.ARRAY_COLOR] = kind.colours
	arrays[Mesh.ARRAY_INDEX] = kind.indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	return mesh


func _add_ground(view: Node3D, prepared: Prepared, textures: Dictionary) -> void:
	var chunk := prepared.chunk
	textures.heights = ImageTexture.create_from_image(prepared.image(chunk.heights))
	var colours := ImageTexture.create_from_image(prepared.image(chunk.colours, Image.FORMAT_RGBA8))
	var canopy := 0.3 if prepared.instances else 1.0
	var values := {"colours": colours, "grain": _grain, "skirt": SKIRT, "canopy": canopy}
	_add_sheet(view, prepared, GROUND, values.merged(textures))


func _add_water(view: Node3D, prepared: Prepared, textures: Dictionary) -> void:
	var water := ImageTexture.create_from_image(prepared.image(prepared.chunk.water))
	var sheet := _add_sheet(view, prepared, WATER, textures.merged({"water": water}))
	sheet.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _add_sheet(
	view: Node3D, prepared: Prepared, shader: Shader, values: Dictionary
) -> MeshInstance3D:
	var spacing := prepared.chunk.spacing
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("spacing", spacing)
	for name: String in values:
		material.set_shader_parameter(name, values[name])
	var sheet := MeshInstance3D.new()
	sheet.mesh = _grids[mini(prepared.chunk.place.z, GRIDS.size() - 1)]
	sheet.material_override = material
	sheet.custom_aabb = _bounds(prepared).grow(SKIRT * spacing)
	view.add_child(sheet)
	return sheet


func _add_objects(view: Node3D, prepared: Prepared, kind: int) -> void:
	var buffer: PackedFloat32Array = prepared.instances[kind]
	var many := MultiMesh.new()
	many.transform_format = MultiMesh.TRANSFORM_3D
	many.use_colors = true
	# Or Godot would work it out from every instance.
	many.custom_aabb = _bounds(prepared).grow(30 * prepared.chunk.spacing)
	many.mesh = _models[kind]
	@warning_ignore("integer_division")
	many.instance_count = buffer.size() / Prepared.INSTANCE
	many.buffer = buffer
	var node := MultiMeshInstance3D.new()
	node.multimesh = many
	view.add_child(node)


func _bounds(prepared: Prepared) -> AABB:
	var width := Chunk.CELLS * prepared.chunk.spacing
	return AABB(
		Vector3(0, prepared.lowest, 0), Vector3(width, prepared.highest - prepared.lowest, width)
	)
