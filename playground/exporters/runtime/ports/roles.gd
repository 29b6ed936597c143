## Locks, keys and special rooms. A room's door to its parent, the next room toward the start, is
## never walled up, so no distance changes.

const Rng = preload("rng.gd")
const PgRoom = preload("room.gd")
const PgFloor = preload("floor.gd")

# Rooms are sorted as integers, with each one's number in the lowest bits.
const NUMBER_BITS = 22


static func assign(plan: PgFloor) -> void:
	plan.rooms[0].role = "start"
	plan.boss.role = "boss"
	for side in range(4):
		if plan.rules.boss_in_dead_end and plan.boss.neighbours[side] != plan.boss.parent:
			_wall_up(plan, plan.boss, side)

	var distances := {}
	for room in plan.rooms:
		if room.number > 0:
			distances[room.number] = room.distance
	var outward := _sorted(plan, distances)
	_place_locks(plan, outward)
	_hide_keys(plan)
	_pick_special_rooms(plan)

	# Secret rooms, and all behind them, join the boss's zone, which holds no key.
	for room in outward:
		if room.role == "secret" or plan.rooms[room.parent].zone == plan.locks.size():
			room.zone = plan.locks.size()
	_hide_keys(plan)


## The rooms that have a rank, from the lowest.
static func _sorted(plan: PgFloor, ranks: Dictionary) -> Array:
	var order := []
	for number in ranks:
		order.append((ranks[number] << NUMBER_BITS) + number)
	order.sort()
	for at in range(order.size()):
		order[at] = plan.rooms[order[at] % (1 << NUMBER_BITS)]
	return order


static func _wall_up(plan: PgFloor, room: PgRoom, side: int) -> void:
	if room.neighbours[side] != PgRoom.NONE:
		plan.rooms[room.neighbours[side]].neighbours[side ^ 2] = PgRoom.NONE
		room.neighbours[side] = PgRoom.NONE


## At even steps on the way to the boss. A zone is what lies between two.
static func _place_locks(plan: PgFloor, outward: Array) -> void:
	var behind := plan.boss
	for number in range(plan.rules.locks, 0, -1):
		while behind.distance > plan.boss.distance * number / plan.rules.locks:
			behind = plan.rooms[behind.parent]
		var before: PgRoom = plan.rooms[behind.parent]
		behind.zone = number
		before.locked_side = before.neighbours.find(behind.number)
		plan.locks.push_front({"before": before.number, "behind": behind.number})
	for room in outward:
		room.zone = int(max(room.zone, plan.rooms[room.parent].zone))
		for side in range(4):
			if room.neighbours[side] in [PgRoom.NONE, room.parent]:
				continue
			var other: PgRoom = plan.rooms[room.neighbours[side]]
			if other.distance < room.distance and other.zone != room.zone:
				_wall_up(plan, room, side)


## Each lies in the zone before its lock: in the farthest dead end, or farthest room.
static func _hide_keys(plan: PgFloor) -> void:
	var best := {}
	for room in plan.rooms:
		var is_dead_end: bool = room.number > 0 and room.door_count() == 1
		var hiding: int = room.distance + (int(is_dead_end) << 32)
		if room.zone < plan.locks.size() and hiding > best.get(room.zone, -1):
			best[room.zone] = hiding
			plan.locks[room.zone]["key_room"] = room.number


## Dead ends first, then rooms off the way to the boss, then those with no key, then by lot.
static func _pick_special_rooms(plan: PgFloor) -> void:
	var key := Rng.draw(plan.key, Rng.Stream.SPECIALS)
	var ranks := {}
	for room in plan.rooms:
		ranks[room.number] = Rng.draw(key, room.number) + (int(room.door_count() != 1) << 34)
	var on_the_way := plan.boss.number
	while on_the_way != PgRoom.NONE:
		ranks[on_the_way] += 1 << 33
		on_the_way = plan.rooms[on_the_way].parent
	for lock in plan.locks:
		ranks[lock.key_room] += 1 << 32
	ranks.erase(0)
	ranks.erase(plan.boss.number)

	var best := _sorted(plan, ranks)
	var rules := plan.rules
	for pick in [["secret", rules.secrets], ["treasure", rules.treasure], ["shop", rules.shops]]:
		for _each in range(min(pick[1], best.size())):
			best.pop_front().role = pick[0]
