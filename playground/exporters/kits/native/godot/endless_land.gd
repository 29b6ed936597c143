class_name EndlessLand
extends Node3D
## Streams endless land round a target, with levels of detail, water, trees and collision.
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
const Colliders = preload("colliders.gd")
const Generator = preload("generator.gd")
const Hold = preload("hold.gd")
const LandSettings = preload("land_settings.gd")
const Prepared = preload("prepared.gd")
const Quadtree = preload("quadtree.gd")
const Scenery = preload("scenery.gd")
const Workers = preload("workers.gd")
const Dungeon = preload("dungeon/dungeon.gd")
const TunedRules = preload("dungeon/tuned_rules.gd")
## In chunks: how far the target strays before the scene is shifted, and chunks are chosen anew.
const FARTHEST = 4
const STRIDE = 0.1
## In microseconds: once a frame has spent so long, it starts no more work.
const BUDGET = 700
## The coarsest level that is searched for open land to start on.
const WIDEST_SEARCH = 10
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
@export_flags_3d_physics var collision_layer := 1
## Each takes about 100 MB.
@export_range(1, 8) var threads := 2

## The column and row of the chunk whose corner is at the scene's origin.
var origin := Vector2i.ZERO

var _quadtree := Quadtree.new()
var _colliders := Colliders.new()
var _workers := Workers.new()
var _scenery: Scenery
## By place: the chunks that are ready, and the nodes of those and of the one that is being built.
var _chunks := {}
var _views := {}
var _shown := {}
var _steps: Array[Callable] = []
var _aimed_at := Vector2.INF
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
		var start := _open_land_near(generators[0], [settings.home_x, settings.home_z])
		travel_to(start[0], start[1])
	_scenery = Scenery.new(settings, own_meshes)
	_colliders.layer = collision_layer
	# Before the target's own, so that it never takes a step with no ground.
	process_physics_priority = -100
	_workers.start(generators, settings.kinds, object_levels)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_workers.stop()
	elif what == NOTIFICATION_EXIT_TREE:
		_hold.keep(null)


func _process(_delta: float) -> void:
	if not _follow():
		return
	var deadline := Time.get_ticks_usec() + BUDGET
	var at := _flat(target.global_position) / _width()
	if maxf(absf(at.x), absf(at.y)) > FARTHEST:
		_shift(origin + Vector2i(at.round()))
	elif at.distance_to(_aimed_at) > STRIDE:
		_aim(at)
	if _scenery.middle != _patch():
		_scenery.middle = _patch()
		for place: Vector3i in _chunks:
			if _scenery.is_stale(_chunks[place]):
				_steps.append(_refill.bind(place))
	while Time.get_ticks_usec() < deadline and _take_a_step():
		pass


func _physics_process(_delta: float) -> void:
	if not _follow():
		return
	var has_ground := _colliders.holds(_patch())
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
	return _value_at(point, "heights")


## The same for the water's surface. On dry land it is under the ground.
func water_at(point: Vector3) -> float:
	return _value_at(point, "water")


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
	return _aimed_at.is_finite() and _chunks.has_all(_quadtree.wanted.keys())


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


func _value_at(point: Vector3, grid: String) -> float:
	var place := land_position(point)
	for level in coarsest_level + 1:
		var width := _width() * (1 << level)
		var key := Vector3i(floori(place[0] / width), floori(place[1] / width), level)
		if _chunks.has(key):
			var chunk: Chunk = _chunks[key].chunk
			return chunk.value_at(chunk[grid], place[0] - chunk.left, place[1] - chunk.top)
	return NAN


func _width() -> float:
	return Chunk.CELLS * settings.spacing


func _flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


func _patch() -> Vector2i:
	var patches := _flat(target.global_position) / _width() * Prepared.PATCHES
	return origin * Prepared.PATCHES + Vector2i(patches.floor())


