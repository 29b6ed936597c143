shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_always;

#include "common.gdshaderinc"
#include "land.gdshaderinc"
#include "shared/sky.gdshaderinc"
#include "shared/water.gdshaderinc"

varying vec3 local;
varying vec3 place;

void vertex() {
	VERTEX = water_vertex(VERTEX);
	local = VERTEX;
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	float depth = max(depth_at(local), 0.0);
	vec4 colour = water_at(place, normalize(CAMERA_POSITION_WORLD - place), depth, flow_at(local.xz), TIME, 1.0);
	ALBEDO = as_output(colour.rgb);
	ALPHA = colour.a;
}
