#include "common.gdshaderinc"
#include "light.gdshaderinc"

uniform sampler2D picture : source_color, repeat_enable, filter_linear_mipmap;
// How much it shines by itself: at any hour, and at night.
uniform vec2 glow;

// Godot would bend the normals of a MultiMesh's stretched instances the wrong way.
void vertex() {
	mat3 axes = mat3(MODELVIEW_MATRIX);
	vec3 stretch = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
	NORMAL = normalize(axes * (NORMAL / stretch));
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec4 colour = texture(picture, UV);
	ALBEDO = colour.rgb * (1.0 - max(glow.x, glow.y * darkness));
	EMISSION = colour.rgb * glow.x + as_output(vec3(1.0, 0.78, 0.4)) * glow.y * darkness;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
#ifdef LEAVES
	if (colour.a < 0.5) {
		discard;
	}
#endif
}
