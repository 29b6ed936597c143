// Each instance is a row of tufts. A vertex holds its tuft's column, its blade and its corner.
shader_type spatial;
render_mode cull_disabled, specular_disabled;

#include "common.gdshaderinc"
#include "land.gdshaderinc"
#include "shared/grass.gdshaderinc"
#include "light.gdshaderinc"

// From the middle of the grid to its edge.
uniform float tufts;

varying vec3 colour;
varying vec3 facing;

void vertex() {
	vec2 cell = floor(CAMERA_POSITION_WORLD.xz / TUFT_SPACING) + vec2(VERTEX.x, float(INSTANCE_ID)) - tufts;
	vec4 chances = tuft_chances(cell);
	vec2 at = (cell + chances.xy) * TUFT_SPACING - NODE_POSITION_WORLD.xz;
	vec3 foot = vec3(at.x, height_at(at), at.y);
	float away = distance(foot + NODE_POSITION_WORLD, CAMERA_POSITION_WORLD) / (tufts * TUFT_SPACING);
	float height = tuft_height(chances, weights_at(at, 0), ways_at(at), level_at(at) - foot.y, away);
	facing = normal_at(at);
	colour = blade_colour(colour_at(at), chances, VERTEX.z);
	VERTEX = foot + blade_corner(cell, VERTEX.y, VERTEX.z, holds(at) ? height : 0.0, TIME);
	NORMAL = facing;
}

void fragment() {
	ALBEDO = as_output(colour);
	// Both sides are lit as the ground is.
	NORMAL = mat3(VIEW_MATRIX) * facing;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
