shader_type sky;

#include "common.gdshaderinc"
#include "shared/sky.gdshaderinc"

// What the map ends in.
uniform vec3 beyond = vec3(0.11, 0.33, 0.55);

void sky() {
	COLOR = as_output(AT_CUBEMAP_PASS ? clear_sky(EYEDIR) : whole_sky(EYEDIR, beyond, TIME));
}
