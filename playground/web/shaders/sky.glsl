// The sky, for the 3D view and for Godot, so it keeps to what both their languages take.
// x is east, y up and z south, and colours are sRGB. It needs these uniforms:
//   mat3 sun: the direction to it, lengthened when it is low; its colour; and the sky's.
//   sampler2DArray material_colours: the ground's materials. The first has the shapes of clouds.

vec3 horizon() {
  return sun[2] * vec3(1.0, 1.1, 1.1) + sun[1] * 0.48;
}

vec3 clear_sky(vec3 toward) {
  float height = clamp(toward.y, 0.0, 1.0);
  float fall = (1.0 - height) * (1.0 - height);
  float near_sun = max(dot(toward, normalize(sun[0])), 0.0);
  near_sun *= near_sun * near_sun;
  vec3 zenith = sun[2] * vec3(0.62, 1.0, 1.3);
  return mix(zenith, horizon(), fall * fall) + sun[1] * 0.22 * near_sun * near_sun * min(8.0 * height, 1.0);
}

// Below the horizon lies `beyond`: the colour of the sea, or of the land, that the map ends in.
vec3 whole_sky(vec3 toward, vec3 beyond, float time) {
  vec3 sunward = normalize(sun[0]);
  vec2 at = toward.xz / (abs(toward.y) + 0.16) * 0.13 + time * 0.0012;
  float cloud = texture(material_colours, vec3(at, 0.0)).g;
  float nearer_sun = texture(material_colours, vec3(at + 0.008 * sunward.xz, 0.0)).g;
  vec3 colour = clear_sky(toward) + 3.0 * sun[1] * smoothstep(0.9993, 0.9997, dot(toward, sunward));
  vec3 white = sun[2] * vec3(1.22, 1.17, 1.05) + sun[1] * clamp(0.62 + 2.5 * (cloud - nearer_sun), 0.3, 0.85);
  colour = mix(colour, white, 0.92 * smoothstep(0.55, 0.72, cloud) * smoothstep(0.01, 0.22, toward.y));
  vec3 below = mix(horizon(), beyond * (sun[2] + sun[1]), 0.3 + 0.6 * smoothstep(0.0, 0.05, -toward.y));
  return toward.y < 0.0 ? below : colour;
}
