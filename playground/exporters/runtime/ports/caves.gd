## Each cave floods outward from its tunnels through soft rock, across cells, and stops short of all
## that another room has dug. So it is in one piece, and has no way out but its doors.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")

# Softness runs from 0 to 255, and is drawn at points so many tiles apart.
const GRAIN = 4
const HARDEST = 40
const BESIDE_TUNNEL = 90
# Rock near this softness lies in winding veins, which make crevices and side passages.
const VEIN = 128
const VEIN_WIDTH = 12
# Squared distance from a cave's centre, in parts of its squared radius.
const ONE_RADIUS = 256
const HEART = 100
const VEIN_END = 800

var _plan: PgFloor
var _stride: int
var _grain := []


func _init(plan: PgFloor) -> void:
	_plan = plan
	_stride = plan.width / GRAIN + 2


func hollow() -> void:
	if not _plan.rules.style in ["caves", "mixed"]:
		return
	var key := Rng.draw(_plan.key, Rng.Stream.CAVES)
	for point in range(_stride * (_plan.height / GRAIN + 2)):
		_grain.append(Rng.draw(key, point) >> 24)
	for room in _plan.rooms:
		if room.is_cave():
			_flood(room)


## Breadth first. A tunnel is corridor until it is reached.
func _flood(room: PgRoom) -> void:
	var across := _radius(room, 0)
	var down := _radius(room, 1)
	var steps := _plan.steps()
	var queue := [_plan.centre_of(room)]
	var was_tunnel := [true]
	_plan.dig(room, queue[0], PgFloor.Tile.FLOOR)
	var done := 0
	while done < queue.size():
		for step in steps:
			var place: int = queue[done] + step
			var is_tunnel: bool = _plan.tiles[place] == PgFloor.Tile.CORRIDOR
			if not is_tunnel:
				if _plan.tiles[place] != PgFloor.Tile.ROCK:
					continue
				var x := place % _plan.width
				var y := place / _plan.width
				var far := _squared(x - room.centre[0], across) + _squared(y - room.centre[1], down)
				var soft := _softness(x, y)
				if not (_gives_way(soft, far, was_tunnel[done]) and _is_clear(room, x, y, soft)):
					continue
			_plan.dig(room, place, PgFloor.Tile.FLOOR)
			queue.append(place)
			was_tunnel.append(is_tunnel)
		done += 1


func _radius(room: PgRoom, axis: int) -> int:
	if room.role == "secret":
		return 3
	var least := 4 if room.cells[axis] == 1 else 8
	return least + (4 if room.role == "boss" else room.roll(PgRoom.Lot.SIZE + axis, 5))


func _squared(offset: int, radius: int) -> int:
	return ONE_RADIUS * offset * offset / (radius * radius)


## Value noise.
func _softness(x: int, y: int) -> int:
	var first: int = y / GRAIN * _stride + x / GRAIN
	var east: int = x % GRAIN
	var south: int = y % GRAIN
	var upper: int = _grain[first] * (GRAIN - east) + _grain[first + 1] * east
	var lower: int = _grain[first + _stride] * (GRAIN - east) + _grain[first + _stride + 1] * east
	return (upper * (GRAIN - south) + lower * south) / (GRAIN * GRAIN)


func _gives_way(soft: int, far: int, is_beside_tunnel: bool) -> bool:
	var in_chamber: bool = far < max(3 * (soft - HARDEST), HEART)
	var in_vein: bool = abs(soft - VEIN) < VEIN_WIDTH and far < VEIN_END
	return in_chamber or in_vein or (is_beside_tunnel and soft > BESIDE_TUNNEL)


## Two tiles of rock lie between rooms, and one beside a door. The plan's rim is ragged.
func _is_clear(room: PgRoom, x: int, y: int, soft: int) -> bool:
	var rim := 2 + (255 - soft) / 40
	if x < rim or y < rim or x >= _plan.width - rim or y >= _plan.height - rim:
		return false
	var owners := _plan.owners
	for south in range(-2, 3):
		var middle: int = (y + south) * _plan.width + x
		for place in range(middle - 2, middle + 3):
			if owners[place] == PgRoom.NONE or owners[place] == room.number:
				continue
			if (
				(abs(place - middle) < 2 and abs(south) < 2)
				or _plan.tiles[place] < PgFloor.Tile.DOOR
			):
				return false
	return true
