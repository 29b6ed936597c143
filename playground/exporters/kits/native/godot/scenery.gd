extends RefCounted
## Makes the nodes that draw a chunk. All chunks share flat grids, which the shaders raise.

const Batch = preload("batch.gd")
const Chunk = preload("chunk.gd")
const LandSettings = preload("land_settings.gd")
const Look = preload("look/look.gd")
const Prepared = preload("prepared.gd")
## Cells across the ground's grid at level 0, 1, and any other.
const GRIDS = [256, 128, 64]
## In samples: how far a chunk's skirt hangs, which hides the cracks between levels.
const SKIRT = 12
## In patches: how far round the target the objects have their full models.
const NEAR = 3

## The patch that the target is in, from the land's origin.
var middle: Vector2i

var _grids: Array[PlaneMesh] = []
var _settings: LandSettings
var _meshes: Dictionary
var _own_meshes: Dictionary


func _init(settings: LandSettings, own_meshes: Dictionary) -> void:
	_settings = settings
	_meshes = settings.look.meshes_of(settings.models)
	_own_meshes = own_meshes
	Batch.check(own_meshes)
	for cells: int in GRIDS:
		var grid := PlaneMesh.new()
		# The outermost cells become the skirt.
		grid.size = Vector2.ONE * (cells + 2) / cells
		grid.subdivide_width = cells + 1
		grid.subdivide_depth = cells + 1
		grid.get_rid()
		_grids.append(grid)
	# Each is slow the first time, which is better spent now than in a frame of the game.
	for shader: Shader in [Look.GROUND, Look.WATER, Look.GRASS]:
		shader.get_rid()
	settings.look.grass({}, AABB()).free()


## What builds a chunk's nodes under `view`, in steps that are each quick.
func steps(view: Node3D, prepared: Prepared) -> Array[Callable]:
	var land := _uniforms(prepared)
	var found: Array[Callable] = []
	prepared.filled_for = _middle_in(prepared)
	for name: String in prepared.images:
		found.append(_upload.bind(prepared, name, land))
	found.append(_add_sheet.bind(view, prepared, Look.GROUND, land))
	if prepared.has_water:
		found.append(_add_sheet.bind(view, prepared, Look.WATER, land))
	if prepared.chunk.place.z == 0:
		found.append(_add_grass.bind(view, prepared, land))
	for model: Vector2i in prepared.batches:
		found.append(_add_objects.bind(view, prepared, model))
	return found


## Whether a chunk's objects need `refill`, now that the target is in another patch.
func is_stale(prepared: Prepared) -> bool:
	return not prepared.batches.is_empty() and prepared.filled_for != _middle_in(prepared)


func refill(prepared: Prepared) -> void:
	if is_stale(prepared):
		prepared.filled_for = _middle_in(prepared)
		for batch: Batch in prepared.batches.values():
			_fill(batch, prepared)


## A doorway that faces downhill.
func portal(chunk: Chunk, foot: Vector3) -> MeshInstance3D:
	var rise := Vector3.ZERO
	for way: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var beside := foot + way * _settings.portal_size.x / 2
		rise += way * chunk.value_at(chunk.heights, beside.x, beside.z)
	var node := MeshInstance3D.new()
	node.mesh = _meshes.portal_a
	node.position = foot
	node.rotation.y = atan2(-rise.x, -rise.z)
	node.scale = _settings.portal_size
	return node


## From all patches that are too far for any full model, a chunk looks the same.
func _middle_in(prepared: Prepared) -> Vector2i:
	var place := prepared.chunk.place
	var patch := middle - Vector2i(place.x, place.y) * Prepared.PATCHES
	var is_near := Rect2i(0, 0, Prepared.PATCHES, Prepared.PATCHES).grow(NEAR).has_point(patch)
	return patch if is_near and place.z == 0 else -Vector2i.ONE * (NEAR + 1)


func _fill(batch: Batch, prepared: Prepared) -> void:
	batch.fill(prepared.filled_for, NEAR, 2 * (Prepared.PATCHES + NEAR))


func _uniforms(prepared: Prepared) -> Dictionary:
	return {
		"spacing": Vector2.ONE * prepared.chunk.spacing,
		"skirt": SKIRT * prepared.chunk.spacing,
		"canopy": 0.1 if prepared.batches else 1.0,
		"biome_table": _settings.biome_table,
		"weight_maps": _settings.weight_maps,
	}


## The driver may take a while to find room for a texture, so each is a step of its own.
func _upload(prepared: Prepared, name: String, land: Dictionary) -> void:
	if prepared.images[name] is Image:
		land[name] = ImageTexture.create_from_image(prepared.images[name])
	else:
		land[name] = Texture2DArray.new()
		land[name].create_from_images(prepared.images[name])
	prepared.images.erase(name)


func _add_sheet(view: Node3D, prepared: Prepared, shader: Shader, land: Dictionary) -> void:
	var sheet := MeshInstance3D.new()
	sheet.mesh = _grids[mini(prepared.chunk.place.z, GRIDS.size() - 1)]
	sheet.material_override = _settings.look.material(shader, land)
	sheet.custom_aabb = _bounds(prepared).grow(land.skirt)
	if shader == Look.WATER:
		sheet.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	view.add_child(sheet)


func _add_grass(view: Node3D, prepared: Prepared, land: Dictionary) -> void:
	var grass := _settings.look.grass(land, _bounds(prepared))
	grass.visibility_range_end = _bounds(prepared).size.length() / 2 + Look.TUFTS
	view.add_child(grass)


func _add_objects(view: Node3D, prepared: Prepared, model: Vector2i) -> void:
	var batch: Batch = prepared.batches[model]
	var kind: Dictionary = _settings.kinds[model.x]
	var name: String = kind.models[model.y]
	var bounds := _bounds(prepared).grow(30 * prepared.chunk.spacing)
	batch.add_to(view, _meshes, name, _own_meshes.get(name, _own_meshes.get(kind.name)))
	# Or Godot would work them out from every instance.
	batch.near.multimesh.custom_aabb = bounds
	batch.far.multimesh.custom_aabb = bounds
	# The sixth number is the first one's height.
	batch.far.visibility_range_end = (
		bounds.size.length() / 2 + Batch.SIZES_AWAY * batch.transforms[5]
	)
	_fill(batch, prepared)


func _bounds(prepared: Prepared) -> AABB:
	var width := Chunk.CELLS * prepared.chunk.spacing
	return AABB(
		Vector3(0, prepared.lowest, 0), Vector3(width, prepared.highest - prepared.lowest, width)
	)
