@tool
extends Node3D
## Draws the trees, props, houses and scenery: in full near the camera, and simply farther off.
##
## Each model has a MultiMesh for each of the two, so the draw calls do not grow with the map.

const Batch = preload("batch.gd")
const Look = preload("look/look.gd")
const Places = preload("places.gd")

@export var look: Look
@export var models: PackedScene
@export var places: Places
## Your own meshes, by the name of a sort such as oak or house, or of a variant such as oak_b.
## Each should fill a cube of 1 m on its foot, and face +Z.
@export var own_meshes := {}
## In cells round the camera's.
@export_range(1, 16) var near_cells := 3
@export_range(1, 256) var far_cells := 40

## By batch: from how many cells away it can be seen.
var _reaches := {}
var _middle := Vector2i.MAX
## The batches that have not been filled since the camera came to its cell.
var _stale := []


func _ready() -> void:
	var meshes := look.meshes_of(models)
	Batch.check(own_meshes)
	for model: Dictionary in places.models:
		var batch := Batch.new()
		batch.grid = places.grid
		batch.cells = Marshalls.base64_to_raw(model.cells).to_int32_array()
		batch.transforms = Marshalls.base64_to_raw(model.transforms).to_float32_array()
		batch.add_to(
			self, meshes, model.name, own_meshes.get(model.name, own_meshes.get(model.sort))
		)
		_reaches[batch] = ceili(Batch.SIZES_AWAY * model.size / places.cell_width)


func _process(_delta: float) -> void:
	var camera := _camera()
	if camera == null:
		return
	var at := to_local(camera.global_position) / places.cell_width
	var middle := Vector2i(floori(at.x), floori(at.z))
	var has_jumped := Vector2(middle).distance_to(_middle) > 2
	if has_jumped or (middle != _middle and _stale.is_empty()):
		_middle = middle
		_stale = _reaches.keys()
	# A step into the next cell is spread over several frames.
	for count in _stale.size() if has_jumped else mini(_stale.size(), 4):
		var batch: Batch = _stale.pop_back()
		batch.fill(_middle, near_cells, mini(_reaches[batch], far_cells))


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	return get_viewport().get_camera_3d()
