extends SceneTree
## Prints the top floor's tiles as rows of digits, and then what stands on them. To run it:
## godot --headless -s example.gd

const Dungeon = preload("dungeon.gd")
const TunedRules = preload("tuned_rules.gd")


func _init() -> void:
	var plan = Dungeon.generate(TunedRules.DUNGEON, TunedRules.SEED)
	for y in range(plan.height):
		var row := ""
		for x in range(plan.width):
			row += str(plan.tile_at(x, y))
		print(row)
	for thing in plan.things:
		print("%s %s at %d, %d" % [thing.role, thing.name, thing.x, thing.y])
	quit()
