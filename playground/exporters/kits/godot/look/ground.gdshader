shader_type spatial;
render_mode specular_disabled;

#include "common.gdshaderinc"
#include "land.gdshaderinc"
#include "shared/ground.gdshaderinc"
#include "light.gdshaderinc"

// On the land's own maps, and in the scene.
varying vec3 local;
varying vec3 place;

void vertex() {
	VERTEX = ground_vertex(VERTEX);
	NORMAL = normal_at(VERTEX.xz);
	local = VERTEX;
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	Choice choice = Choice(vec3(0.0), vec3(0.0));
	for (int map = 0; map < weight_maps; map++) {
		choice = with_weights(choice, weights_at(local.xz, map), 3.0 * float(map));
	}
	float depth = level_at(local.xz) - height_at(local.xz);
	Ground ground = ground_at(place, normal_at(local.xz), colour_at(local.xz), ways_at(local.xz), choice, depth);
	ALBEDO = as_output(ground.colour);
	NORMAL = mat3(VIEW_MATRIX) * ground.normal;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
