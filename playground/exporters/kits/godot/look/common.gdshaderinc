// What look.gd gives every material. The shaders work in sRGB, as the playground's 3D view does.

uniform mat3 sun;
uniform float darkness;
// The Compatibility renderer takes sRGB from a shader, and the others take linear light.
uniform bool takes_srgb;
// It also adds a light that has shadows after it has converted both to sRGB.
uniform bool adds_in_srgb;
uniform sampler2DArray material_colours : repeat_enable, filter_linear_mipmap_anisotropic;
uniform sampler2DArray material_reliefs : repeat_enable, filter_linear_mipmap;
uniform vec4 material_means[42];
uniform float material_scales[42];

vec3 as_linear(vec3 colour) {
	return colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523);
}

vec3 as_output(vec3 colour) {
	return takes_srgb ? colour : as_linear(colour);
}

// What a `light` function must add for the sum of these two to show, both being in sRGB.
vec3 light_to_add(vec3 shaded, vec3 direct) {
	return adds_in_srgb ? pow(direct, vec3(2.1)) : as_linear(shaded + direct) - as_linear(shaded);
}
