shader_type spatial;
render_mode cull_disabled;

#include "sheet.gdshaderinc"

uniform sampler2D water : repeat_disable, filter_linear;
uniform vec3 shallow : source_color = vec3(0.36, 0.66, 0.72);
uniform vec3 deep : source_color = vec3(0.16, 0.38, 0.58);

varying vec2 at;

void vertex() {
	at = sample_under(VERTEX);
	// On dry land it stays just under the ground, so that a coarse grid still reaches the shore.
	float level = max(value_at(water, at), value_at(heights, at) - 4.0 * spacing);
	VERTEX = vec3(at.x * spacing, level, at.y * spacing);
}

void fragment() {
	float depth = value_at(water, at) - value_at(heights, at);
	if (depth <= 0.0) {
		discard;
	}
	ALBEDO = mix(shallow, deep, depth / (depth + 8.0));
	ALPHA = mix(smoothstep(0.0, 0.12, depth) * 0.6, 1.0, depth / (depth + 1.0));
	ROUGHNESS = 0.2;
}