## If its chunk has none, a coarser and wider one leads the way.
func _open_land_near(
	generator: Generator, at: PackedFloat64Array, level := 0
) -> PackedFloat64Array:
	var found := _open_spot(generator, at, level)
	if found.is_empty() and level < WIDEST_SEARCH:
		at = _open_land_near(generator, at, level + 5)
		found = _open_spot(generator, at, level)
	return at if found.is_empty() else found


func _open_spot(generator: Generator, at: PackedFloat64Array, level: int) -> PackedFloat64Array:
	var width := _width() * (1 << level)
	var chunk := generator.chunk(floori(at[0] / width), floori(at[1] / width), level)
	return chunk.open_spot_near(at[0], at[1]) if chunk else PackedFloat64Array()


func _shift(to: Vector2i) -> void:
	var by := Vector3(origin.x - to.x, 0, origin.y - to.y) * _width()
	origin = to
	_aimed_at = Vector2.INF
	for place: Vector3i in _views:
		_views[place].position = _corner(place)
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


func _corner(place: Vector3i) -> Vector3:
	var width := 1 << place.z
	return Vector3(place.x * width - origin.x, 0, place.y * width - origin.y) * _width()


func _aim(at: Vector2) -> void:
	_aimed_at = at
	_quadtree.aim(origin.x + at.x, origin.y + at.y, coarsest_level)
	# The nearest go first, and of those the finest, so that there is soon ground to stand on.
	var ranked := []
	for place: Vector3i in _quadtree.wanted:
		if not _views.has(place):
			ranked.append([-_quadtree.wanted[place] - 0.01 * place.z, place])
	ranked.sort()
	var missing: Array[Vector3i] = []
	missing.assign(ranked.map(func(each: Array) -> Vector3i: return each[1]))
	_workers.want(missing)
	_steps.append(_show)
	for place: Vector3i in _chunks:
		if not _quadtree.wanted.has(place):
			_steps.append(_drop.bind(place))


## Returns false if there is nothing to do.
func _take_a_step() -> bool:
	_colliders.trim(_patch())
	if _colliders.extend(_patch(), _chunks, _views):
		return true
	if _steps.is_empty():
		_begin(_workers.take())
	if _steps.is_empty():
		return false
	_steps.pop_front().call()
	return true


func _begin(prepared: Prepared) -> void:
	if prepared == null or _views.has(prepared.chunk.place):
		return
	var view := Node3D.new()
	view.visible = false
	view.position = _corner(prepared.chunk.place)
	add_child(view)
	_views[prepared.chunk.place] = view
	_steps = _scenery.steps(view, prepared)
	_steps.append(_finish.bind(view, prepared))


func _finish(view: Node3D, prepared: Prepared) -> void:
	var rows := prepared.chunk.entrances
	_chunks[prepared.chunk.place] = prepared
	_refill(prepared.chunk.place)
	for first in range(0, rows.size(), 4 * Chunk.ENTRANCE):
		var marker := Marker3D.new()
		marker.position = Vector3(
			rows.decode_float(first), rows.decode_float(first + 8), rows.decode_float(first + 4)
		)
		marker.set_meta("dungeon_seed", rows.decode_u32(first + 12))
		marker.add_to_group("entrances")
		view.add_child(marker)
		if shows_portals:
			view.add_child(_scenery.portal(prepared.chunk, marker.position))
		entrance_added.emit(marker, rows.decode_u32(first + 12))
	_show()


func _refill(place: Vector3i) -> void:
	if _chunks.has(place):
		_scenery.refill(_chunks[place])


func _show() -> void:
	var shown := _quadtree.cover(_chunks)
	for place: Vector3i in shown.merged(_shown):
		if shown.has(place) != _shown.has(place) and _views.has(place):
			_views[place].visible = shown.has(place)
	_shown = shown


func _drop(place: Vector3i) -> void:
	if _chunks.has(place) and not _quadtree.wanted.has(place):
		_views[place].free()
		_views.erase(place)
		_chunks.erase(place)
		_shown.erase(place)
