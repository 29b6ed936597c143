extends SceneTree
## Describes the floors that it is asked for, as test_runtime.py does ours. For Godot 3.

const Dungeon = preload("dungeon.gd")


func _init():
	var asked = File.new()
	var answers = File.new()
	asked.open("res://asked.txt", File.READ)
	answers.open("res://answers.txt", File.WRITE)
	for line in asked.get_as_text().split("\n", false):
		var words = line.split(" ")
		var rules = load("res://rules_%s.gd" % words[0]).DUNGEON
		var plan = Dungeon.generate(rules, int(words[1]), int(words[2]), int(words[3]))
		answers.store_line(PoolStringArray(_describe(plan)).join("\t"))
	answers.close()
	quit()


func _describe(plan):
	var tiles = PoolStringArray(plan.tiles).join("")
	var parts = ["floor %d %d %d %s" % ([plan.width] + plan.origin + [tiles])]
	for room in plan.rooms:
		var values = room.cell + [room.distance, room.role] + room.neighbours + [room.shape]
		parts.append(PoolStringArray(values + room.centre + [room.template.get("name", "")]).join(" "))
	for lock in plan.locks:
		parts.append("%d %d %d" % [lock.before, lock.behind, lock.key_room])
	for role in ["enemy", "loot", "mark", "key"]:
		for thing in plan.things:
			if thing.role == role:
				parts.append("%s %d %d %d %s" % [role, thing.x, thing.y, thing.room, thing.name])
	return parts
