## Walls, and what stands on the floor: stairs, obstacles, enemies, loot and keys.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")
const SPOT_PERCENT = 60
const HOARD = 10

var _plan: PgFloor
var _floors: int
# What an index gains to the eight tiles round one, in order.
var _ring: Array
var _taken := {}


func _init(plan: PgFloor, floors: int) -> void:
	var width := plan.width
	_plan = plan
	_floors = floors
	_ring = [-width, 1 - width, 1, width + 1, width, width - 1, -1, -1 - width]


func furnish() -> void:
	for mark in _plan.things:
		_taken[mark.y * _plan.width + mark.x] = true
	if _plan.depth < _floors - 1:
		_plan.dig(_plan.boss, _plan.centre_of(_plan.boss), PgFloor.Tile.STAIRS_DOWN)
	var tiles := _plan.tiles
	for y in range(_plan.height):
		var row_key := Rng.draw(Rng.draw(_plan.key, Rng.Stream.SPOTS), y)
		var first: int = y * _plan.width
		for place in range(first, first + _plan.width):
			if tiles[place] <= PgFloor.Tile.WALL:
				continue
			for step in _ring:
				if tiles[place + step] == PgFloor.Tile.ROCK:
					tiles[place + step] = PgFloor.Tile.WALL
			if tiles[place] == PgFloor.Tile.FLOOR:
				_throw_dart(place, Rng.draw(row_key, place - first))
	for number in range(_plan.locks.size()):
		var room: PgRoom = _plan.rooms[_plan.locks[number].key_room]
		_plan.add_thing("key", str(number + 1), _beside(_plan.centre_of(room)))


## The row and column of a room's centre are kept clear.
func _throw_dart(place: int, key: int) -> void:
	var room: PgRoom = _plan.rooms[_plan.owners[place]]
	if room.has_template() and not room.template.populated:
		return
	var rules := _plan.rules
	var has_hoard := room.role == "treasure" or room.role == "secret"
	if place % _plan.width == room.centre[0] or place / _plan.width == room.centre[1]:
		var is_free_centre := place == _plan.centre_of(room) and not _taken.has(place)
		if is_free_centre and has_hoard and rules.loot > 0:
			_spawn("loot", place, key)
	elif key % 100 < SPOT_PERCENT and _is_spot(room, place):
		_taken[place] = true
		if Rng.draw(key, 0) % 10000 < rules.enemies * _danger(room):
			_spawn("enemy", place, key)
		elif Rng.chance(key, 1, rules.loot * (HOARD if has_hoard else 1)):
			_spawn("loot", place, key)
		elif Rng.chance(key, 2, rules.obstacles) and not room.has_template():
			_plan.dig(room, place, PgFloor.Tile.OBSTACLE)


## The room's difficulty as a percentage.
func _danger(room: PgRoom) -> int:
	if room.distance == 0 or room.role == "shop":
		return 0
	return (100 * _plan.depth + 100 * room.distance / _plan.boss.distance) / _floors


## Apart from other spots and doors, and with one stretch of floor round it to pass by.
func _is_spot(room: PgRoom, place: int) -> bool:
	for south in range(-2, 3):
		var reach := 1 if abs(south) == 2 else 2
		for east in range(-reach, reach + 1):
			if _taken.has(place + south * _plan.width + east):
				return false
	var open := 0
	var stretches := 0
	var last: int = _plan.tiles[place + _ring.back()]
	for step in _ring:
		var tile: int = _plan.tiles[place + step]
		if tile > PgFloor.Tile.FLOOR:
			return false
		if tile == PgFloor.Tile.FLOOR:
			open += 1
			stretches += int(last != PgFloor.Tile.FLOOR)
		last = tile
	# In a cave's nooks a thing would seem to stand in the rock.
	return stretches <= 1 and (open >= 7 or not room.is_cave())


## A kind drawn by weight, if this floor has any.
func _spawn(role: String, place: int, key: int) -> void:
	_taken[place] = true
	var kinds := []
	var total := 0
	for kind in _plan.rules.spawns:
		if kind.role == role:
			kinds.append(kind)
			total += _plan.weight_of(kind)
	var left := Rng.draw(key, 3) % int(max(total, 1))
	for kind in kinds:
		left -= _plan.weight_of(kind)
		if left < 0:
			_plan.add_thing(role, kind.name, place)
			return


## The first floor next to a tile, from the east round, or else the tile itself.
func _beside(place: int) -> int:
	for step in [1, _plan.width, -1, -_plan.width]:
		if _plan.tiles[place + step] == PgFloor.Tile.FLOOR:
			return place + step
	return place
