extends SceneTree
## Drives the add-on's walker east, and prints what it finds as JSON. After `--` come the metres to
## go, and the position to start from.

## In metres: how far it is moved in each step of physics, since trees and cliffs would stop it.
const STRIDE = 2.0

var _walker: CharacterBody3D
var _land: Node3D
var _found := {"track": [], "memory": [], "nodes": [], "entrances": [], "shifts": 0}


func _initialize():
	var given = Array(OS.get_cmdline_user_args()).map(func(each): return float(each))
	var scene = load("res://addons/endless_land/walk.tscn").instantiate()
	_walker = scene.get_node("Walker")
	_land = scene.get_node("Land")
	root.add_child(scene)
	await _land_walker()
	_found.start = _place()
	_found.suns = root.find_children("*", "DirectionalLight3D", true, false).size()
	_land.travel_to(given[1], given[2])
	_land.shifted.connect(func(_by): _found.shifts += 1)
	_land.entrance_added.connect(_note_entrance)
	await _land_walker()
	var before = _place()
	Input.action_press("ui_up")
	for frame in 30:
		await physics_frame
	Input.action_release("ui_up")
	_found.walked = before[1] - _place()[1]
	while _place()[0] < given[1] + given[0]:
		await _stride()
	print(JSON.stringify(_found, "", false, true))
	quit()


func _land_walker():
	await physics_frame
	await physics_frame
	while not (_walker.can_process() and _walker.is_on_floor() and _land.is_settled()):
		OS.delay_msec(2)
		await physics_frame


func _place():
	return Array(_land.land_position(_walker.position)) + [_walker.position.y]


func _stride():
	await physics_frame
	await process_frame
	if not _walker.can_process():
		OS.delay_msec(2)
		return
	var from = _walker.position + Vector3.UP * 100
	var ray = PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 200)
	ray.exclude = [_walker.get_rid()]
	var hit = _walker.get_world_3d().direct_space_state.intersect_ray(ray)
	_found.track.append(_place() + [hit.position.y if hit else -1e9, _walker.position.x])
	_found.memory.append(OS.get_static_memory_usage())
	if _found.track.size() % 10 == 0:
		# How many variants a chunk shows depends on its land.
		var batches = _land.find_children("*", "MultiMeshInstance3D", true, false)
		_found.nodes.append(get_node_count() - batches.size())
	_walker.position.x += STRIDE
	_walker.position.y = _land.height_at(_walker.position) + 0.3
	# Every so often the far land may catch up, as it would at a walker's pace.
	while _found.track.size() % 250 == 0 and not _land.is_settled():
		OS.delay_msec(1)
		await process_frame


func _note_entrance(marker, dungeon_seed):
	var place = Array(_land.land_position(marker.global_position))
	_found.entrances.append(place + [dungeon_seed])
	if not _found.has("tiles"):
		_found.tiles = Array(_land.dungeon(dungeon_seed).tiles)
