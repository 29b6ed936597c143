## Makes the floors that the playground shows, tile for tile, for any seed. For Godot 3 and 4.

const Rng = preload("rng.gd")
const PgFloor = preload("floor.gd")
const Layout = preload("layout.gd")
const Roles = preload("roles.gd")
const Choosing = preload("choosing.gd")
const Building = preload("building.gd")
const Passages = preload("passages.gd")
const Caves = preload("caves.gd")
const Furnishing = preload("furnishing.gd")
const SEED_STEP = 0x632BE5AB


## A floor of the dungeon under one of a map's entrances. Both count from 0.
static func generate(rules: Dictionary, map_seed: int, entrance := 0, depth := 0) -> PgFloor:
	if entrance < 0 or depth < 0 or depth >= rules.floors:
		push_error("Entrances count from 0, and the depths are 0 to %d." % (rules.floors - 1))
		return null
	var plan := PgFloor.new()
	plan.depth = depth
	for stage in rules.stages:
		if stage.from_floor <= depth + 1:
			plan.rules = stage
	plan.key = ((map_seed & Rng.MASK) + plan.rules.seed_offset * SEED_STEP) & Rng.MASK
	# On a symmetric map, entrances come in pairs that share a dungeon.
	var original: int = entrance - entrance % rules.copies
	if original > 0:
		plan.key = Rng.draw(Rng.draw(plan.key, Rng.Stream.DUNGEONS), original)
	if depth > 0:
		plan.key = Rng.draw(Rng.draw(plan.key, Rng.Stream.FLOORS), depth)

	if not Layout.new(plan).build():
		push_error("No floor has room for these rules. Try them in the playground.")
		return null
	Roles.assign(plan)
	Choosing.new(plan).choose_rooms()
	Building.build_rooms(plan)
	Passages.dig(plan)
	Caves.new(plan).hollow()
	Furnishing.new(plan, rules.floors).furnish()
	return plan
