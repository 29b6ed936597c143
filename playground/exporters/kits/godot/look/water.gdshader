shader_type spatial;
render_mode ambient_light_disabled, specular_disabled, cull_disabled, depth_draw_always;

#include "common.gdshaderinc"
#include "land.gdshaderinc"
#include "shared/sky.gdshaderinc"
#include "shared/water.gdshaderinc"

varying vec3 local;
varying vec3 place;
// Its colour in a shadow, and what the sun adds to that.
varying vec3 shaded;
varying vec3 direct;

void vertex() {
	VERTEX = water_vertex(VERTEX);
	local = VERTEX;
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	float depth = max(depth_at(local), 0.0);
	vec3 to_eye = normalize(CAMERA_POSITION_WORLD - place);
	vec2 flow = flow_at(local.xz);
	vec4 colour = water_at(place, to_eye, depth, flow, TIME, 0.0);
	shaded = colour.rgb;
	direct = max(water_at(place, to_eye, depth, flow, TIME, 1.0).rgb - colour.rgb, 0.0);
	ALBEDO = vec3(1.0);
	EMISSION = as_output(colour.rgb);
	ALPHA = colour.a;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}

void light() {
	if (LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT += light_to_add(shaded, direct * ATTENUATION);
	}
}
