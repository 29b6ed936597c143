# Plays an exported scene, and prints what it finds as JSON.
extends SceneTree

const FOLDER = "res://levels/first/"
const ONLY_GROUND = 2


func _initialize():
	var map = load(FOLDER + "map.tscn").instance()
	root.add_child(map)
	for chunk in map.get_node("Level/terrain").get_children():
		chunk.get_child(0).collision_layer |= ONLY_GROUND
	var walker = map.get_node("Walker")
	var found = {"path": [], "markers": {}}
	for frame in range(240):
		yield(self, "physics_frame")
		if frame == 60:
			Input.action_press("ui_up")
		found["path"].append(_numbers(walker.translation))
	walker.free()
	var things = _read("objects.json")
	found["ground"] = _drops(things, ONLY_GROUND)
	found["solid"] = _drops(things, 1)
	for group in ["starts", "entrances"]:
		found["markers"][group] = []
		for marker in get_nodes_in_group(group):
			found["markers"][group].append(_numbers(marker.global_transform.origin))
	var ground = map.get_node("Level/terrain").get_child(0).mesh.surface_get_material(0)
	found["textures"] = [ground.albedo_texture.get_width(), ground.detail_albedo.get_width()]
	print(to_json(found))
	quit()


func _drops(things, layers):
	var heights = []
	for thing in things:
		var foot = Vector3(thing.x, thing.y, thing.z)
		var space = root.world.direct_space_state
		var hit = space.intersect_ray(foot + Vector3.UP * 40, foot + Vector3.DOWN * 40, [], layers)
		heights.append(hit.position.y if hit else null)
	return heights


func _read(name):
	var file = File.new()
	file.open(FOLDER + name, File.READ)
	return parse_json(file.get_as_text())


func _numbers(vector):
	return [vector.x, vector.y, vector.z]
