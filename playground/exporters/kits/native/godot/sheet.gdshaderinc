// What the ground and the water share: a flat grid from −½ to ½, stretched over a chunk's samples.

uniform sampler2D heights : repeat_disable, filter_linear;
uniform float spacing;

const float CELLS = 256.0;

// The column and row under a vertex. The grid's outermost cells have no width.
vec2 sample_under(vec3 vertex) {
	return clamp(round((vertex.xz + 0.5) * CELLS), 0.0, CELLS);
}

float value_at(sampler2D grid, vec2 at) {
	return textureLod(grid, (at + 0.5) / (CELLS + 1.0), 0.0).r;
}
