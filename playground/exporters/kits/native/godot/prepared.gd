extends RefCounted
## A chunk with all that its nodes need, worked out on a worker's thread.

const Chunk = preload("chunk.gd")
## Samples across a patch of collision.
const PATCH = 32
const PATCHES = Chunk.CELLS / PATCH
## An instance of a MultiMesh is a transform and a colour.
const INSTANCE = 16

var chunk: Chunk
var lowest := INF
var highest := -INF
var has_water := false
## By kind, a MultiMesh's buffer.
var instances := {}
## By patch, each solid object's foot and radius.
var solids := {}


func _init(made: Chunk, kinds: Array, has_objects: bool) -> void:
	chunk = made
	_survey()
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


func _list_objects(kinds: Array) -> void:
	var rows := chunk.objects.to_float32_array()
	for first in range(0, rows.size(), Chunk.OBJECT):
		var kind := chunk.objects.decode_u32(4 * (first + 6))
		var foot := Vector3(rows[first], rows[first + 2], rows[first + 1])
		var width := rows[first + 3]
		var turn := Vector2.from_angle(deg_to_rad(rows[first + 5])) * width
		var shade := 0.85 + rows[first + 5] / 1200
		if not instances.has(kind):
			instances[kind] = PackedFloat32Array()
		instances[kind].append_array([turn.x, 0, -turn.y, foot.x, 0, rows[first + 4], 0, foot.y])
		instances[kind].append_array([turn.y, 0, turn.x, foot.z, shade, shade, shade, 1])
		var girth: float = kinds[kind].girth
		if girth and chunk.place.z == 0:
			var patch := Vector2i(Vector2(foot.x, foot.z) / chunk.spacing / PATCH)
			if not solids.has(patch):
				solids[patch] = []
			solids[patch].append([foot, girth * width, rows[first + 4]])
