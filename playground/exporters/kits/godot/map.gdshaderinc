// What lies where on the map. Places are in metres from its north-west corner.

#include "grids.gdshaderinc"

// The land's colour; its roads, streets and fields; the water's flow; and the materials' weights.
uniform sampler2DArray maps : repeat_disable, filter_linear;
uniform int weight_maps;

vec3 map_at(vec2 at, int number) {
	return textureLod(maps, vec3(at / (cells * spacing), float(number)), 0.0).rgb;
}

vec3 colour_at(vec2 at) {
	return map_at(at, 0);
}

vec3 ways_at(vec2 at) {
	return map_at(at, 1);
}

vec2 flow_at(vec2 at) {
	return 2.0 * map_at(at, 2).xy - 1.0;
}

vec3 weights_at(vec2 at, int number) {
	return map_at(at, 3 + number);
}

float depth_at(vec3 surface) {
	return surface.y - height_at(surface.xz);
}

// The meshes are already in place.
vec3 ground_vertex(vec3 vertex) {
	return vertex;
}

vec3 water_vertex(vec3 vertex) {
	return vertex;
}
