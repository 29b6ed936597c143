## Joins the rooms. Each digs its half of a link, as far as a gate on its cell's border. Gates keep
## away from the corners and all else stays within the room's own cells, so no two links can meet.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")
const FIRST_GATE = 4
const LAST_GATE = 10
const RIM = 6
const CORRIDOR_WIDTHS = [1, 1, 1, 2, 3]
const MOUTH_WIDTHS = [1, 2, 2, 3, 3]


static func dig(plan: PgFloor) -> void:
	for room in plan.rooms:
		if room.is_cave():
			_place_cave(plan, room)
	for room in plan.rooms:
		for side in [PgRoom.EAST, PgRoom.SOUTH]:
			if room.neighbours[side] == PgRoom.NONE:
				continue
			var other: PgRoom = plan.rooms[room.neighbours[side]]
			var gate := _gate(plan, room, other, side)
			var width := _width(plan, room, other, side)
			for half in [[room, side], [other, side ^ 2]]:
				if half[0].is_cave():
					_dig_tunnel(plan, half[0], half[1], gate, width)
				else:
					_dig_corridor(plan, half[0], half[1], gate, width)


## Anywhere in its cell, so that caves line up in no rows, but clear of the plan's rim.
static func _place_cave(plan: PgFloor, room: PgRoom) -> void:
	for axis in range(2):
		var margin := 2 if room.cells[axis] == 1 else 12
		var span: int = room.cells[axis] * PgFloor.PITCH - 2 * margin
		var shift := room.roll(PgRoom.Lot.PLACE + axis, span)
		var place := plan.first_tile(room.corner, axis) + margin + shift
		room.centre[axis] = int(clamp(place, RIM, [plan.width, plan.height][axis] - 1 - RIM))


## The tile of a room's own door.
static func _door(room: PgRoom, side: int) -> int:
	if side == room.locked_side:
		return PgFloor.Tile.LOCKED_DOOR
	return PgFloor.Tile.SECRET_DOOR if room.role == "secret" else PgFloor.Tile.DOOR


## The lane in which the link crosses the border: that of a door, if it can be.
static func _gate(plan: PgFloor, room: PgRoom, other: PgRoom, side: int) -> int:
	var start := plan.first_tile(room.cell, side & 1)
	if room.is_cave() and other.is_cave():
		# No corridor runs along this border, so the gate can lie a tile farther either way.
		var shift := room.roll(PgRoom.Lot.LANE + side, LAST_GATE - FIRST_GATE + 3)
		return start + FIRST_GATE - 1 + shift
	var lane: int = other.middle_lane(side ^ 2) if room.is_cave() else room.middle_lane(side)
	return int(clamp(lane, start + FIRST_GATE, start + LAST_GATE))


## That of the wider door, if either is wide.
static func _width(plan: PgFloor, room: PgRoom, other: PgRoom, side: int) -> int:
	var extra := int(max(room.extra_lanes[side], other.extra_lanes[side ^ 2]))
	if extra > 0:
		return 1 + extra
	var is_plain: bool = max(_door(room, side), _door(other, side ^ 2)) == PgFloor.Tile.DOOR
	if plan.rules.style == "rooms" or room.is_cave() != other.is_cave() or not is_plain:
		return 1
	var widths: Array = MOUTH_WIDTHS if room.is_cave() else CORRIDOR_WIDTHS
	return widths[room.roll(PgRoom.Lot.WIDTH + side, widths.size())]


## How x or y changes toward this side.
static func _outward(side: int) -> int:
	return PgRoom.STEPS[side][0] + PgRoom.STEPS[side][1]


## The last row or column of its own cell on this side.
static func _border(plan: PgFloor, room: PgRoom, side: int) -> int:
	var first := plan.first_tile(room.cell, 1 - (side & 1))
	return first + PgFloor.PITCH - 1 if _outward(side) > 0 else first


## Straight out from the door, along the border, and through the gate.
static func _dig_corridor(plan: PgFloor, room: PgRoom, side: int, gate: int, width: int) -> void:
	var wall: int = room.edges[side] + _outward(side)
	var lane := room.middle_lane(side)
	var border := _border(plan, room, side)
	var inside := border - _outward(side)
	var first := int(max(lane - (width - 1) / 2, room.first_lane(side)))
	var last := int(min(lane + width / 2, room.last_lane(side)))
	var mouth := [gate - (width - 1) / 2, gate + width / 2]
	var bend := [min(first, mouth[0]), max(last, mouth[1])]
	# A great hall's corridor may pass other rooms' cells, so it stays a tile short of them.
	var turn := inside if room.is_great() else border
	var inner := inside if width > 1 and wall != inside else turn
	_fill(plan, room, side, [wall + _outward(side), turn], [first, last], PgFloor.Tile.CORRIDOR)
	_fill(plan, room, side, [inner, turn], bend, PgFloor.Tile.CORRIDOR)
	_fill(plan, room, side, [turn, border], mouth, PgFloor.Tile.CORRIDOR)
	_dig_door(plan, room, side)


## Against the floor. In a notch, corridor leads to it from the line of the outermost wall.
static func _dig_door(plan: PgFloor, room: PgRoom, side: int) -> void:
	var lanes := [room.lanes[side], room.lanes[side] + room.extra_lanes[side]]
	var wall: int = room.edges[side] + _outward(side)
	var door := wall
	while plan.tiles[plan.place_at(side, door - _outward(side), lanes[0])] == PgFloor.Tile.ROCK:
		door -= _outward(side)
	_fill(plan, room, side, [door, wall], lanes, PgFloor.Tile.CORRIDOR)
	_fill(plan, room, side, [door, door], lanes, _door(room, side))


## A cave's door is its mouth at the gate. From there a line staggers to its centre.
static func _dig_tunnel(plan: PgFloor, room: PgRoom, side: int, gate: int, width: int) -> void:
	var border := _border(plan, room, side)
	var inside := border - _outward(side)
	var mouth := [gate - (width - 1) / 2, gate + width / 2]
	_fill(plan, room, side, [border, border], mouth, _door(room, side))
	_fill(plan, room, side, [inside, inside], mouth, PgFloor.Tile.CORRIDOR)
	var key := Rng.draw(room.key, PgRoom.Lot.TUNNEL + side)
	var place := plan.place_at(side, inside, gate)
	while place != plan.centre_of(room):
		var east: int = room.centre[0] - place % plan.width
		var south: int = room.centre[1] - place / plan.width
		var left := int(abs(east) + abs(south))
		var goes_across: bool = Rng.draw(key, left) % left < abs(east)
		place += int(sign(east)) if goes_across else int(sign(south)) * plan.width
		plan.dig(room, place, PgFloor.Tile.CORRIDOR)


static func _fill(plan: PgFloor, room: PgRoom, side: int, ends: Array, lanes: Array, tile: int):
	for along in range(ends.min(), ends.max() + 1):
		for lane in range(lanes[0], lanes[1] + 1):
			plan.dig(room, plan.place_at(side, along, lane), tile)
