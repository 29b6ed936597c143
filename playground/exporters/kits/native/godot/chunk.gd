extends RefCounted
## A chunk's bytes, as pg_land.h describes them. Its y, which runs south, is Godot's z.

const SIDE = 257
const CELLS = SIDE - 1
## The numbers in one of its objects, entrances and pieces of river, and in a sample's splat.
const OBJECT = 7
const ENTRANCE = 4
const RIVER = 8
const COVERS = 5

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
