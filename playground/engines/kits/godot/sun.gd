extends DirectionalLight3D
## Keeps sunlit ground as bright under the Compatibility renderer as under the others.

const GAMMA = 2.2


func _ready() -> void:
	var sky := get_world_3d().environment
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		return
	# It adds a light with shadows to the ambient light after both are in sRGB.
	if shadow_enabled and sky:
		light_energy = 1
