extends Node3D
## Takes a walker into the dungeon under each entrance, down its stairs, and back up its ladders.
##
## The floors are built here, under the map. An entrance's marker names their scenes.

## The walker has come to a floor. The top one has depth 0, and the land has -1.
signal arrived(depth: int)

const Floor = preload("floor.gd")
## In metres: how near a walker must come to a key, the stairs or the ladder.
const REACH = 1.1

@export var walker: Node3D
## What is hidden while the walker is underground.
@export var outdoors: Array[Node3D]
## Your own scenes, by the name of a piece, such as wall, door or enemy.
@export var own_pieces := {}

## The floor that the walker is on, or null.
var current: Floor

var _entrance: Marker3D
## Where the walker left the land, and each floor above this one.
var _ways_back: Array[Transform3D] = []
## By their files. They are kept, so that what was taken stays taken.
var _floors := {}
## It must step away from where it arrived before a way takes it again.
var _has_stepped_away := false
var _dark := Environment.new()
var _lantern := OmniLight3D.new()


func _ready() -> void:
	_dark.background_mode = Environment.BG_COLOR
	_dark.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_dark.ambient_light_color = Color(0.4, 0.4, 0.48)
	_dark.fog_enabled = true
	_dark.fog_light_color = Color.BLACK
	_dark.fog_density = 0.04
	_lantern.light_color = Color(1, 0.85, 0.65)
	_lantern.omni_range = 12
	_lantern.visible = false
	add_child(_lantern)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for each in _floors.values():
			if is_instance_valid(each) and each != current:
				each.free()


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(walker):
		return
	if current:
		current.take_keys(walker.global_position, REACH)
		_lantern.global_position = walker.global_position + 1.9 * Vector3.UP
	var step := _step_below() if current else _step_outdoors()
	if step and _has_stepped_away:
		_go(step)
	_has_stepped_away = step == 0


## 1 if the walker is at a way down, -1 at the way up, and otherwise 0.
func _step_below() -> int:
	var at := current.to_local(walker.global_position)
	for stairs in current.ways_down:
		if at.distance_to(stairs) < REACH:
			return int(_ways_back.size() < _entrance.get_meta("floors").size())
	return -int(at.distance_to(current.way_up) < REACH)


func _step_outdoors() -> int:
	for marker in get_tree().get_nodes_in_group("entrances"):
		if marker.has_meta("floors") and owner.is_ancestor_of(marker):
			if (
				marker.global_position.distance_to(walker.global_position)
				< marker.get_meta("reach")
			):
				_entrance = marker
				return 1
	return 0


func _go(step: int) -> void:
	if step > 0:
		_ways_back.append(walker.global_transform.rotated_local(Vector3.UP, PI))
	else:
		walker.global_transform = _ways_back.pop_back()
	if current:
		remove_child(current)
	var depth := _ways_back.size() - 1
	current = _floor(_entrance.get_meta("floors")[depth]) if depth >= 0 else null
	if current:
		add_child(current)
	if step > 0:
		walker.global_transform = current.global_transform * current.arrival
	walker.reset_physics_interpolation()
	_lantern.visible = depth >= 0
	for node in outdoors:
		node.visible = depth < 0
	if get_viewport().get_camera_3d():
		get_viewport().get_camera_3d().environment = _dark if depth >= 0 else null
	arrived.emit(depth)


func _floor(file: String) -> Floor:
	if not _floors.has(file):
		var folder: String = get_script().resource_path.get_base_dir()
		_floors[file] = load(folder.path_join(file)).instantiate()
		_floors[file].own_pieces = own_pieces
	return _floors[file]
