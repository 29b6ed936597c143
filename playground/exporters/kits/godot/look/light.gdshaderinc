// In sRGB, a surface shows its colour times the sum of the sky's light and the sun's.

// The Compatibility renderer adds a light that has shadows after it has converted both to sRGB.
uniform bool adds_in_srgb;

void light() {
	float facing = max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION;
	if (LIGHT_IS_DIRECTIONAL) {
		vec3 direct = sun[1] * length(sun[0]) * facing;
		DIFFUSE_LIGHT += adds_in_srgb ? pow(direct, vec3(2.1)) : as_linear(sun[2] + direct) - as_linear(sun[2]);
	} else {
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * facing;
	}
}
