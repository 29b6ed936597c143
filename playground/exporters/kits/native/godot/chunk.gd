extends RefCounted
## A chunk's bytes, as pg_land.h describes them. Its y, which runs south, is Godot's z.

const SIDE = 257
const CELLS = SIDE - 1
## The numbers in one of its objects, entrances and pieces of river, and in a sample's splat.
const OBJECT = 7
const ENTRANCE = 4
const RIVER = 8
const COVERS = 5
## In samples of level 0: how far round an open spot there is no water and no wood.
const CLEARING = 16

## Its column, row and level.
var place: Vector3i
var left: float
var top: float
var spacing: float
var heights: PackedByteArray
var water: PackedByteArray
var splat: PackedByteArray
var colours: PackedByteArray
var biomes: PackedByteArray
var objects: PackedByteArray
var entrances: PackedByteArray
var rivers: PackedByteArray


## Of its heights or its water, at so many metres from its north-west corner.
func value_at(grid: PackedByteArray, x: float, z: float) -> float:
	var at := Vector2(x, z) / spacing
	var cell := Vector2i(at).clamp(Vector2i.ZERO, Vector2i.ONE * (CELLS - 1))
	var first := 4 * (cell.y * SIDE + cell.x)
	var below := first + 4 * SIDE
	var north := lerpf(grid.decode_float(first), grid.decode_float(first + 4), at.x - cell.x)
	var south := lerpf(grid.decode_float(below), grid.decode_float(below + 4), at.x - cell.x)
	return lerpf(north, south, at.y - cell.y)


## Its dry sample with no woods that is nearest a position on the land. Empty if it has none.
func open_spot_near(x: float, z: float) -> PackedFloat64Array:
	var wanted := Vector2(x - left, z - top) / spacing
	var best := Vector2.INF
	for row in range(CLEARING, SIDE - CLEARING, 4):
		for column in range(CLEARING, SIDE - CLEARING, 4):
			var spot := Vector2(column, row)
			if spot.distance_to(wanted) < best.distance_to(wanted) and _is_open(column, row):
				best = spot
	return [left + best.x * spacing, top + best.y * spacing] if best.is_finite() else []


func _is_open(column: int, row: int) -> bool:
	var reach := CLEARING >> place.z
	for down in range(-reach, reach + 1, 4):
		for across in range(-reach, reach + 1, 4):
			var at := 4 * ((row + down) * SIDE + column + across)
			if water.decode_float(at) > heights.decode_float(at) or colours[at + 3]:
				return false
	return true
