## Places a floor's rooms by a random walk, joins them, and finds the boss.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")
const RECENT_ROOMS = 32
const SPROUT_TRIES = 16

var _plan: PgFloor
var _rules: Dictionary
var _rooms: Array
var _grid := {}


func _init(plan: PgFloor) -> void:
	_plan = plan
	_rules = plan.rules
	_rooms = plan.rooms


## False if no floor could meet the rules.
func build() -> bool:
	var count: int = _rules.rooms + Rng.draw(_plan.key, Rng.Stream.COUNT) % (_rules.extra_rooms + 1)
	if _rules.locks >= count or (_rules.bounded and count > _rules.columns * _rules.rows):
		return false
	_lay_spine()
	_grow(count)
	if count - 1 - _plan.boss.distance < _rules.secrets:
		# Too few rooms lie off the way to the boss. From the nucleus enough always do.
		_rooms.clear()
		_grid.clear()
		_lay_nucleus()
		_grow(count)
	var start: Array = _rooms[0].cell
	for room in _rooms:
		room.cell = [room.cell[0] - start[0], room.cell[1] - start[1]]
	return true


func _is_inside(cell: Array) -> bool:
	if not _rules.bounded:
		return true
	return 0 <= cell[0] and cell[0] < _rules.columns and 0 <= cell[1] and cell[1] < _rules.rows


func _is_free(cell: Array) -> bool:
	return _is_inside(cell) and not _grid.has(cell)


## The heading is the side of the step that led there.
func _add(cell: Array, heading: int) -> PgRoom:
	var room := PgRoom.new()
	room.number = _rooms.size()
	room.cell = cell
	room.back = heading ^ 2
	_rooms.append(room)
	_grid[cell] = room
	return room


## The start, and a room for each lock in a line that never doubles back.
func _lay_spine() -> void:
	var key := Rng.draw(_plan.key, Rng.Stream.SPINE)
	var goes_west: bool = _rules.locks > 0 and Rng.draw(key, 0) % 2 == 1
	var onward: int = PgRoom.WEST if goes_west else PgRoom.EAST
	var start := [_rules.columns / 2, _rules.rows / 2]
	if _rules.bounded and _space(_columns_left(start, onward), start[1]) < _rules.locks:
		start = [0 if onward == PgRoom.EAST else _rules.columns - 1, 0]
	var last := _add(start, onward)
	var sides := [PgRoom.NORTH, PgRoom.SOUTH, onward]
	for laid in range(_rules.locks):
		var turn := Rng.draw(key, laid + 1) % 3
		while not _has_space(last, sides[turn], onward, _rules.locks - laid):
			turn = (turn + 1) % 3
		last = _add(PgRoom.beside(last.cell, sides[turn]), sides[turn])


func _columns_left(cell: Array, onward: int) -> int:
	return _rules.columns - 1 - cell[0] if onward == PgRoom.EAST else cell[0]


## The most cells that the spine can still take, having entered a column at this row.
func _space(columns_left: int, y: int) -> int:
	return int(max(y, _rules.rows - 1 - y)) + columns_left * _rules.rows


## Whether the spine can take so many more cells, if it steps to this side.
func _has_space(last: PgRoom, side: int, onward: int, needed: int) -> bool:
	if side == last.back or not _rules.bounded:
		return side != last.back
	var left := _columns_left(last.cell, onward)
	if side == onward:
		return left > 0 and 1 + _space(left - 1, last.cell[1]) >= needed
	var to_edge: int = last.cell[1] if side == PgRoom.NORTH else _rules.rows - 1 - last.cell[1]
	return to_edge > 0 and to_edge + left * _rules.rows >= needed


