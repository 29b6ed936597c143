@tool
extends DirectionalLight3D
## The sun or the moon at an hour of the day. The sky, the haze and the windows follow it.

const Look = preload("look/look.gd")

@export var look: Look
@export_range(0, 24, 0.05) var hour := 15.0:
	set(value):
		hour = value
		if is_node_ready():
			_shine()
## In metres: at this distance the haze hides about two thirds of the land.
@export var visibility := 3000.0:
	set(value):
		visibility = value
		if is_node_ready():
			_shine()

var _air := Environment.new()


func _ready() -> void:
	_air.background_mode = Environment.BG_SKY
	_air.sky = Sky.new()
	_air.sky.sky_material = look.material(Look.SKY)
	_air.sky.radiance_size = Sky.RADIANCE_SIZE_32
	_air.sky.process_mode = Sky.PROCESS_MODE_INCREMENTAL
	_air.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_air.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	_air.fog_enabled = true
	_air.fog_sky_affect = 0
	# A WorldEnvironment of your own takes the place of this one.
	if get_tree().root.find_children("*", "WorldEnvironment", true, false).is_empty():
		var holder := WorldEnvironment.new()
		holder.environment = _air
		add_child(holder)
	_shine()


func _shine() -> void:
	var adds_in_srgb := shadow_enabled and RenderingServer.get_rendering_device() == null
	var values := look.light_at(hour)
	look.share(values.merged({"adds_in_srgb": adds_in_srgb}))
	var toward: Vector3 = values.sun.x
	var direct: Vector3 = values.sun.y
	var ambient: Vector3 = values.sun.z
	basis = Basis.looking_at(-toward)
	_air.ambient_light_color = _colour(ambient)
	# The horizon's colour, as in sky.gdshaderinc.
	_air.fog_light_color = _colour(ambient * Vector3(1, 1.1, 1.1) + 0.48 * direct)
	_air.fog_density = 1 / visibility
	# This is for materials of your own, and makes level ground of theirs as bright as the land.
	var lit := direct * toward.y
	var added := _colour(lit).srgb_to_linear()
	if not adds_in_srgb:
		added = _colour(ambient + lit).srgb_to_linear() - _colour(ambient).srgb_to_linear()
	light_color = Color(added, 1).linear_to_srgb()
	light_energy = 1 / maxf(toward.normalized().y, 0.4)


func _colour(light: Vector3) -> Color:
	return Color(light.x, light.y, light.z)
