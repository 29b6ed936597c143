## Digs the rooms that have walls, and chooses where their doors will be.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")

# Tiles from a room's centre to its edge.
const LEAST_REACH = 2
const MOST_REACH = 5


static func build_rooms(plan: PgFloor) -> void:
	for room in plan.rooms:
		if room.shape == PgRoom.Kind.TEMPLATE:
			_build_template(plan, room)
		elif plan.rules.style == "rooms":
			_build_rectangle(plan, room)
		elif not room.is_cave():
			_build_hall(plan, room)


## Round its cell's middle, with the doors in line with that.
static func _build_rectangle(plan: PgFloor, room: PgRoom) -> void:
	for axis in range(2):
		room.centre[axis] = plan.first_tile(room.cell, axis) + PgFloor.PITCH / 2
	for side in range(4):
		var drawn: int = LEAST_REACH + (Rng.draw(room.key, PgRoom.Lot.REACH + side) >> 30)
		var reach: int = {"boss": MOST_REACH, "secret": LEAST_REACH}.get(room.role, drawn)
		var along: int = 1 - (side & 1)
		room.edges[side] = room.centre[along] + reach * PgRoom.STEPS[side][along]
		room.lanes[side] = room.centre[side & 1]
	for y in range(room.edges[PgRoom.NORTH], room.edges[PgRoom.SOUTH] + 1):
		for x in range(room.edges[PgRoom.WEST], room.edges[PgRoom.EAST] + 1):
			plan.dig(room, y * plan.width + x, PgFloor.Tile.FLOOR)


static func _build_hall(plan: PgFloor, room: PgRoom) -> void:
	var across := _place_hall(plan, room, 0)
	var down := _place_hall(plan, room, 1)
	var x: int = room.centre[0]
	var y: int = room.centre[1]
	room.edges = [y - down, x + across, y + down, x - across]
	for south in range(-down, down + 1):
		for east in range(-across, across + 1):
			if _is_floor(room, east, south, across, down):
				plan.dig(room, (y + south) * plan.width + x + east, PgFloor.Tile.FLOOR)

	for side in range(4):
		# A door keeps off the corners, so that a wide corridor can meet it.
		var lanes := []
		var run := 0
		for lane in range(room.first_lane(side), room.last_lane(side) + 1):
			var tile: int = plan.tiles[plan.place_at(side, room.edges[side], lane)]
			run = run + 1 if tile == PgFloor.Tile.FLOOR else 0
			if run >= 3:
				lanes.append(lane - 1 - room.first_lane(side))
		_choose_lane(room, side, lanes)


## Sets its centre along one axis, and gives its reach from there.
static func _place_hall(plan: PgFloor, room: PgRoom, axis: int) -> int:
	var margin := 3 if room.is_great() else 2
	var span: int = room.cells[axis] * PgFloor.PITCH - 2 * margin
	var reach := (span - 1) / 2
	if room.role == "secret":
		reach = LEAST_REACH
	elif room.role != "boss":
		reach = int(max(reach - room.roll(PgRoom.Lot.SIZE + axis, 3), margin + 1))
	var shift := room.roll(PgRoom.Lot.PLACE + axis, span - 2 * reach)
	room.centre[axis] = plan.first_tile(room.corner, axis) + margin + reach + shift
	return reach


## For a tile so far from the centre, in a room that reaches so far.
static func _is_floor(room: PgRoom, east: int, south: int, across: int, down: int) -> bool:
	var x := int(abs(east))
	var y := int(abs(south))
	var shorter := int(min(across, down))
	if room.shape == PgRoom.Kind.L:
		var notch := room.roll(PgRoom.Lot.NOTCH, 4)
		return (east if notch & 1 else -east) < 1 or (south if notch & 2 else -south) < 1
	if room.shape == PgRoom.Kind.CROSS:
		return x <= across / 2 or y <= down / 2
	if room.shape == PgRoom.Kind.ROUND:
		# A long one has straight sides between two round ends.
		x = int(max(x - across + shorter, 0))
		y = int(max(y - down + shorter, 0))
		return x * x + y * y <= shorter * shorter + shorter
	if room.shape == PgRoom.Kind.PILLARED and shorter > LEAST_REACH:
		# Two rows along its length. They are left as rock, which is walled later.
		var aside := y if across >= down else x
		var from_end := across - x if across >= down else down - y
		return aside != (shorter + 1) / 2 or from_end % 2 == 0
	return true


static func _build_template(plan: PgFloor, room: PgRoom) -> void:
	var rows: Array = room.stamp.rows
	var width: int = rows[0].length()
	var left: int = plan.first_tile(room.corner, 0) + (room.cells[0] * PgFloor.PITCH - width) / 2
	var top: int = (
		plan.first_tile(room.corner, 1) + (room.cells[1] * PgFloor.PITCH - rows.size()) / 2
	)
	room.centre = [left + room.stamp.centre[0], top + room.stamp.centre[1]]
	room.edges = [top, left + width - 1, top + rows.size() - 1, left]
	for y in range(rows.size()):
		for x in range(width):
			var letter: String = rows[y][x]
			var place: int = (top + y) * plan.width + left + x
			if letter != "#":
				plan.dig(
					room, place, PgFloor.Tile.OBSTACLE if letter == "*" else PgFloor.Tile.FLOOR
				)
			if room.template.marks.has(letter):
				plan.add_thing("mark", room.template.marks[letter], place)
	for side in range(4):
		_choose_lane(room, side, room.stamp.lanes[side], room.stamp.widths[side])


## The lanes count from the first of their side.
static func _choose_lane(room: PgRoom, side: int, lanes: Array, widths := []) -> void:
	if room.neighbours[side] != PgRoom.NONE:
		var chosen := room.roll(PgRoom.Lot.LANE + side, lanes.size())
		room.lanes[side] = room.first_lane(side) + lanes[chosen]
		if widths.size() > 0:
			room.extra_lanes[side] = widths[chosen] - 1
