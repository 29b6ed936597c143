shader_type spatial;
render_mode specular_disabled;

#include "model.gdshaderinc"
