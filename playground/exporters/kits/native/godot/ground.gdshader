shader_type spatial;

#include "sheet.gdshaderinc"

// The alpha is how dense the woods are.
uniform sampler2D colours : source_color, repeat_disable, filter_linear;
uniform sampler2D grain : repeat_enable, filter_linear_mipmap_anisotropic;
uniform float skirt;
// How far the woods' own colour hides the ground. From afar it stands in for the trees.
uniform float canopy;
uniform vec3 leaves : source_color = vec3(0.2, 0.37, 0.22);

varying vec2 at;

vec3 normal_at(vec2 place) {
	vec2 low = max(place - 1.0, 0.0), high = min(place + 1.0, CELLS);
	float east = value_at(heights, vec2(high.x, place.y)) - value_at(heights, vec2(low.x, place.y));
	float south = value_at(heights, vec2(place.x, high.y)) - value_at(heights, vec2(place.x, low.y));
	return normalize(vec3(-east / (high.x - low.x), spacing, -south / (high.y - low.y)));
}

void vertex() {
	at = sample_under(VERTEX);
	float drop = max(abs(VERTEX.x), abs(VERTEX.z)) > 0.501 ? skirt * spacing : 0.0;
	VERTEX = vec3(at.x * spacing, value_at(heights, at) - drop, at.y * spacing);
	NORMAL = normal_at(at);
}

void fragment() {
	vec4 colour = texture(colours, (at + 0.5) / (CELLS + 1.0));
	// Each repeat fits a chunk a whole number of times. The broad copy hides those of the fine one.
	float shade = texture(grain, at / 4.0).r + 0.5 * texture(grain, at / 32.0).r - 0.75;
	ALBEDO = mix(colour.rgb, leaves, 0.8 * canopy * sqrt(colour.a));
	ALBEDO *= pow(1.0 + 0.45 * shade, OUTPUT_IS_SRGB ? 1.0 : 2.2);
	NORMAL = mat3(VIEW_MATRIX) * normal_at(at);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
