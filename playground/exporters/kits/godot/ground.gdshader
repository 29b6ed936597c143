// The ground's one picture is blurred from close by, so a fine grain is laid over it.
shader_type spatial;

uniform sampler2D picture : source_color, repeat_disable, filter_linear_mipmap_anisotropic;
uniform sampler2D grain : repeat_enable, filter_linear_mipmap_anisotropic;
uniform float metres_a_repeat = 5.0;
uniform float strength : hint_range(0.0, 1.0) = 0.45;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX / metres_a_repeat;
	facing = NORMAL;
}

// From three sides, so that it is not stretched on a cliff.
float grain_at(vec3 at, vec3 weights) {
	vec3 sides = vec3(texture(grain, at.zy).r, texture(grain, at.xz).r, texture(grain, at.xy).r);
	return dot(sides, weights) - 0.5;
}

void fragment() {
	vec3 weights = pow(abs(facing), vec3(4.0));
	weights /= dot(weights, vec3(1.0));
	// The broad copy hides the repeats of the fine one.
	float shade = grain_at(place, weights) + 0.5 * grain_at(place / 7.3, weights);
	ALBEDO = texture(picture, UV).rgb * pow(1.0 + strength * shade, OUTPUT_IS_SRGB ? 1.0 : 2.2);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
