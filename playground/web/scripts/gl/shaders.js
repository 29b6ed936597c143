// The 3D view's programs. As in an export, x is east, y up and z south, in metres.

import SKY from "../../shaders/sky.glsl"
import { GROUND_SHADERS } from "./ground_shaders.js"
import { LAND_SHADERS } from "./land_shaders.js"
import { THING_SHADERS } from "./thing_shaders.js"

const SHARED = `#version 300 es
precision highp float;
precision highp int;
precision mediump sampler2DArray;
precision highp sampler2DShadow;
uniform mat3 basis;  // the camera's right, up and forward
uniform mat3 sun;
uniform mat3 sunBasis;  // from a place to the shadow map, measured from its middle
uniform vec3 eye, shadowMiddle;
uniform vec2 extent;
uniform vec4 projection;  // the scale across and up, and the near and far planes
uniform float darkness, haze, time, shadowTexel;
uniform sampler2D whole_colours;
uniform sampler2DArray material_colours;
uniform sampler2DShadow shadows;
${SKY}
vec4 project(vec3 position) {
  vec3 seen = (position - eye) * basis;
  return vec4(seen.xy * projection.xy, (seen.z * (projection.w + projection.z) - 2. * projection.w * projection.z) / (projection.w - projection.z), seen.z);
}
// It is 0 in the shadow of the land, which may run on past a wrapped map's seam.
float sunlight(vec3 position) { return textureLod(whole_colours, vec2(fract(position.x / extent.x), position.z / extent.y), 0.).a; }
vec3 inShadowMap(vec3 position) { return (position - shadowMiddle) * sunBasis; }
// It is 0 in the shadow of a thing.
float unshadowed(vec3 inMap) {
  return max(texture(shadows, .5 + .5 * inMap), smoothstep(.9, 1., max(abs(inMap.x), abs(inMap.y))));
}
vec3 lit(vec3 colour, vec3 normal, float light) {
  vec3 bounced = sun[1] * .42 * (1. - .8 * normal.y * normal.y - .2 * normal.y) * (1. - .6 * light * max(dot(normal, sun[0]), 0.));
  return colour * (sun[2] + bounced + sun[1] * min(max(dot(normal, sun[0]), 0.), 1.15) * light);
}
float fogAt(vec3 position) {
  float thickness = haze * distance(position, eye);
  return .85 * thickness / (.85 + thickness);
}
`

const SKY_CORNERS = `
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
  gl_Position = vec4(screen, .999999, 1);
}`

/** @param {string} colour */
const sky = (colour) => [
  SKY_CORNERS,
  `
  uniform vec3 beyond;
  in vec2 screen;
  out vec4 pixel;
  void main() {
    vec3 toward = normalize(basis * vec3(screen / projection.xy, 1));
    pixel = vec4(${colour}, 1);
  }`,
]

// The grid has programs of its own, so that it costs nothing while it is off.
const WITH_GRID = Object.entries({ ...LAND_SHADERS, ...GROUND_SHADERS }).map(([name, sources]) => [
  `${name} with grid`,
  sources.map((source) => `#define GRID\n${source}`),
])

// The vertex shader and the fragment shader of each program.
export const SHADERS = Object.fromEntries(
  Object.entries({
    backdrop: sky(
      "toward.y > 0. ? clear_sky(toward) : horizon() * mix(vec3(1), vec3(.5, .56, .62), smoothstep(0., 1., -toward.y))",
    ),
    sky: sky("whole_sky(toward, beyond, time)"),
    ...LAND_SHADERS,
    ...GROUND_SHADERS,
    ...THING_SHADERS,
    .../** @type {Record<string, string[]>} */ (Object.fromEntries(WITH_GRID)),
  }).map(([name, sources]) => [name, sources.map((source) => SHARED + source)]),
)
