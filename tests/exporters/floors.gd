extends SceneTree
## Describes the floors that it is asked for, as test_runtime.py does ours. For Godot 3 and 4.

const Dungeon = preload("dungeon.gd")
const Asked = preload("asked.gd")


func _init():
	for asked in Asked.FLOORS:
		var rules = load("res://rules_%d.gd" % asked[0]).DUNGEON
		print(_joined(_describe(Dungeon.generate(rules, asked[1], asked[2], asked[3])), "\t"))
	quit()


func _describe(plan):
	var parts = ["floor %d %d %d %s" % ([plan.width] + plan.origin + [_joined(plan.tiles, "")])]
	for room in plan.rooms:
		var values = room.cell + [room.distance, room.role] + room.neighbours + [room.shape]
		parts.append(_joined(values + room.centre + [room.template.get("name", "")], " "))
	for lock in plan.locks:
		parts.append("%d %d %d" % [lock.before, lock.behind, lock.key_room])
	for role in ["enemy", "loot", "mark", "key"]:
		for thing in plan.things:
			if thing.role == role:
				parts.append("%s %d %d %d %s" % [role, thing.x, thing.y, thing.room, thing.name])
	return parts


func _joined(values, between):
	return ("%s" + (between + "%s").repeat(values.size() - 1)) % values
