// The water from near, for the 3D view and for Godot. It needs sky.glsl, and `material_reliefs`.

// Its lit colour, and how much it hides the bed. `light` is 0 where the sun is hidden.
vec4 water_at(vec3 place, vec3 to_eye, float depth, vec2 flow, float time, float light) {
  // Two copies drift downstream in turn, and each starts again while the other shows.
  vec2 phases = fract(time * 0.3 + vec2(0.0, 0.5)) - 0.5;
  float second = abs(2.0 * phases.x);
  vec2 one = (place.xz - 4.0 * flow * phases.x) / 8.0 + time * vec2(0.012, 0.007);
  vec2 other = (place.xz - 4.0 * flow * phases.y) / 8.0 + 0.37 - time * vec2(0.006, 0.011);
  float still = 1.0 - min(dot(flow, flow), 1.0);
  second = mix(second, 0.5, still);
  vec2 ripples = mix(texture(material_reliefs, vec3(one, 0.0)).xy, texture(material_reliefs, vec3(other, 0.0)).xy, second);
  vec3 swell = texture(material_reliefs, vec3(place.xz * vec2(0.015625, 0.03125) + time * 0.004, 0.0)).rgb;
  vec2 fall = 1.1 * (ripples - 0.5) + 0.7 * (swell.xy - 0.5);
  vec3 normal = normalize(vec3(fall.x, 1.0, fall.y));

  vec3 lit = sun[2] + sun[1] * max(sun[0].y, 0.0) * light;
  // Running water hides its bed sooner. Or from above, a shallow river would look like wet gravel.
  float murk = depth * (4.0 - 3.0 * still);
  float deep = murk / (murk + 1.6);
  vec3 body = mix(vec3(0.33, 0.72, 0.7), vec3(0.11, 0.33, 0.55), deep) * lit;
  vec3 mirrored = reflect(-to_eye, normal);
  float grazing = 1.0 - max(dot(to_eye, normal), 0.0);
  float mirror = 0.04 + 0.62 * pow(grazing, 6.0);
  float glint = pow(max(dot(mirrored, normalize(sun[0])), 0.0), 220.0) * light;
  vec3 colour = mix(body, clear_sky(mirrored), mirror) + 1.3 * sun[1] * glint;
  float clear = exp(-murk * (1.1 + 2.0 * grazing * grazing)) * (0.8 - 0.7 * mirror);

  // Foam lies along the shore, and in lines that run toward it.
  float lace = mix(texture(material_colours, vec3(2.0 * one, 0.0)).r, texture(material_colours, vec3(2.0 * other, 0.0)).r, second);
  float shallow = 1.0 - smoothstep(0.0, 0.12 + 0.3 * still, depth);
  float wave = sin(depth * 26.0 + time * 1.3 + 9.0 * swell.z);
  float surf = shallow * (0.42 + 0.3 * wave) + 0.5 * (1.0 - smoothstep(0.01, 0.05, depth));
  float foam = smoothstep(0.62, 0.9, surf + lace * (0.6 * shallow + 0.62 * (1.0 - still))) * (0.5 + 0.4 * still);
  return vec4(mix(colour, 0.97 * lit, foam), max(1.0 - clear, foam) * smoothstep(0.0, 0.012, depth));
}