## A spine that winds from the middle, then rooms breadth first until enough are spare.
func _lay_nucleus() -> void:
	var columns: int = _rules.columns
	var rows: int = _rules.rows
	var locks: int = _rules.locks
	var x := int(clamp(columns - 1 + rows / 2 - locks, 0, (columns - 1) / 2))
	var y := int(clamp(columns + rows - 2 - x - locks, 0, (rows - 1) / 2))
	var heading: int = PgRoom.EAST
	var last := _add([x, y], heading)
	for laid in range(locks):
		var side := heading
		var can_end: bool = _is_inside([last.cell[0], last.cell[1] + locks - laid])
		if can_end or not _is_inside(PgRoom.beside(last.cell, heading)):
			side = PgRoom.SOUTH
			heading ^= 2
		last = _add(PgRoom.beside(last.cell, side), side)
		last.distance = laid + 1

	var queue := [_rooms[0]]
	var deepest := locks
	while queue.size() > 0:
		var room: PgRoom = queue.pop_front()
		if room.number < locks:
			queue.append(_rooms[room.number + 1])
		for side in range(4):
			if _rooms.size() - 1 - deepest >= _rules.secrets:
				return
			if _is_free(PgRoom.beside(room.cell, side)):
				last = _add(PgRoom.beside(room.cell, side), side)
				last.distance = room.distance + 1
				deepest = int(max(deepest, last.distance))
				queue.append(last)


func _grow(count: int) -> void:
	var walk := Rng.draw(_plan.key, Rng.Stream.WALK)
	var sprouts := Rng.draw(_plan.key, Rng.Stream.SPROUTS)
	var steps := 0
	while _rooms.size() < count:
		var key := Rng.draw(sprouts, _rooms.size())
		if Rng.chance(key, 0, _rules.branching) and _sprout(key):
			continue
		var cursor: Array = _rooms.back().cell
		var side := 0
		while _grid.has(cursor):
			side = Rng.draw(walk, steps) >> 30
			steps += 1
			if _is_inside(PgRoom.beside(cursor, side)):
				cursor = PgRoom.beside(cursor, side)
		_add(cursor, side)
	_join(_rules.loops)
	# The spine is long enough for the locks, unless loops cut it short.
	if _plan.boss.distance < _rules.locks:
		_join(0)


## Tries to add a dead end: a room beside a recent one that touches no other.
func _sprout(key: int) -> bool:
	var recent := int(min(_rooms.size(), RECENT_ROOMS))
	for attempt in range(1, SPROUT_TRIES + 1):
		var bits := Rng.draw(key, attempt)
		var cell := PgRoom.beside(_rooms[_rooms.size() - 1 - (bits >> 2) % recent].cell, bits & 3)
		var touching := 0
		for side in range(4):
			touching += int(_grid.has(PgRoom.beside(cell, side)))
		if _is_free(cell) and touching == 1:
			_add(cell, bits & 3)
			return true
	return false


## The way that each room was entered is a door; any other shared wall, by chance.
func _join(loops: int) -> void:
	var key := Rng.draw(_plan.key, Rng.Stream.LOOPS)
	for room in _rooms:
		room.distance = -1
		for side in range(4):
			var other: PgRoom = _grid.get(PgRoom.beside(room.cell, side))
			if other == null or other.number > room.number:
				continue
			var is_door: bool = side == room.back or Rng.chance(key, 4 * room.number + side, loops)
			room.neighbours[side] = other.number if is_door else PgRoom.NONE
			other.neighbours[side ^ 2] = room.number if is_door else PgRoom.NONE
	_measure()


## The boss has the first of the farthest rooms that has the fewest doors.
func _measure() -> void:
	var queue := [_rooms[0]]
	queue[0].distance = 0
	for done in range(_rooms.size()):
		for other in queue[done].neighbours:
			if other != PgRoom.NONE and _rooms[other].distance < 0:
				_rooms[other].distance = queue[done].distance + 1
				queue.append(_rooms[other])
	var boss: PgRoom = _rooms[0]
	for room in _rooms:
		for other in room.neighbours:
			if other != PgRoom.NONE and _rooms[other].distance < room.distance:
				room.parent = other
				break
		var is_as_far: bool = room.distance == boss.distance
		if room.distance > boss.distance or (is_as_far and room.door_count() < boss.door_count()):
			boss = room
	_plan.boss = boss
