extends RefCounted
## The ground and the trunks round a point, as small static bodies that are quick to make.

const Prepared = preload("prepared.gd")
## In patches: how far round the point they are made, and how far away they are kept.
const REACH = 1
const KEPT = 2

var layer := 1
## By their columns and rows in patches, from the land's origin.
var _bodies := {}


func holds(patch: Vector2i) -> bool:
	return _bodies.has(patch) and is_instance_valid(_bodies[patch])


## Makes one that is missing, if its chunk is ready. Returns whether it did.
func extend(middle: Vector2i, chunks: Dictionary, views: Dictionary) -> bool:
	var side := 2 * REACH + 1
	for number in side * side:
		# It starts from the middle.
		@warning_ignore("integer_division")
		var step := Vector2i(number + REACH, number / side + REACH) % side - Vector2i.ONE * REACH
		var patch := middle + step
		var own := Vector2i(posmod(patch.x, Prepared.PATCHES), posmod(patch.y, Prepared.PATCHES))
		var chunk := (patch - own) / Prepared.PATCHES
		var place := Vector3i(chunk.x, chunk.y, 0)
		if not holds(patch) and chunks.has(place):
			_bodies[patch] = _body(chunks[place], own)
			views[place].add_child(_bodies[patch])
			return true
	return false


func trim(middle: Vector2i) -> void:
	for patch: Vector2i in _bodies.keys():
		var away := (patch - middle).abs()
		if maxi(away.x, away.y) > KEPT:
			if holds(patch):
				_bodies[patch].queue_free()
			_bodies.erase(patch)


func _body(prepared: Prepared, patch: Vector2i) -> StaticBody3D:
	var body := StaticBody3D.new()
	var spacing := prepared.chunk.spacing
	body.collision_layer = layer
	var ground := HeightMapShape3D.new()
	ground.map_width = Prepared.PATCH + 1
	ground.map_depth = Prepared.PATCH + 1
	ground.map_data = prepared.patch_heights(patch)
	var middle := (Vector3(patch.x, 0, patch.y) + Vector3(0.5, 0, 0.5)) * Prepared.PATCH * spacing
	_add_shape(body, ground, Transform3D(Basis.from_scale(Vector3.ONE * spacing), middle))
	for solid: Array in prepared.solids.get(patch, []):
		var trunk := CapsuleShape3D.new()
		trunk.radius = solid[1]
		trunk.height = 2 * maxf(solid[1], solid[2])
		_add_shape(body, trunk, Transform3D(Basis.IDENTITY, solid[0]))
	return body


func _add_shape(body: StaticBody3D, shape: Shape3D, place: Transform3D) -> void:
	var holder := body.create_shape_owner(body)
	body.shape_owner_set_transform(holder, place)
	body.shape_owner_add_shape(holder, shape)
