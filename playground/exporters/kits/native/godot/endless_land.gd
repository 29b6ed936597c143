class_name EndlessLand
extends Node3D
## Endless land round a target, with levels of detail, water, trees and collision.
##
## Floats lose their precision far from the origin, so the scene is shifted to keep the target near
## it. The target moves with the land, and so does every node in the group "on_endless_land".
## Leave this node's own transform alone.

## The land and those nodes have been moved by this much.
signal shifted(by: Vector3)
## The target has been set down on the ground: at the start, after a journey, or as a new target.
signal landed
## An entrance has come near. The marker goes with its chunk, and so does whatever you put under it.
signal entrance_added(marker: Marker3D, dungeon_seed: int)

const Chunk = preload("chunk.gd")
const Generator = preload("generator.gd")
const Hold = preload("hold.gd")
const LandSettings = preload("land_settings.gd")
const Quadtree = preload("quadtree.gd")
const Stream = preload("stream.gd")
const Dungeon = preload("dungeon/dungeon.gd")
const TunedRules = preload("dungeon/tuned_rules.gd")
const DAYLIGHT = preload("daylight.tscn")
## In chunks: how far the target strays before the scene is shifted.
const FARTHEST = 4
const GROUP = "on_endless_land"

@export var settings: LandSettings = preload("land.tres")
## Below 0, it is the recipe's own.
@export var land_seed := -1
## The player. With none, it is the current camera, or the body which carries that.
@export var target: Node3D:
	set(value):
		target = value
		_has_landed = false
## How far above the ground the target's origin is set down.
@export var landing_height := 1.0
## The target starts on the open land nearest the recipe's own place, and not where it stands.
@export var starts_at_home := true
## Each level doubles how far the land reaches. With 6, that is at least 16 km.
@export_range(1, 10) var coarsest_level := 6
## So many of the finest levels have trees.
@export_range(0, 3) var object_levels := 1
## Your own meshes, by the name of a species or a prop, or of a variant such as oak_b. Each should
## fill a cube of 1 m on its foot.
@export var own_meshes := {}
## Turn it off if you put a door of your own at each entrance.
@export var shows_portals := true
## A scene with no DirectionalLight3D gets a sun, a sky and haze, or the land would be black.
@export var adds_daylight := true
@export_flags_3d_physics var collision_layer := 1
## Each takes about 100 MB.
@export_range(1, 8) var threads := 2

## The column and row of the chunk whose corner is at the scene's origin.
var origin := Vector2i.ZERO

var _stream: Stream
var _has_landed := false
var _has_travelled := false
## A position on the land that the target must go to, as soon as there is one.
var _destination := PackedFloat64Array()
var _hold := Hold.new()


func _ready() -> void:
	var generators: Array[Generator] = []
	for thread in clampi(OS.get_processor_count() - 1, 1, threads):
		generators.append(Generator.new())
		var fault := generators[-1].open(
			settings.bytes, settings.land_seed if land_seed < 0 else land_seed
		)
		if fault:
			push_error(fault)
			process_mode = PROCESS_MODE_DISABLED
			return
	if starts_at_home and _destination.is_empty():
		var start := generators[0].find_start(settings.home_x, settings.home_z)
		travel_to(start[0], start[1])
	_stream = Stream.new(self, generators)
	# Before the target's own, so that it never takes a step with no ground.
	process_physics_priority = -100
	# By then the rest of the scene is in the tree.
	_light_up.call_deferred()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _stream:
		_stream.stop()
	elif what == NOTIFICATION_EXIT_TREE:
		_hold.keep(null)


func _process(_delta: float) -> void:
	if not _follow():
		return
	if maxf(absf(_at().x), absf(_at().y)) > FARTHEST:
		_shift(origin + Vector2i(_at().round()))
	else:
		_stream.advance(_at())


func _physics_process(_delta: float) -> void:
	if not _follow():
		return
	var has_ground := _stream.has_ground(_at())
	_hold.keep(null if has_ground else target)
	if has_ground and not _has_landed:
		var height := height_at(target.global_position) + landing_height
		if _has_travelled or target.global_position.y < height:
			target.global_position.y = height
		_has_landed = true
		_has_travelled = false
		landed.emit()


## Of the ground under a point of the scene, from the finest chunk that is ready. Else NAN.
func height_at(point: Vector3) -> float:
	return _stream.value_at(land_position(point), "heights") if _stream else NAN


## The same for the water's surface. On dry land it is under the ground.
func water_at(point: Vector3) -> float:
	return _stream.value_at(land_position(point), "water") if _stream else NAN


## Where a point of the scene is on the land, in metres east and south. Save this, not the point.
func land_position(point: Vector3) -> PackedFloat64Array:
	return [origin.x * _width() + point.x, origin.y * _width() + point.z]


## Puts the target on the ground at a position on the land.
func travel_to(x: float, z: float) -> void:
	if maxf(absf(x), absf(z)) >= Quadtree.END * _width():
		push_error("%d, %d is past the land's end." % [x, z])
		return
	_destination = [x, z]
	if is_inside_tree():
		_follow()


## A floor of an entrance's dungeon, with its rooms, tiles and things. The top one has depth 0.
func dungeon(dungeon_seed: int, depth := 0) -> RefCounted:
	return Dungeon.generate(TunedRules.DUNGEON, dungeon_seed, 0, depth)


## Whether every chunk that is wanted is ready.
func is_settled() -> bool:
	return _stream != null and _stream.is_settled()


func _light_up() -> void:
	if not (adds_daylight and is_inside_tree()):
		return
	if get_viewport().find_children("*", "DirectionalLight3D", true, false).is_empty():
		add_child(DAYLIGHT.instantiate())


## Returns whether there is a target.
func _follow() -> bool:
	if not is_instance_valid(target):
		target = _body_of(get_viewport().get_camera_3d())
	if not (target and target.is_inside_tree()):
		return false
	if not _destination.is_empty():
		var x := _destination[0]
		var z := _destination[1]
		_destination = []
		_shift(Vector2i(floori(x / _width()), floori(z / _width())))
		target.global_position.x = x - origin.x * _width()
		target.global_position.z = z - origin.y * _width()
		_has_landed = false
		_has_travelled = true
	return true


func _body_of(camera: Camera3D) -> Node3D:
	var node: Node = camera
	while node and not node is PhysicsBody3D:
		node = node.get_parent()
	return node if node else camera


func _width() -> float:
	return Chunk.CELLS * settings.spacing


## Where the target is, in chunks from the scene's origin.
func _at() -> Vector2:
	return Vector2(target.global_position.x, target.global_position.z) / _width()


func _shift(to: Vector2i) -> void:
	var by := Vector3(origin.x - to.x, 0, origin.y - to.y) * _width()
	origin = to
	if _stream:
		_stream.follow_origin()
	for node: Node3D in get_tree().get_nodes_in_group(GROUP):
		if node != target and not _moves(node.get_parent()):
			node.global_position += by
	if not _moves(target.get_parent()):
		target.global_position += by
	target.reset_physics_interpolation()
	reset_physics_interpolation()
	shifted.emit(by)


## Whether a shift carries this node along.
func _moves(node: Node) -> bool:
	return node != null and (node == target or node.is_in_group(GROUP) or _moves(node.get_parent()))
