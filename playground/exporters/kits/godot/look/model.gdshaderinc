#include "common.gdshaderinc"
#include "light.gdshaderinc"

uniform sampler2D picture : source_color, repeat_enable, filter_linear_mipmap;
// How much it shines by itself: at any hour, and at night.
uniform vec2 glow;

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
