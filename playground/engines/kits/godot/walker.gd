# Walks its parent about. Godot 3 and 4 name the body's class apart, so this cannot extend it.
extends Node

# In metres and seconds.
const WALK = 6.0
const RUN = 24.0
const JUMP = 7.0
const GRAVITY = 20.0
# A walker that falls this fast has left the map.
const LOST = 80.0
# How far up the normal of the steepest ground to climb points: about 53 degrees.
const STEEPEST = 0.6
const RADIANS_A_PIXEL = 0.003

var body
var eyes
var start
var rise = 0.0


func _ready():
	body = get_parent()
	eyes = body.get_node("Eyes")
	start = body.transform
	Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)


func _unhandled_input(event):
	if event.is_action_pressed("ui_cancel"):
		Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE)
	elif event is InputEventMouseButton:
		Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)
	elif event is InputEventMouseMotion and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED:
		var turn = event.relative * RADIANS_A_PIXEL
		body.rotate_y(-turn.x)
		eyes.rotation.x = clamp(eyes.rotation.x - turn.y, -1.5, 1.5)


func _physics_process(delta):
	var across = _held(KEY_D, "ui_right") - _held(KEY_A, "ui_left")
	var back = _held(KEY_S, "ui_down") - _held(KEY_W, "ui_up")
	var way = body.transform.basis.x * across + body.transform.basis.z * back
	var speed = RUN if Input.is_key_pressed(KEY_SHIFT) else WALK
	_walk(way.normalized() * speed * delta)
	_fall(delta, speed)


func _held(key, action):
	return 1.0 if Input.is_key_pressed(key) or Input.is_action_pressed(action) else 0.0


func _walk(motion):
	for _slide in range(3):
		var hit = body.move_and_collide(motion)
		if hit == null:
			return
		var normal = hit.get_normal()
		if abs(normal.y) < STEEPEST:
			normal = Vector3(normal.x, 0, normal.z).normalized()
		motion = hit.get_remainder().slide(normal)


func _fall(delta, speed):
	var before = body.transform.origin
	rise -= GRAVITY * delta
	if body.move_and_collide(Vector3.UP * rise * delta) != null:
		# Pressed to the ground, it does not skip down a slope.
		rise = JUMP if Input.is_action_pressed("ui_accept") else -speed
		# Nor does it creep down one.
		body.transform.origin = Vector3(before.x, body.transform.origin.y, before.z)
	if rise < -LOST:
		body.transform = start
		rise = 0.0
