@tool
extends RefCounted
## The objects of one model: in full near the camera, and simply farther off.

const TRANSFORM = 12
## Nothing is drawn from farther than so many times its size.
const SIZES_AWAY = 300

## Of the grid that they are sorted into.
var grid: Vector2i
## Each one's cell, counted along the rows and in rising order, and its transform.
var cells: PackedInt32Array
var transforms: PackedFloat32Array
var near: MultiMeshInstance3D
var far: MultiMeshInstance3D


## `own` is the user's entry for this model, if there is one.
func add_to(parent: Node3D, meshes: Dictionary, name: String, own: Variant) -> void:
	near = _node(parent, name, own if own is Mesh else meshes[name])
	far = _node(parent, name + "-far", own if own is Mesh else meshes[name + "-far"])


## Draws those within so many cells of the camera's.
func fill(middle: Vector2i, near_cells: int, far_cells: int) -> void:
	var nearer := PackedFloat32Array()
	var farther := PackedFloat32Array()
	var reach := maxi(near_cells, far_cells)
	for row in range(maxi(middle.y - reach, 0), mini(middle.y + reach + 1, grid.y)):
		var outer := _span(middle, row, reach)
		var inner := _span(middle, row, near_cells)
		if outer.x < outer.y:
			farther.append_array(transforms.slice(outer.x, inner.x))
			nearer.append_array(transforms.slice(inner.x, inner.y))
			farther.append_array(transforms.slice(inner.y, outer.y))
	_show(near.multimesh, nearer)
	_show(far.multimesh, farther)


static func check(own_meshes: Dictionary) -> void:
	for name: String in own_meshes:
		if own_meshes[name] != null and not own_meshes[name] is Mesh:
			push_error("The entry %s of own_meshes must be a Mesh, and not a scene." % name)


func _node(parent: Node3D, name: String, mesh: Mesh) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.name = name
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = mesh
	parent.add_child(node)
	return node


## Where the transforms begin and end of those in a row that are within a circle.
func _span(middle: Vector2i, row: int, radius: int) -> Vector2i:
	var squared := (radius + 0.5) ** 2 - (row - middle.y) ** 2
	var half := floori(sqrt(squared)) if squared > 0 else 0
	var first := clampi(middle.x - half, 0, grid.x)
	var stop := clampi(middle.x + half + 1, 0, grid.x) if squared > 0 else first
	var start := row * grid.x
	return Vector2i(cells.bsearch(start + first), cells.bsearch(start + stop)) * TRANSFORM


func _show(many: MultiMesh, buffer: PackedFloat32Array) -> void:
	@warning_ignore("integer_division")
	many.instance_count = buffer.size() / TRANSFORM
	if many.instance_count:
		many.buffer = buffer
