// The ground, the water and the grass from near. Their look is in `web/shaders`, which Godot shares.

import GRASS from "../../shaders/grass.glsl"
import GROUND from "../../shaders/ground.glsl"
import WATER from "../../shaders/water.glsl"
import { blockVertices, FAR_LAND } from "./land_shaders.js"

export const BLADES = 8

const MATERIALS = `
uniform sampler2DArray maps, material_reliefs;
uniform vec4 material_means[42];
uniform float material_scales[42];
uniform float reach;  // where the land from afar takes over
uniform vec3 shift;   // endless land's origin, less whole repeats of every texture
`

export const GROUND_SHADERS = {
  ground: [
    blockVertices("surface - max(depth, 0.)"),
    `${MATERIALS}${FAR_LAND}${GROUND}
    float softShadow() {
      vec3 at = inShadowMap(position + .15 * normal), step = vec3(1, -.4, 0) * shadowTexel;
      return (unshadowed(at + step) + unshadowed(at - step) + unshadowed(at + step.yxz * vec3(-1, 1, 1))) / 3.;
    }
    void main() {
      vec2 at = inBox();
      vec4 far = texture(colours, at);
      float footprint = length(fwidth(position)), fade = smoothstep(.72, 1., distance(position, eye) / reach);
      Choice choice = Choice(vec3(0), vec3(FIRST_COVER));
      for (int layer = 3; layer < textureSize(maps, 0).z; layer++)
        choice = with_weights(choice, textureLod(maps, vec3(at, layer), 0.).rgb, float(3 * layer - 9));
      vec3 colour = textureLod(maps, vec3(at, 0), 0.).rgb, ways = textureLod(maps, vec3(at, 1), 0.).rgb;
      Ground ground = ground_at(position + shift, normalize(normal), colour, ways, choice, depth);
      vec3 shown = lit(ground.colour, ground.normal, far.a * softShadow());
      if (fade > 0.) shown = mix(shown, farLand(far, footprint, 0.), fade);
      pixel = finished(shown);
    }`,
  ],

  water: [
    blockVertices("surface + min(depth, 0.)"),
    `${MATERIALS}${FAR_LAND}${WATER}
    void main() {
      vec4 far = texture(colours, inBox());
      float footprint = length(fwidth(position)), fade = smoothstep(.6, 1., distance(position, eye) / reach);
      vec2 flow = 2. * textureLod(maps, vec3(inBox(), 2), 0.).xy - 1.;
      float light = far.a * unshadowed(inShadowMap(position));
      vec4 water = water_at(position + shift, normalize(eye - position), max(depth, 0.), flow, time, light);
      if (fade > 0.) water = mix(water, vec4(farWater(far.rgb, footprint, far.a), depth > 0.), fade);
      pixel = vec4(finished(water.rgb).rgb, water.a);
    }`,
  ],

  grass: [
    `${MATERIALS}${GRASS}
    uniform highp sampler2D near_mesh;
    uniform vec4 box;
    uniform vec3 lawn;  // its first cell, and the cells along its side
    uniform float grassReach;
    out vec3 shaded, sunny, inMap;
    vec2 groundAt(vec2 at) {
      vec2 cells = clamp(at, 0., .9999) * vec2(textureSize(near_mesh, 0) - 1), along = fract(cells);
      ivec2 first = ivec2(cells);
      vec2 north = mix(texelFetch(near_mesh, first, 0).rg, texelFetch(near_mesh, first + ivec2(1, 0), 0).rg, along.x);
      vec2 south = mix(texelFetch(near_mesh, first + ivec2(0, 1), 0).rg, texelFetch(near_mesh, first + 1, 0).rg, along.x);
      return mix(north, south, along.y);
    }
    void main() {
      vec2 cell = lawn.xy + vec2(gl_InstanceID % int(lawn.z), gl_InstanceID / int(lawn.z));
      vec4 chances = tuft_chances(cell);
      vec2 spot = (cell + chances.xy) * TUFT_SPACING - shift.xz, at = (spot - box.xy) / (box.zw - box.xy), ground = groundAt(at);
      vec3 foot = vec3(spot.x, ground.x, spot.y);
      vec3 covers = textureLod(maps, vec3(at, 3), 0.).rgb, ways = textureLod(maps, vec3(at, 1), 0.).rgb;
      float away = at == clamp(at, 0., 1.) ? distance(foot, eye) / grassReach : 1.;
      float height = tuft_height(chances, covers, ways, ground.y, away), corner = float(gl_VertexID % 3 - 1);
      vec3 position = foot + blade_corner(cell, float(gl_VertexID / 3), corner, height, time);
      vec3 colour = blade_colour(textureLod(maps, vec3(at, 0), 0.).rgb, chances, corner);
      shaded = lit(colour, vec3(0, 1, 0), 0.), sunny = lit(colour, vec3(0, 1, 0), sunlight(foot));
      inMap = inShadowMap(position + vec3(0, .15, 0));
      gl_Position = project(position);
    }`,
    `
    in vec3 shaded, sunny, inMap;
    out vec4 pixel;
    void main() { pixel = vec4(mix(shaded, sunny, unshadowed(inMap)), 1); }`,
  ],
}
