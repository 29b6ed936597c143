// The heights of the ground and of the water's surface. Places are in metres from their corner.

uniform sampler2D heights : repeat_disable, filter_linear;
uniform sampler2D water : repeat_disable, filter_linear;
// Their cells each way, and the metres across one.
uniform vec2 cells = vec2(256.0);
uniform vec2 spacing = vec2(1.0);

vec2 grid_uv(vec2 at) {
	return (at / spacing + 0.5) / (cells + 1.0);
}

bool holds(vec2 at) {
	return all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, cells * spacing));
}

float height_at(vec2 at) {
	return textureLod(heights, grid_uv(at), 0.0).r;
}

float level_at(vec2 at) {
	return textureLod(water, grid_uv(at), 0.0).r;
}

vec3 normal_at(vec2 at) {
	vec2 low = max(at - spacing, 0.0);
	vec2 high = min(at + spacing, cells * spacing);
	float east = height_at(vec2(high.x, at.y)) - height_at(vec2(low.x, at.y));
	float south = height_at(vec2(at.x, high.y)) - height_at(vec2(at.x, low.y));
	return normalize(vec3(-east / (high.x - low.x), 1.0, -south / (high.y - low.y)));
}
