## What each room will be: its template or shape, and the cells that it takes.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")
const WIDEST_IN_A_CELL = 11
const STRAY_PERCENT = 12

var _plan: PgFloor
var _rules: Dictionary
var _taken := {}
# The corners of the box round all cells in use.
var _least := [0, 0]
var _most := [0, 0]


func _init(plan: PgFloor) -> void:
	_plan = plan
	_rules = plan.rules


## The boss has the first pick of the free cells, and then the other rooms with a role.
func choose_rooms() -> void:
	var turns := [[], [], []]
	for room in _plan.rooms:
		room.key = Rng.draw(Rng.draw(_plan.key, Rng.Stream.PLAN), room.number)
		turns[{"boss": 0, "any": 2}.get(room.role, 1)].append(room)
		_take(room.cell)
	for room in turns[0] + turns[1] + turns[2]:
		_choose(room)

	_plan.origin = _least
	_plan.width = _plan.first_tile(_most, 0) + PgFloor.PITCH
	_plan.height = _plan.first_tile(_most, 1) + PgFloor.PITCH
	for _place in range(_plan.width * _plan.height):
		_plan.tiles.append(PgFloor.Tile.ROCK)
		_plan.owners.append(PgRoom.NONE)


func _choose(room: PgRoom) -> void:
	if room.role != "any":
		_pick_template(room, room.role)
	if not room.has_template() and room.roll(PgRoom.Lot.TEMPLATED, 100) < _rules.template_share:
		_pick_template(room, "any")
	room.shape = PgRoom.Kind.TEMPLATE if room.has_template() else _shape_of(room)
	room.cells = _cells_for(room.stamp) if room.has_template() else _spread(room)
	room.corner = _corner_for(room, room.cells)
	for cell in _block(room.corner, room.cells):
		_take(cell)


func _take(cell: Array) -> void:
	_taken[cell] = true
	for axis in range(2):
		_least[axis] = int(min(_least[axis], cell[axis]))
		_most[axis] = int(max(_most[axis], cell[axis]))


## By weight among those that fit. Each takes the place of the last with its share.
func _pick_template(room: PgRoom, role: String) -> void:
	var key := Rng.draw(room.key, PgRoom.Lot.TEMPLATE)
	var total := 0
	for number in range(_rules.templates.size()):
		var template: Dictionary = _rules.templates[number]
		var weight := _plan.weight_of(template)
		if template.role != role or weight == 0:
			continue
		var count: int = template.stamps.size()
		var first := room.roll(PgRoom.Lot.TURN, count)
		for turn in range(first, first + count):
			var stamp: Dictionary = template.stamps[turn % count]
			if _fits(room, stamp):
				total += weight
				if Rng.draw(key, number) % total < weight:
					room.template = template
					room.stamp = stamp
				break


func _fits(room: PgRoom, stamp: Dictionary) -> bool:
	for side in range(4):
		if room.neighbours[side] != PgRoom.NONE and stamp.lanes[side].size() == 0:
			return false
	return _corner_for(room, _cells_for(stamp)).size() > 0


## A room over several cells keeps a tile farther from their edge, so it needs more.
func _cells_for(stamp: Dictionary) -> Array:
	var width: int = stamp.rows[0].length()
	var height: int = stamp.rows.size()
	var widest: int = WIDEST_IN_A_CELL - 2 * int(max(width, height) > WIDEST_IN_A_CELL)
	return [1 + int(width > widest), 1 + int(height > widest)]


func _shape_of(room: PgRoom) -> int:
	if _rules.style == "rooms":
		return PgRoom.Kind.RECTANGLE
	var is_cave: bool = _rules.style == "caves"
	if _rules.style == "mixed":
		# The caves are the nearer or the farther half of the floor, and a few strays.
		var is_far := 2 * room.distance > _plan.boss.distance
		var is_stray := room.role == "any" and room.roll(PgRoom.Lot.CAVE, 100) < STRAY_PERCENT
		is_cave = (is_far != is_stray) != (_plan.rooms[0].roll(PgRoom.Lot.CAVE, 3) == 0)
	return PgRoom.Kind.CAVE if is_cave else room.roll(PgRoom.Lot.SHAPE, PgRoom.Kind.CAVE)


## Four cells or else two, for a great hall that has the space.
func _spread(room: PgRoom) -> Array:
	var is_boss := room.role == "boss"
	var is_wanted: bool = (0 if is_boss else room.roll(PgRoom.Lot.GREAT, 100)) < _rules.great_halls
	if _rules.style == "rooms" or room.role in ["shop", "secret"] or not is_wanted:
		return [1, 1]
	var lot := room.roll(PgRoom.Lot.SPREAD, 6)
	for cells in [[2, 2], [1 + lot % 2, 2 - lot % 2], [2 - lot % 2, 1 + lot % 2]]:
		if (cells[0] != cells[1] or is_boss or lot < 2) and _corner_for(room, cells).size() > 0:
			return cells
	return [1, 1]


## The first cell of a free block that holds the room's own, within the grid's bounds; or empty.
func _corner_for(room: PgRoom, cells: Array) -> Array:
	var first := room.roll(PgRoom.Lot.CORNER, 4)
	for turn in range(first, first + 4):
		var corner := [room.cell[0] - turn % cells[0], room.cell[1] - turn / 2 % cells[1]]
		var taken := 0
		for cell in _block(corner, cells):
			taken += int(_taken.has(cell))
		var is_within := true
		for axis in range(2):
			var stop := int(max(_most[axis] + 1, corner[axis] + cells[axis]))
			if stop - min(_least[axis], corner[axis]) > [_rules.columns, _rules.rows][axis]:
				is_within = not _rules.bounded
		if taken == 1 and is_within:
			return corner
	return []


func _block(corner: Array, cells: Array) -> Array:
	var block := []
	for y in range(cells[1]):
		for x in range(cells[0]):
			block.append([corner[0] + x, corner[1] + y])
	return block
