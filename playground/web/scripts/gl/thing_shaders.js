// What stands on the land: as meshes, as billboards, in the shadow map, and underground.

export const TORCHES = 8

const PLACED = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 inPicture;
layout(location = 3) in vec3 origin;
layout(location = 4) in mat3 axes;
out vec2 uv;
vec3 placed() { uv = inPicture; return origin + axes * corner; }
// The axes are at right angles, so this is their inverse transpose.
vec3 placedNormal() { return normalize(axes * (facing / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])))); }
`

// A program for each, since a shader that can discard is slower even when it does not.
/** @param {string} name @param {string} vertices @param {string} declared @param {string} colour */
function withAndWithoutHoles(name, vertices, declared, colour) {
  const fragments = (/** @type {string} */ cut) => `
    uniform sampler2D picture;
    uniform float glow;
    in vec2 uv;
    out vec4 pixel;
    ${declared}
    void main() {
      vec4 own = texture(picture, uv);
      ${cut}
      pixel = vec4(${colour}, 1);
    }`
  return {
    [name]: [vertices, fragments("")],
    [`${name} cutout`]: [vertices, fragments("if (own.a < .5) discard;")],
  }
}

// `glow` is 1 for a flame, and −1 for a window, which is lit at night.
const GLOWING = `
vec3 glowing(vec3 shown, vec3 own) { return glow > 0. ? own : mix(shown, vec3(1, .78, .4), -glow * darkness); }`

/** @param {string} name @param {string} light */
const outdoors = (name, light) =>
  withAndWithoutHoles(
    name,
    `${PLACED}
    out vec3 shaded, sunny, inMap;
    out float fog;
    void main() {
      vec3 position = placed(), normal = placedNormal();
      // The back of a leaf is lit as its front is.
      normal *= dot(normal, eye - position) < -.2 * distance(eye, position) ? -1. : 1.;
      shaded = lit(vec3(1), normal, 0.), sunny = lit(vec3(1), normal, sunlight(origin));
      inMap = inShadowMap(position + (.06 + 150. * shadowTexel) * normal), fog = fogAt(position);
      gl_Position = project(position);
    }`,
    `in vec3 shaded, sunny, inMap; in float fog; ${GLOWING}`,
    `mix(glowing(own.rgb * ${light}, own.rgb), horizon(), fog)`,
  )

export const THING_SHADERS = {
  ...outdoors("meshes", "mix(shaded, sunny, unshadowed(inMap))"),
  ...outdoors("far meshes", "sunny"),

  ...withAndWithoutHoles(
    "casters",
    `${PLACED} void main() { gl_Position = vec4(inShadowMap(placed()), 1); }`,
    "",
    "vec3(0)",
  ),

  // The walker carries a lantern, and the nearest torches add their light.
  ...withAndWithoutHoles(
    "indoors",
    `${PLACED}
    uniform vec4 torches[${TORCHES}];  // each one's place and brightness
    uniform float reach;
    out vec3 light;
    out float clearness;
    float from(vec3 toward, vec3 normal, float range) {
      float away = length(toward) + .01;
      return (.35 + .65 * max(dot(normal, toward) / away, 0.)) / (1. + away * away / range);
    }
    void main() {
      vec3 position = placed(), normal = placedNormal();
      light = vec3(.24, .28, .4) * (1. + .25 * normal.y) + vec3(.72, .7, .62) * from(eye - position, normal, 36.);
      for (int at = 0; at < ${TORCHES}; at++)
        light += vec3(1.25, .78, .36) * torches[at].w * from(torches[at].xyz - position, normal, 4.);
      clearness = 1. - smoothstep(.45, 1., distance(position, eye) / reach);
      gl_Position = project(position);
    }`,
    `in vec3 light; in float clearness; ${GLOWING}`,
    "glowing(own.rgb * light, own.rgb) * clearness",
  ),

  // A model is seen from a little above, and lit only by the sky.
  ...withAndWithoutHoles(
    "baking",
    `${PLACED}
    uniform vec2 size;  // its radius and height
    out float light;
    void main() {
      vec3 at = corner / size.xyx;
      uv = inPicture, light = .86 + .16 * facing.y + .06 * facing.x;
      gl_Position = vec4(.96 * at.x, 1.9 * (at.y - .14 * at.z * at.y * (1. - .6 * at.y)) - .98, -.5 * at.z, 1);
    }`,
    "in float light;",
    "own.rgb * light",
  ),

  // The sun's side of a card is lit as a round thing's would be.
  billboards: [
    `
    layout(location = 0) in vec3 foot;
    layout(location = 1) in vec3 shape;  // the radius, the height and the cell of the atlas
    uniform float cells;
    out vec2 uv;
    out vec3 light;
    flat out float fog;
    void main() {
      vec2 card = vec2((gl_VertexID & 1) * 2 - 1, gl_VertexID >> 1);
      // From above a card leans back and widens, since a crown then hides more of the ground.
      float down = basis[2].y * basis[2].y;
      vec3 up = normalize(vec3(0, 1, 0) + basis[1] * 1.2 * down);
      gl_Position = project(foot + 1.04 * basis[0] * card.x * shape.x * (1. + .35 * down) + 1.04 * up * card.y * shape.y);
      uv = (vec2(mod(shape.z, cells), floor((shape.z + .5) / cells)) + vec2(.5 + .49 * card.x, .02 + .97 * card.y)) / cells;
      vec3 normal = normalize(basis * vec3(1.3 * card.x, .7 * card.y, -.7));
      light = 1.12 * (1. - (fog = fogAt(foot))) * lit(vec3(1), normal, sunlight(foot));
    }`,
    `
    uniform sampler2D billboards;
    in vec2 uv;
    in vec3 light;
    flat in float fog;
    out vec4 pixel;
    void main() {
      vec4 baked = texture(billboards, uv, -.7);
      if (baked.a < .3) discard;
      pixel = vec4(baked.rgb / baked.a * light + horizon() * fog, 1);
    }`,
  ],
}
