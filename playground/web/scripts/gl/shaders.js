// The 3D view's shaders. Positions are metres east, south and up.

import { BAKING, SIZE, VIEWS } from "./billboards.js"
import { land } from "./land_shader.js"

export const SHARED = `#version 300 es
precision highp float;
uniform mat3 basis;  // the camera's right, up and forward
uniform mat3 sun;    // the direction to it, its colour, and the sky's
uniform vec3 eye;
uniform vec2 extent;
uniform vec4 projection;  // the scale across and up, and the near and far planes
uniform float darkness;
uniform sampler2D ground;
vec4 project(vec3 position) {
  vec3 seen = (position - eye) * basis;
  return vec4(seen.xy * projection.xy, (seen.z * (projection.w + projection.z) - 2. * projection.w * projection.z) / (projection.w - projection.z), seen.z);
}
float sunlight(vec2 position) { return textureLod(ground, position / extent, 0.).a; }
vec3 lit(vec3 colour, vec3 normal, float light) {
  vec3 bounced = sun[1] * .3 * (1. - .6 * normal.z);
  return colour * (sun[2] + bounced + sun[1] * .85 * max(dot(normal, sun[0]), 0.) * light);
}
vec3 horizon() { return sun[2] * vec3(1., 1.1, 1.1) + sun[1] * .48; }
vec3 withFog(vec3 colour, vec3 position) {
  return mix(colour, horizon(), min(.07 * distance(position, eye) / max(extent.x, extent.y), .3));
}
`

// The vertex shader and the fragment shader of each program.
export const SHADERS = {
  sky: [
    `
    out vec2 screen;
    void main() {
      screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.;
      gl_Position = vec4(screen, .999999, 1);
    }`,
    `
    in vec2 screen;
    out vec4 pixel;
    void main() {
      float height = normalize(basis * vec3(screen / projection.xy, 1)).z;
      vec3 far = height > 0. ? sun[2] * vec3(.75, 1.08, 1.3) : horizon() * vec3(.5, .56, .62);
      pixel = vec4(mix(horizon(), far, smoothstep(0., height > 0. ? .45 : 1., abs(height))), 1);
    }`,
  ],

  land: land(true),
  roughLand: land(false),
  baking: BAKING,

  // A billboard for each tree or prop, which shows one of its form's baked views.
  figures: [
    `
    layout(location = 0) in vec3 foot;
    layout(location = 1) in vec3 shape;  // the radius, the height and the form
    layout(location = 2) in vec3 rgb;
    out vec2 card;
    flat out vec3 place, colour;
    flat out float light;
    flat out vec2 cell;
    void main() {
      card = vec2((gl_VertexID & 1) * 2 - 1, gl_VertexID >> 1);
      vec3 up = normalize(vec3(0, 0, 1) + basis[1] * 1.2 * basis[2].z * basis[2].z);
      gl_Position = project(foot + basis[0] * card.x * shape.x + up * card.y * shape.y);
      place = foot, colour = rgb / 255., light = sunlight(foot.xy);
      cell = vec2(floor(mod(7. * foot.x + 13. * foot.y, ${VIEWS}.)), shape.z);
    }`,
    `
    in vec2 card;
    flat in vec3 place, colour;
    flat in float light;
    flat in vec2 cell;
    uniform sampler2D billboards;
    out vec4 pixel;
    void main() {
      vec2 texel = (cell + vec2(.5 + .5 * card.x, .005 + .99 * card.y)) * ${SIZE}.;
      vec4 baked = textureLod(billboards, texel / vec2(textureSize(billboards, 0)), 0.);
      if (baked.a < .5) discard;
      vec2 facing = baked.xy / baked.a * 2. - 1.;
      facing += .1 * sin(facing.yx * 9. + place.xy);  // so that no two are lit alike
      vec3 normal = normalize(basis * vec3(facing, -sqrt(max(1. - dot(facing, facing), .1))));
      vec3 wood = vec3(.33, .25, .17) * (sun[2] + .3 * sun[1]);
      vec3 shown = mix(lit(colour * 1.15, normal, light), wood, baked.b / baked.a);
      pixel = vec4(withFog(shown * (.72 + .4 * card.y), place), 1);
    }`,
  ],

  // A box. With `ridged`, its top edges meet to make a roof.
  solids: [
    `
    layout(location = 0) in vec3 centre;
    layout(location = 1) in mat3 axes;
    layout(location = 4) in vec3 rgb;
    uniform float ridged;
    out vec3 position, corner;
    flat out vec3 colour;
    flat out float light;
    void main() {
      int bit = 1 << gl_VertexID;  // fourteen vertices in one strip cover a cube
      corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0) * 2. - 1.;
      position = centre + axes * (corner * vec3(1, corner.z > 0. ? 1. - ridged : 1., 1));
      gl_Position = project(position);
      colour = rgb / 255., light = sunlight(centre.xy);
    }`,
    `
    uniform float windowed;
    in vec3 position, corner;
    flat in vec3 colour;
    flat in float light;
    out vec4 pixel;
    void main() {
      vec3 normal = normalize(cross(dFdx(position - eye), dFdy(position - eye)));
      vec3 shown = lit(colour, faceforward(normal, position - eye, normal), light);
      float along = abs(corner.y) > .999 ? abs(abs(corner.x) - .5) * 1.4 : abs(corner.y);
      if (windowed > 0. && along < .2 && abs(corner.z - .3) < .22) shown = mix(shown * .35, vec3(1, .8, .4), darkness);
      pixel = vec4(withFog(shown, position), 1);
    }`,
  ],
}
