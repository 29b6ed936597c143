// Blades of grass round the eye, for the 3D view and for Godot. A tuft grows in each cell of a grid.

const float TUFT_SPACING = 0.5;

// Four numbers from 0 to 1, which stay with a cell as the grid follows the eye.
vec4 tuft_chances(vec2 cell) {
  vec4 mixed = fract(mod(cell, 512.0).xyxy * vec4(0.1031, 0.1030, 0.0973, 0.1099));
  mixed += dot(mixed, mixed.wzxy + 33.33);
  return fract((mixed.xxyz + mixed.yzzw) * mixed.zywx);
}

// In metres, and 0 where none grows. `covers` is the first map of weights, and `ways` as for the ground.
// `away` is the distance from the eye, over that at which the grass ends.
float tuft_height(vec4 chances, vec3 covers, vec3 ways, float depth, float away) {
  float crop = step(0.6, ways.z);
  float grows = max(1.5 * (covers.y + covers.z) - 0.3, crop) * step(max(ways.x, ways.y), 0.42) * step(depth, -0.06);
  float height = 0.17 + 0.26 * chances.w * chances.w + 0.08 * covers.z + 0.3 * crop;
  return height * step(chances.z + 0.001, grows) * (1.0 - smoothstep(0.55, 1.0, away));
}

// A corner of one of a tuft's blades, from the tuft's foot. `corner` is −1 or 1 at the root, and 0 at the tip.
vec3 blade_corner(vec2 cell, float blade, float corner, float height, float time) {
  vec4 own = tuft_chances(cell + blade * vec2(37.0, 91.0));
  vec2 outward = vec2(cos(6.283 * own.x), sin(6.283 * own.x));
  float tip = 1.0 - abs(corner);
  vec2 lean = outward * (0.15 + 0.45 * own.y) + 0.12 * sin(time * 1.7 + dot(cell, vec2(0.3927, 0.1963)));
  vec2 across = outward * 0.3 * own.z + tip * lean * height + vec2(-outward.y, outward.x) * corner * 0.035;
  // The roots lie deep, since a simplified ground may sag below the heights.
  return vec3(across.x, mix(-0.12, height * (0.6 + 0.5 * own.w), tip), across.y) * step(0.01, height);
}

vec3 blade_colour(vec3 land_colour, vec4 chances, float corner) {
  vec3 tip = vec3(1.16 + 0.22 * chances.x, 1.16 + 0.08 * chances.y, 1.02);
  return land_colour * mix(tip, vec3(0.66, 0.72, 0.68), abs(corner));
}
