extends SceneTree
## Gives the add-on one target after another, as a game might, and prints what it finds as JSON.

var _land = load("res://addons/endless_land/endless_land.gd").new()
var _found := {"heights_while_waiting": [], "above_ground": [], "are_let_go": []}


func _initialize():
	_land.coarsest_level = 1
	root.add_child(_land)
	await _frames(3)
	_found.suns = root.find_children("*", "DirectionalLight3D", true, false).size()
	var first = _add(CharacterBody3D.new(), root)
	first.position.y = 7
	_add(Camera3D.new(), first)
	await _frames(2)
	_found.heights_while_waiting.append(first.position.y)
	await _note_landing(first)

	var parent = _add(Node3D.new(), root)
	var child = _add(Node3D.new(), parent)
	for node in [parent, child]:
		node.add_to_group("on_endless_land")
	_land.shifted.connect(func(by): _found.shift = by.x, CONNECT_ONE_SHOT)
	_land.travel_to(5120, 5120)
	_found.child_moved = child.global_position.x
	await _frames(2)
	var second = _add(CharacterBody3D.new(), root)
	_land.target = second
	await _note_landing(second)
	_found.are_let_go.append(first.can_process())
	_found.depth = _land.water_at(second.position) - _land.height_at(second.position)

	second.free()
	await _frames(2)
	_land.travel_to(900_000, 0)
	await _frames(2)
	_land.free()
	_found.are_let_go.append(first.can_process())
	print(JSON.stringify(_found))
	quit()


func _add(node, parent):
	parent.add_child(node)
	return node


func _frames(count):
	for frame in count:
		await physics_frame


func _note_landing(body):
	await _land.landed
	_found.above_ground.append(body.position.y - _land.height_at(body.position))
	await process_frame
