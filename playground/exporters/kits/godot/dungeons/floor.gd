@tool
extends Node3D
## Builds a floor of a dungeon from its pieces. Its floor is at a height of 0.

## A key has been taken, and its lock is gone.
signal unlocked(key: int)

const Look = preload("../look/look.gd")
const LOOK = preload("../look/look.tres")
const MODELS = preload("pieces.glb")
const TRANSFORM = 12
## In metres: the side of the blocks that are drawn as one, and how far away they are still drawn.
const BLOCK = 12.0
const SIGHT = 70.0

## Your own scenes, by the name of a piece. Each is put at the foot of its tile, and is not scaled.
@export var own_pieces := {}
## For each model: its piece, its name, and in base64 twelve floats for each place. A model with
## `facts` gets a node for each place, in the group of its piece's name, with those as its metadata.
@export var models: Array
## What stops a walker, but for the locks.
@export var solids: Array[AABB]
@export var arrival: Transform3D
@export var way_up: Vector3
## The last floor has none.
@export var ways_down: PackedVector3Array

var _keys: Array[Node3D] = []
var _locks: Array[Node3D] = []


func _ready() -> void:
	var meshes := (LOOK as Look).meshes_of(MODELS)
	for model: Dictionary in models:
		var places := _transforms(Marshalls.base64_to_raw(model.transforms).to_float32_array())
		if model.has("facts") or own_pieces.has(model.piece):
			for number in places.size():
				var facts: Dictionary = model.facts[number] if model.has("facts") else {}
				_add_node(model.piece, meshes[model.name], places[number], facts)
		else:
			_add_blocks(meshes[model.name], places)
		if model.piece == "torch":
			places.map(_add_torchlight)
	add_child(_body(solids))


## Takes any key that is within reach of a point of the scene.
func take_keys(point: Vector3, reach: float) -> void:
	for key: Node3D in _keys.duplicate():
		if key.global_position.distance_to(point) < reach:
			var number: int = key.get_meta("key")
			_keys.erase(key)
			key.queue_free()
			for lock: Node3D in _locks.duplicate():
				if lock.get_meta("key") == number:
					_locks.erase(lock)
					lock.queue_free()
			unlocked.emit(number)


func _transforms(numbers: PackedFloat32Array) -> Array[Transform3D]:
	var found: Array[Transform3D] = []
	for first in range(0, numbers.size(), TRANSFORM):
		var columns := [0, 1, 2, 3].map(
			func(at: int) -> Vector3:
				return Vector3(
					numbers[first + at], numbers[first + at + 4], numbers[first + at + 8]
				)
		)
		found.append(Transform3D(columns[0], columns[1], columns[2], columns[3]))
	return found


func _add_node(piece: String, mesh: Mesh, place: Transform3D, facts: Dictionary) -> void:
	var node := Node3D.new()
	var size := place.basis.get_scale()
	node.transform = place.orthonormalized()
	node.add_to_group(piece)
	for fact: String in facts:
		node.set_meta(fact, facts[fact])
	if own_pieces.get(piece) is PackedScene:
		node.add_child(own_pieces[piece].instantiate())
	else:
		var shown := MeshInstance3D.new()
		shown.mesh = mesh
		shown.scale = size
		shown.visibility_range_end = SIGHT
		node.add_child(shown)
	if piece == "lock":
		node.add_child(_body([AABB(size * Vector3(-0.5, 0, -0.5), size)]))
		_locks.append(node)
	elif piece == "key":
		_keys.append(node)
	add_child(node)


## Small ones, since the Compatibility renderer lights each with only eight lights.
func _add_blocks(mesh: Mesh, places: Array[Transform3D]) -> void:
	var blocks := {}
	for place in places:
		blocks.get_or_add(Vector3i(place.origin / BLOCK), []).append(place)
	for block: Array in blocks.values():
		var node := MultiMeshInstance3D.new()
		node.multimesh = MultiMesh.new()
		node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		node.multimesh.mesh = mesh
		node.multimesh.instance_count = block.size()
		for number in block.size():
			node.multimesh.set_instance_transform(number, block[number])
		node.visibility_range_end = SIGHT
		add_child(node)


func _add_torchlight(place: Transform3D) -> void:
	var light := OmniLight3D.new()
	light.position = place * Vector3(0, 0.9, 0.9)
	light.light_color = Color(1, 0.72, 0.42)
	light.light_energy = 1.3
	light.omni_range = 7
	light.distance_fade_enabled = true
	light.distance_fade_begin = 18
	add_child(light)


func _body(boxes: Array[AABB]) -> StaticBody3D:
	var body := StaticBody3D.new()
	for box in boxes:
		var shape := BoxShape3D.new()
		shape.size = box.size
		var holder := body.create_shape_owner(body)
		body.shape_owner_set_transform(holder, Transform3D(Basis.IDENTITY, box.get_center()))
		body.shape_owner_add_shape(holder, shape)
	return body
