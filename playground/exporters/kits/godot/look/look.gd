@tool
extends Resource
## Makes the materials of the land and of what stands on it, and keeps them all in one light.

const GROUND = preload("ground.gdshader")
const WATER = preload("water.gdshader")
const GRASS = preload("grass.gdshader")
const SKY = preload("sky.gdshader")
const MODEL = preload("model.gdshader")
const LEAVES = preload("leaves.gdshader")
const GLOWS = {"flames": Vector2(1, 0), "windows": Vector2(0, 1)}
## Tufts of grass from the camera to where it ends, and the blades in each.
const TUFTS = 48
const BLADES = 7
## The numbers in a row of `lights`, and the hour that holds in a scene with no sun.gd.
const ROW = 10
const AFTERNOON = 15.0

## The ground's materials, a layer for each.
@export var colours: TextureLayered
@export var reliefs: TextureLayered
## Each one's mean colour with its opacity, and its repeats in a metre.
@export var means: PackedFloat32Array
@export var scales: PackedFloat32Array
## At even steps from midnight to midnight: the shaders' `sun`, and then how dark it is.
@export var lights: PackedFloat32Array

var _shared := {}
## To the materials that it has made.
var _references: Array[WeakRef] = []
var _models := {}
var _own_names := RegEx.create_from_string("^(palette|windows|flames|[0-9a-f]{12})(_|$)")
var _grass: MultiMesh


func material(shader: Shader, values := {}) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = shader
	var takes_srgb := RenderingServer.get_rendering_device() == null
	if _shared.is_empty():
		_shared = light_at(AFTERNOON).merged({"adds_in_srgb": takes_srgb})
	var all := {
		"takes_srgb": takes_srgb,
		"material_colours": colours,
		"material_reliefs": reliefs,
		"material_means": means,
		"material_scales": scales,
	}
	all.merge(_shared)
	all.merge(values)
	for name: String in all:
		made.set_shader_parameter(name, all[name])
	if _references.size() % 256 == 255:
		_forget_freed()
	_references.append(weakref(made))
	return made


## The uniforms `sun` and `darkness`.
func light_at(hour: float) -> Dictionary:
	var at := fposmod(hour, 24) / 24 * (lights.size() / float(ROW) - 1)
	var row := range(int(at) * ROW, int(at + 1) * ROW).map(
		func(each: int) -> float: return lerpf(lights[each], lights[each + ROW], at - int(at))
	)
	var columns := [0, 3, 6].map(
		func(first: int) -> Vector3: return Vector3(row[first], row[first + 1], row[first + 2])
	)
	return {"sun": Basis(columns[0], columns[1], columns[2]), "darkness": row[9]}


## Sets these uniforms in every material, also in those that are made later.
func share(values: Dictionary) -> void:
	_shared.merge(values, true)
	_forget_freed()
	for reference in _references:
		for name: String in values:
			reference.get_ref().set_shader_parameter(name, values[name])


## What stands in for a material of an exported model. Any other is left as it is.
func restyled(plain: Material) -> Material:
	if not (plain is BaseMaterial3D and _own_names.search(plain.resource_name)):
		return plain
	var name := plain.resource_name
	if not _models.has(name):
		var values := {"picture": plain.albedo_texture, "glow": GLOWS.get(name, Vector2.ZERO)}
		_models[name] = material(LEAVES if "_" in name else MODEL, values)
	return _models[name]


## The meshes in an imported scene, by their nodes' names, with this look's materials.
func meshes_of(scene: PackedScene) -> Dictionary:
	var meshes := {}
	var root := scene.instantiate()
	for node: MeshInstance3D in root.find_children("*", "MeshInstance3D"):
		var mesh: Mesh = node.mesh.duplicate()
		for surface in mesh.get_surface_count():
			mesh.surface_set_material(surface, restyled(mesh.surface_get_material(surface)))
		meshes[String(node.name)] = mesh
	root.free()
	return meshes


## Grass that grows round the camera, within these bounds. `land` has the uniforms of its maps.
func grass(land: Dictionary, bounds: AABB) -> MultiMeshInstance3D:
	if _grass == null:
		_grass = _rows_of_tufts()
	var node := MultiMeshInstance3D.new()
	node.multimesh = _grass
	node.material_override = material(GRASS, land)
	node.material_override.set_shader_parameter("tufts", TUFTS)
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.custom_aabb = bounds.grow(1)
	return node


func _forget_freed() -> void:
	_references.assign(
		_references.filter(func(each: WeakRef) -> bool: return each.get_ref() != null)
	)


func _rows_of_tufts() -> MultiMesh:
	var corners := PackedVector3Array()
	for column in 2 * TUFTS:
		for blade in BLADES:
			for corner in [-1, 0, 1]:
				corners.append(Vector3(column, blade, corner))
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	var row := ArrayMesh.new()
	row.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var rows := MultiMesh.new()
	rows.transform_format = MultiMesh.TRANSFORM_3D
	rows.mesh = row
	rows.instance_count = 2 * TUFTS
	for number in rows.instance_count:
		rows.set_instance_transform(number, Transform3D.IDENTITY)
	return rows
