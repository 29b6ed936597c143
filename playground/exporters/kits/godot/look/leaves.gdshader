// For a model that has holes in its picture, or is seen from both sides.
shader_type spatial;
render_mode cull_disabled, specular_disabled, skip_vertex_transform;

#define LEAVES
#include "model.gdshaderinc"
