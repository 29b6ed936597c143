// What lies where in a chunk. Places are in metres from its north-west corner.

#include "grids.gdshaderinc"

// The alpha is how dense the woods are.
uniform sampler2D colours : repeat_disable, filter_linear;
// A layer for each cover.
uniform sampler2DArray splat : repeat_disable, filter_linear;
uniform sampler2D biomes : repeat_disable, filter_nearest;
uniform sampler2D currents : repeat_disable, filter_linear;
// For no biome and then for each: a material, and the shares that it takes of the grass and of the other covers.
uniform vec3 biome_table[33];
uniform int weight_maps;
uniform float skirt;
// How far the woods' own colour hides the ground. From afar it stands in for the trees.
uniform float canopy;

vec3 colour_at(vec2 at) {
	vec4 colour = textureLod(colours, grid_uv(at), 0.0);
	return mix(colour.rgb, vec3(0.2, 0.37, 0.22), 0.8 * canopy * sqrt(colour.a));
}

vec3 ways_at(vec2 at) {
	return vec3(0.0);
}

vec2 flow_at(vec2 at) {
	return 2.0 * textureLod(currents, at / (cells * spacing), 0.0).xy - 1.0;
}

float cover_at(vec2 at, float cover) {
	return textureLod(splat, vec3(grid_uv(at), cover), 0.0).r;
}

// Map 0 has sand, grass and dry grass, 1 rock, snow and litter, and the rest the biomes' pictures.
vec3 weights_at(vec2 at, int number) {
	vec2 grasses = vec2(cover_at(at, 1.0), cover_at(at, 2.0));
	vec2 covers = vec2(grasses.x + grasses.y, 1.0 - grasses.x - grasses.y);
	vec2 kept = vec2(1.0);
	vec3 weights = vec3(0.0);
	for (int corner = 0; corner < 4; corner++) {
		vec2 near = floor(at / spacing) + vec2(float(corner & 1), float(corner >> 1));
		vec2 shares = 1.0 - abs(at / spacing - near);
		float biome = textureLod(biomes, grid_uv(near * spacing), 0.0).r;
		vec3 row = biome_table[min(int(255.0 * biome + 1.5) & 255, 32)];
		vec2 taken = shares.x * shares.y * row.yz;
		kept -= taken;
		weights += dot(taken, covers) * vec3(equal(vec3(row.x - 3.0 * float(number)), vec3(0.0, 1.0, 2.0)));
	}
	float litter = min(0.8 * textureLod(colours, grid_uv(at), 0.0).a, 0.62);
	if (number == 0) {
		weights += vec3(cover_at(at, 0.0) * kept.y, grasses * kept.x * (1.0 - litter));
	} else if (number == 1) {
		weights += vec3(vec2(cover_at(at, 3.0), cover_at(at, 4.0)) * kept.y, covers.x * kept.x * litter);
	}
	return weights;
}

float depth_at(vec3 surface) {
	return level_at(surface.xz) - height_at(surface.xz);
}

// All chunks share flat grids from −½ to ½, whose outermost cells have no width.
vec2 sample_under(vec3 vertex) {
	return clamp(round((vertex.xz + 0.5) * cells), vec2(0.0), cells) * spacing;
}

vec3 ground_vertex(vec3 vertex) {
	vec2 at = sample_under(vertex);
	float drop = max(abs(vertex.x), abs(vertex.z)) > 0.501 ? skirt : 0.0;
	return vec3(at.x, height_at(at) - drop, at.y);
}

// On dry land it stays just under the ground, so that a coarse grid still reaches the shore.
vec3 water_vertex(vec3 vertex) {
	vec2 at = sample_under(vertex);
	return vec3(at.x, max(level_at(at), height_at(at) - 4.0 * spacing.x), at.y);
}
