extends RefCounted
## Which chunks are wanted round a point, and which to show. Places are (column, row, level).

## A chunk is split into four while the point is within this share of its width.
const NEAR = 0.7
## It stays split a little farther, so that pacing about does not make it again and again.
const SLACK = 1.15
## The land's end, in chunks of level 0 from its origin.
const END = 1 << 17
const QUARTERS: Array[Vector3i] = [
	Vector3i(0, 0, -1), Vector3i(1, 0, -1), Vector3i(0, 1, -1), Vector3i(1, 1, -1)
]

## For each place that is wanted, how far it is in its own widths.
var wanted := {}
var _roots: Array[Vector3i] = []
## For each place that is split, its quarters.
var _split := {}


## x and z are in chunks of level 0.
func aim(x: float, z: float, coarsest: int) -> void:
	var was_split := _split
	wanted = {}
	_split = {}
	_roots.clear()
	var end := maxi(END >> coarsest, 1)
	var middle := Vector2i(floori(x) >> coarsest, floori(z) >> coarsest)
	for row in range(maxi(middle.y - 1, -end), mini(middle.y + 2, end)):
		for column in range(maxi(middle.x - 1, -end), mini(middle.x + 2, end)):
			_roots.append(Vector3i(column, row, coarsest))
			_add(_roots[-1], x, z, was_split)


## The places to show, of those that are `ready`. They cover each spot once at most.
func cover(ready: Dictionary) -> Dictionary:
	var shown := {}
	var waiting := _roots.duplicate()
	while not waiting.is_empty():
		var place: Vector3i = waiting.pop_back()
		if _split.has(place) and (ready.has_all(_split[place]) or not ready.has(place)):
			waiting.append_array(_split[place])
		elif ready.has(place):
			shown[place] = true
	return shown


func _add(place: Vector3i, x: float, z: float, was_split: Dictionary) -> void:
	var width := 1 << place.z
	var away := Vector2(x / width - place.x - 0.5, z / width - place.y - 0.5).abs()
	wanted[place] = Vector2(maxf(away.x - 0.5, 0), maxf(away.y - 0.5, 0)).length()
	if place.z == 0 or wanted[place] >= NEAR * (SLACK if was_split.has(place) else 1.0):
		return
	_split[place] = []
	for quarter in QUARTERS:
		_split[place].append(Vector3i(2 * place.x, 2 * place.y, place.z) + quarter)
		_add(_split[place][-1], x, z, was_split)
