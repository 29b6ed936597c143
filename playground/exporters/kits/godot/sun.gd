extends DirectionalLight3D
## Keeps sunlit ground as bright under the Compatibility renderer as under the others.
##
## That renderer adds a light with shadows to the ambient light after both are in sRGB.

# How much light a usual patch of ground gives back.
const ALBEDO = 0.25


func _ready() -> void:
	var sky := get_world_3d().environment
	if RenderingServer.get_rendering_device() or not (sky and shadow_enabled):
		return
	var caught := ALBEDO * maxf(global_basis.z.y, 0.1)
	var shaded := Color.WHITE * ALBEDO * sky.ambient_light_energy
	var lit := shaded + Color.WHITE * caught * light_energy
	light_energy = (lit.linear_to_srgb() - shaded.linear_to_srgb()).srgb_to_linear().g / caught
