extends CharacterBody3D
## Walks about with the keys and the mouse. The level's blockers decide where it can go.

# In metres and seconds.
const WALK = 6.0
const RUN = 24.0
const JUMP = 7.0
const GRAVITY = 20.0
const RADIANS_A_PIXEL = 0.003

## Below this height it has fallen off the map, and goes back to its start.
@export var lowest := -100.0

@onready var eyes: Camera3D = $Eyes
@onready var start := transform


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = event.relative * RADIANS_A_PIXEL
		rotate_y(-turn.x)
		eyes.rotation.x = clampf(eyes.rotation.x - turn.y, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	var across := _held(KEY_D, "ui_right") - _held(KEY_A, "ui_left")
	var back := _held(KEY_S, "ui_down") - _held(KEY_W, "ui_up")
	var speed := RUN if Input.is_key_pressed(KEY_SHIFT) else WALK
	var rise := velocity.y - GRAVITY * delta
	if is_on_floor():
		rise = JUMP if Input.is_action_pressed("ui_accept") else 0.0
	velocity = basis * Vector3(across, 0, back).normalized() * speed + Vector3.UP * rise
	move_and_slide()
	if position.y < lowest:
		transform = start
		velocity = Vector3.ZERO


func _held(key: Key, action: StringName) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_action_pressed(action))
