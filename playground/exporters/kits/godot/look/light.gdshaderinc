// In sRGB, a surface shows its colour times the sum of the sky's light and the sun's.

void light() {
	float facing = max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION;
	if (LIGHT_IS_DIRECTIONAL) {
		DIFFUSE_LIGHT += light_to_add(sun[2], sun[1] * length(sun[0]) * facing);
	} else {
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * facing;
	}
}
