extends RefCounted
## Keeps the chunks round a point: it asks for them, builds their nodes, and drops the far ones.
##
## A point is in chunks of level 0 from the scene's origin. A place is a column, a row and a level.

const Chunk = preload("chunk.gd")
const Colliders = preload("colliders.gd")
const Generator = preload("generator.gd")
const Prepared = preload("prepared.gd")
const Quadtree = preload("quadtree.gd")
const Scenery = preload("scenery.gd")
const Workers = preload("workers.gd")
## In chunks: how far the point moves before chunks are chosen anew.
const STRIDE = 0.1
## In microseconds: once a frame has spent so long, it starts no more work.
const BUDGET = 700

## The EndlessLand, which has the settings and the origin, and is the parent of the chunks' nodes.
var _land: Node3D
## Of a chunk of level 0, in metres.
var _width: float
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


func _init(land: Node3D, generators: Array[Generator]) -> void:
	_land = land
	_width = Chunk.CELLS * land.settings.spacing
	_scenery = Scenery.new(land.settings, land.own_meshes)
	_colliders.layer = land.collision_layer
	_workers.start(generators, land.settings.kinds, land.object_levels)


func stop() -> void:
	_workers.stop()


## Does one frame's share of the work.
func advance(at: Vector2) -> void:
	var deadline := Time.get_ticks_usec() + BUDGET
	var patch := _patch(at)
	if at.distance_to(_aimed_at) > STRIDE:
		_aim(at)
	if _scenery.middle != patch:
		_scenery.middle = patch
		for place: Vector3i in _chunks:
			if _scenery.is_stale(_chunks[place]):
				_steps.append(_refill.bind(place))
	while Time.get_ticks_usec() < deadline and _take_a_step(patch):
		pass


## Call it when the origin has changed.
func follow_origin() -> void:
	_aimed_at = Vector2.INF
	for place: Vector3i in _views:
		_views[place].position = _corner(place)


func has_ground(at: Vector2) -> bool:
	return _colliders.holds(_patch(at))


func is_settled() -> bool:
	return _aimed_at.is_finite() and _chunks.has_all(_quadtree.wanted.keys())


## Of "heights" or "water", at a position on the land, in the finest chunk that is ready. Else NAN.
func value_at(position: PackedFloat64Array, grid: String) -> float:
	for level: int in _land.coarsest_level + 1:
		var width := _width * (1 << level)
		var place := Vector3i(floori(position[0] / width), floori(position[1] / width), level)
		if _chunks.has(place):
			var chunk: Chunk = _chunks[place].chunk
			return chunk.value_at(chunk[grid], position[0] - chunk.left, position[1] - chunk.top)
	return NAN


func _patch(at: Vector2) -> Vector2i:
	return _land.origin * Prepared.PATCHES + Vector2i((at * Prepared.PATCHES).floor())


func _corner(place: Vector3i) -> Vector3:
	var chunks: Vector2i = Vector2i(place.x, place.y) * (1 << place.z) - _land.origin
	return Vector3(chunks.x, 0, chunks.y) * _width


func _aim(at: Vector2) -> void:
	_aimed_at = at
	_quadtree.aim(_land.origin.x + at.x, _land.origin.y + at.y, _land.coarsest_level)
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
func _take_a_step(patch: Vector2i) -> bool:
	_colliders.trim(patch)
	if _colliders.extend(patch, _chunks, _views):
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
	_land.add_child(view)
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
		if _land.shows_portals:
			view.add_child(_scenery.portal(prepared.chunk, marker.position))
		_land.entrance_added.emit(marker, rows.decode_u32(first + 12))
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
