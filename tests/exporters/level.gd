extends SceneTree
## Plays exported scenes as asked.json says, and writes what it finds to found.json.

const ONLY_GROUND = 4


func _initialize():
	var found = {}
	var asked = _read("res://asked.json")
	for folder in asked:
		var job = asked[folder]
		var map = load("res://levels/%s/%s" % [folder, job.scene]).instantiate()
		root.add_child(map)
		var region = map.find_children("*", "NavigationRegion3D")[0].get_rid()
		var paths = await _paths(region, job.journeys, job.get("unlimited", false))
		found[folder] = {"paths": paths, "walks": []}
		for walk in job.get("walks", []):
			found[folder].walks.append(await _walk(map.get_node("Walker"), walk))
		if job.get("follow"):
			found[folder].followed = await _follow(map, job.journeys[0])
		if job.get("survey"):
			found[folder].merge(_survey(map, _read("res://levels/%s/objects.json" % folder)))
		map.free()
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func _paths(region, journeys, unlimited):
	var map = root.world_3d.navigation_map
	var first = _vector(journeys[0][0])
	# The mesh is taken in on another thread.
	while NavigationServer3D.map_get_iteration_id(map) == 0:
		await physics_frame
	while NavigationServer3D.map_get_closest_point_owner(map, first) != region:
		await physics_frame
	var paths = []
	var query = NavigationPathQueryParameters3D.new()
	var result = NavigationPathQueryResult3D.new()
	query.map = map
	if unlimited:
		query.path_search_max_polygons = 0
	for ends in journeys:
		query.start_position = _vector(ends[0])
		query.target_position = _vector(ends[1])
		NavigationServer3D.query_path(query, result)
		paths.append(Array(result.path).map(_numbers))
	return paths


## It stands for a second, and then goes forward.
func _walk(walker, walk):
	walker.transform = walker.start
	if walk.has("from"):
		walker.look_at_from_position(_vector(walk.from), _vector(walk.toward))
	var path = []
	for frame in walk.frames:
		await physics_frame
		if frame == 60:
			Input.action_press("ui_up")
		path.append(_numbers(walker.position))
	Input.action_release("ui_up")
	return path


## Where the manual's unit is after ten minutes at most, once a click has sent it on this journey.
func _follow(map, ends):
	var unit = load("res://unit.gd").new()
	var camera = Camera3D.new()
	var click = InputEventMouseButton.new()
	map.get_node("Walker").free()
	unit.position = _vector(ends[0])
	map.add_child(unit)
	map.add_child(camera)
	camera.make_current()
	# From the start, so that the ray passes through the blockers along the river.
	camera.look_at_from_position(unit.position + 60 * Vector3.UP, _vector(ends[1]))
	click.button_index = MOUSE_BUTTON_RIGHT
	click.pressed = true
	click.position = root.get_visible_rect().get_center()
	await physics_frame
	root.push_input(click, true)
	for frame in 36000:
		await physics_frame
		if unit.agent.is_navigation_finished():
			break
	return _numbers(unit.position)


func _survey(map, things):
	var drawn = {}
	for node in map.get_node("Objects").get_children():
		drawn[node.name] = node.multimesh.instance_count
	var eyes = _numbers(map.get_node("Walker").position)
	var ground = map.get_node("Ground")
	map.get_node("Walker").free()
	var chunks = map.get_node("Level/terrain").get_children()
	for chunk in chunks:
		chunk.get_child(0).collision_layer |= ONLY_GROUND
	var agent = NavigationAgent3D.new()
	map.add_child(agent)
	var found = {
		"ground": _drops(things, ONLY_GROUND),
		"solid": _drops(things, 1),
		"drawn": drawn,
		"eyes": eyes,
		"layers":
		{
			"maps": ground.maps.get_layers(),
			"colours": ground.look.colours.get_layers(),
			"reliefs": ground.look.reliefs.get_layers(),
		},
		"search_limit": agent.path_search_max_polygons,
	}
	for file in ["heights", "terrain3d/height", "terrain3d/control", "hterrain/height"]:
		var image = Image.new()
		image.load_exr_from_buffer(
			FileAccess.get_file_as_bytes("res://levels/default/%s.exr" % file)
		)
		image.convert(Image.FORMAT_RF)
		found[file] = Marshalls.raw_to_base64(image.get_data())
	for group in ["starts", "entrances"]:
		found[group] = get_nodes_in_group(group).map(func(each): return _numbers(each.position))
	return found


func _drops(things, layers):
	var heights = []
	for thing in things:
		# A ray that meets a vertex exactly can slip between the triangles.
		var inward = Vector3(0.003 * sign(1 - thing.x), 0, 0.002 * sign(1 - thing.z))
		var foot = Vector3(thing.x, thing.y, thing.z) + inward
		var ray = PhysicsRayQueryParameters3D.create(
			foot + Vector3.UP * 40, foot + Vector3.DOWN * 40, layers
		)
		var hit = root.world_3d.direct_space_state.intersect_ray(ray)
		heights.append(hit.position.y if hit else null)
	return heights


func _read(path):
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func _vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func _numbers(vector):
	return [vector.x, vector.y, vector.z]
