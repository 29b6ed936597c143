// The ground from near, for the 3D view and for Godot. x is east, y up and z south, in metres.
// It needs these uniforms, which `scene/materials.py` fills:
//   sampler2DArray material_colours, material_reliefs;
//   vec4 material_means[42]; float material_scales[42];

const float ROAD = 1.0;
const float PAVING = 2.0;
const float SOIL = 3.0;
const float FIRST_COVER = 4.0;
const float ROCK = 7.0;

// The three heaviest materials so far, heaviest first.
struct Choice {
  vec3 weights;
  vec3 materials;
};

struct Ground {
  vec3 colour;
  vec3 normal;
};

struct Texel {
  vec3 colour;
  vec2 fall;
  float height;
};

Choice with_material(Choice choice, float weight, float material) {
  vec3 beats = step(choice.weights, vec3(weight));
  vec3 pushed = vec3(0.0, beats.xy);
  return Choice(
    mix(choice.weights, mix(vec3(weight), choice.weights.xxy, pushed), beats),
    mix(choice.materials, mix(vec3(material), choice.materials.xxy, pushed), beats)
  );
}

// Takes in three more weights. The first of them is so many materials after sand.
Choice with_weights(Choice choice, vec3 weights, float first) {
  Choice more = with_material(choice, weights.x, FIRST_COVER + first);
  more = with_material(more, weights.y, FIRST_COVER + first + 1.0);
  return with_material(more, weights.z, FIRST_COVER + first + 2.0);
}

Texel texel_of(float material, vec2 metres, vec3 land_colour) {
  vec4 mean = material_means[int(material)];
  vec3 at = vec3(metres * material_scales[int(material)], material);
  vec3 relief = texture(material_reliefs, at).rgb;
  vec3 tint = mix(land_colour / mean.rgb, vec3(1.0), mean.a);
  return Texel(texture(material_colours, at).rgb * tint, 2.0 * relief.xy - 1.0, relief.z);
}

// Where two meet, the higher one shows.
Texel laid_over(Texel under, Texel over, float share, float softness) {
  float lead = 2.0 * share - 1.0 + (over.height - under.height) * 4.0 * share * (1.0 - share);
  float shown = smoothstep(-softness, softness, lead);
  return Texel(mix(under.colour, over.colour, shown), mix(under.fall, over.fall, shown), mix(under.height, over.height, shown));
}

// From −½ to ½, in patches of some metres. It hides the repeats, and frays every border.
float patches(vec2 metres) {
  return texture(material_colours, vec3(metres / 64.0, 0.0)).g - 0.5;
}

// `ways` is the second of the ground's maps. `depth` is the water's, and negative on land.
Ground ground_at(vec3 place, vec3 normal, vec3 land_colour, vec3 ways, Choice choice, float depth) {
  float blotch = patches(place.xz);
  vec3 tint = land_colour * (1.0 + blotch * vec3(0.26, 0.18, 0.14));
  // Less the third's weight, the second fades out before another takes its place.
  vec2 two = choice.weights.xy - choice.weights.z + vec2(0.001, 0.0);
  Texel top = texel_of(choice.materials.x, place.xz, tint);
  float share = two.y / (two.x + two.y);
  if (share > 0.04) {
    float frayed = 5.0 * blotch * sign(choice.materials.y - choice.materials.x) * share * (1.0 - share);
    top = laid_over(top, texel_of(choice.materials.y, place.xz, tint), clamp(share + frayed, 0.0, 1.0), 0.6);
  }
  // Under water lies gravel, wherever there is no sand.
  vec2 is_sand = step(choice.materials.xy, vec2(FIRST_COVER));
  float bed = smoothstep(-0.16, 0.02, depth) * (1.0 - mix(is_sand.x, is_sand.y, share));
  if (bed > 0.02) {
    top = laid_over(top, texel_of(ROAD, place.xz, tint), bed, 0.4);
  }
  if (ways.z > 0.1) {
    top = laid_over(top, texel_of(SOIL, place.xz, tint), ways.z, 0.4);
  }
  float way = max(ways.x, ways.y);
  if (way > 0.2) {
    Texel track = texel_of(ROAD, place.xz, tint);
    // Wheels have worn two ruts, and the verge is darker.
    float rut = 1.0 - smoothstep(0.0, 0.1, abs(ways.x - 0.76));
    track.colour *= 0.8 + 0.2 * smoothstep(0.42, 0.58, way) - 0.07 * rut + 0.2 * blotch;
    top = laid_over(top, track, smoothstep(0.3, 0.62, way + 0.2 * blotch), 0.25);
    if (ways.y > 0.3) {
      top = laid_over(top, texel_of(PAVING, place.xz, tint), smoothstep(0.38, 0.66, ways.y), 0.2);
    }
  }
  vec3 colour = top.colour;
  vec3 bump = vec3(top.fall.x, 0.0, top.fall.y);
  // A cliff takes its rock from the sides, since from above it would be stretched.
  float cliff = 1.0 - smoothstep(0.66, 0.8, normal.y + 0.2 * blotch + 0.1 * (top.height - 0.5));
  if (cliff > 0.0) {
    Texel east = texel_of(ROCK, vec2(place.z, -place.y), tint);
    Texel south = texel_of(ROCK, vec2(place.x, -place.y), tint);
    float side = smoothstep(-0.2, 0.2, abs(normal.z) - abs(normal.x));
    float beds = patches(vec2(9.0 * place.y, 0.125 * (place.x + place.z)));
    colour = mix(colour, mix(east.colour, south.colour, side) * (1.0 + beds * vec3(0.4, 0.55, 0.6)), cliff);
    bump = mix(bump, mix(vec3(0.0, -east.fall.y, east.fall.x), vec3(south.fall.x, -south.fall.y, 0.0), side), cliff);
  }
  // From near, rock gets a finer copy of its own pattern.
  float rocky = max(cliff, step(abs(choice.materials.x - ROCK), 0.5) * (1.0 - 2.0 * share));
  if (rocky > 0.0) {
    Texel grain = texel_of(ROCK, 4.0 * vec2(place.x + 0.5 * place.z, 0.5 * place.z - place.y), vec3(1.0));
    colour *= 1.0 + rocky * 0.8 * (grain.colour.g - 1.0);
    bump += 0.45 * rocky * vec3(grain.fall.x, -grain.fall.y, grain.fall.y);
  }
  float wet = smoothstep(-0.1, -0.03, depth + 0.08 * blotch);
  return Ground(colour * (1.0 - wet * vec3(0.2, 0.22, 0.25)), normalize(normal + bump));
}
