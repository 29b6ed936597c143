extends RefCounted
## A chunk with all that its nodes need, worked out on a worker's thread.

const Batch = preload("batch.gd")
const Chunk = preload("chunk.gd")
## Samples across a patch of collision.
const PATCH = 32
const PATCHES = Chunk.CELLS / PATCH
## Pixels across the picture of the rivers' flow.
const FLOW = 64

var chunk: Chunk
var lowest := INF
var highest := -INF
var has_water := false
## For the shaders, by their uniforms' names: an image, or a list of layers.
var images := {}
## By kind and variant, and the patch round which they have their full models.
var batches := {}
var filled_for: Vector2i
## By patch, each solid object's foot and radius.
var solids := {}


func _init(made: Chunk, kinds: Array, has_objects: bool) -> void:
	chunk = made
	_survey()
	_draw_images()
	if has_objects:
		_list_objects(kinds)


func image(bytes: PackedByteArray, format := Image.FORMAT_RF) -> Image:
	return Image.create_from_data(Chunk.SIDE, Chunk.SIDE, false, format, bytes)


## The heights of a patch, in samples, as a HeightMapShape3D takes them.
func patch_heights(patch: Vector2i) -> PackedFloat32Array:
	var area := Rect2i(patch * PATCH, Vector2i.ONE * (PATCH + 1))
	var heights := image(chunk.heights).get_region(area).get_data().to_float32_array()
	if chunk.spacing != 1:
		for at in heights.size():
			heights[at] /= chunk.spacing
	return heights


func _survey() -> void:
	var heights := chunk.heights.to_float32_array()
	var water := chunk.water.to_float32_array()
	for at in range(0, heights.size(), 3):
		lowest = minf(lowest, heights[at])
		highest = maxf(highest, maxf(heights[at], water[at]))
		has_water = has_water or water[at] > heights[at]
	has_water = has_water or not chunk.rivers.is_empty()


func _draw_images() -> void:
	var covers: Array[Image] = []
	images = {
		"heights": image(chunk.heights),
		"water": image(chunk.water),
		"colours": image(chunk.colours, Image.FORMAT_RGBA8),
		"biomes": image(chunk.biomes, Image.FORMAT_R8),
		"currents": _flow(),
		"splat": covers,
	}
	# With a sample in each row, a column is a cover.
	var samples := Chunk.SIDE * Chunk.SIDE
	var table := Image.create_from_data(Chunk.COVERS, samples, false, Image.FORMAT_R8, chunk.splat)
	for cover in Chunk.COVERS:
		covers.append(
			image(table.get_region(Rect2i(cover, 0, 1, samples)).get_data(), Image.FORMAT_R8)
		)


func _flow() -> Image:
	var flow := Image.create(FLOW, FLOW, false, Image.FORMAT_RGB8)
	var pixel := Chunk.CELLS * chunk.spacing / FLOW
	var rows := chunk.rivers.to_float32_array()
	flow.fill(Color(0.5, 0.5, 0))
	for first in range(0, rows.size() if chunk.place.z < 2 else 0, Chunk.RIVER):
		var from := Vector2(rows[first], rows[first + 1]) / pixel
		var to := Vector2(rows[first + 4], rows[first + 5]) / pixel
		var way := Vector2(0.5, 0.5) + from.direction_to(to) / 2
		var area := Rect2(from, Vector2.ZERO).expand(to).grow(rows[first + 3] / pixel + 1)
		flow.fill_rect(area, Color(way.x, way.y, 0))
	return flow


func _list_objects(kinds: Array) -> void:
	var rows := chunk.objects.to_float32_array()
	for key in _in_order_of_patches(rows):
		var first := key & 0xFFFFFFFF
		var kind := chunk.objects.decode_u32(4 * (first + 6))
		var foot := Vector3(rows[first], rows[first + 2], rows[first + 1])
		var width := rows[first + 3]
		var front := Vector2.from_angle(deg_to_rad(rows[first + 5])) * width
		var model := Vector2i(
			kind, floori(rows[first + 5] + 100 * width) % kinds[kind].models.size()
		)
		if not batches.has(model):
			batches[model] = Batch.new()
			batches[model].grid = Vector2i.ONE * PATCHES
		var batch: Batch = batches[model]
		batch.cells.append(key >> 32)
		batch.transforms.append_array([front.y, 0, front.x, foot.x, 0, rows[first + 4], 0, foot.y])
		batch.transforms.append_array([-front.x, 0, front.y, foot.z])
		var girth: float = kinds[kind].girths[model.y]
		if girth and chunk.place.z == 0:
			var solid := [foot, girth * width, rows[first + 4]]
			solids.get_or_add(_patch_of(foot.x, foot.z), []).append(solid)


## For each object: its patch's number in the high half, and where its row starts in the low.
func _in_order_of_patches(rows: PackedFloat32Array) -> PackedInt64Array:
	var keys := PackedInt64Array()
	for first in range(0, rows.size(), Chunk.OBJECT):
		var patch := _patch_of(rows[first], rows[first + 1])
		keys.append((patch.y * PATCHES + patch.x) << 32 | first)
	keys.sort()
	return keys


func _patch_of(x: float, z: float) -> Vector2i:
	return Vector2i(Vector2(x, z) / chunk.spacing / PATCH).clampi(0, PATCHES - 1)
