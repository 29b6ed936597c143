shader_type spatial;
render_mode specular_disabled, skip_vertex_transform;

#include "model.gdshaderinc"
