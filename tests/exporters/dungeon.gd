extends SceneTree
## Walks into a dungeon and out again by the routes that follow `--`, and prints what it finds.

var _found = {"depths": [], "is_locked": []}
var _walker


func _initialize():
	var asked = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var map = load("res://levels/own/map.tscn").instantiate()
	var dungeons = map.get_node("Dungeons")
	_walker = map.get_node("Walker")
	dungeons.own_pieces = {"enemy": _scene_of(Marker3D.new())}
	dungeons.arrived.connect(_found.depths.append)
	root.add_child(map)
	await _wait()
	_walker.position = map.get_node("Markers/Entrance1").position
	await _wait()
	_found.own_enemies = dungeons.current.find_children("*", "Marker3D", true, false).size()
	_found.is_locked.append(_is_solid(asked.lock[0]))
	await _follow(asked.there)
	await _follow(asked.below)
	_found.is_locked.append(_is_solid(asked.lock[0]))
	await _follow(asked.back)
	_found.end = [_walker.position.x, _walker.position.z]
	print(JSON.stringify(_found))
	quit()


func _scene_of(node):
	var scene = PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func _wait():
	for frame in 10:
		await physics_frame


## With the keys, until the route ends or leads to another floor.
func _follow(route):
	var arrivals = _found.depths.size()
	Input.action_press("ui_up")
	for point in route:
		for frame in 120:
			var goal = Vector3(point[0], _walker.position.y, point[1])
			if _walker.position.distance_to(goal) < 0.3 or _found.depths.size() > arrivals:
				break
			_walker.look_at(goal)
			await physics_frame
	Input.action_release("ui_up")
	await _wait()


func _is_solid(point):
	var query = PhysicsPointQueryParameters3D.new()
	query.position = Vector3(point[0], _walker.position.y + 1, point[1])
	return not root.world_3d.direct_space_state.intersect_point(query).is_empty()
