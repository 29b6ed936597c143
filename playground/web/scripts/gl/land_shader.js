// The 3D view's ground and water. The whole map is one mesh, and a finer one lies in a hole in it.

// One strip for each row of the mesh. A ring of vertices beyond the rim drops to form the skirt.
const VERTICES = `
uniform highp sampler2D mesh;
uniform vec4 box;
uniform float floorLevel;
out vec3 position, normal;
out float depth, side;
float heightAt(ivec2 vertex, ivec2 last) { return texelFetch(mesh, clamp(vertex, ivec2(0), last), 0).r; }
void main() {
  ivec2 last = textureSize(mesh, 0) - 1;
  ivec2 wanted = ivec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) - 1;
  ivec2 vertex = clamp(wanted, ivec2(0), last);
  vec2 found = texelFetch(mesh, vertex, 0).rg, step = (box.zw - box.xy) / vec2(last);
  side = float(vertex != wanted);
  depth = found.g;
  position = vec3(box.xy + vec2(vertex) * step, mix(found.r, floorLevel, side));
  vec2 before = vec2(heightAt(vertex - ivec2(1, 0), last), heightAt(vertex - ivec2(0, 1), last));
  vec2 after = vec2(heightAt(vertex + ivec2(1, 0), last), heightAt(vertex + ivec2(0, 1), last));
  normal = normalize(vec3((before - after) / (2. * step), 1));
  gl_Position = project(position);
}`

const FRAGMENTS = `
uniform sampler2D colours;
uniform vec4 box, hole;
uniform float isNatural, isWhole;
in vec3 position, normal;
in float depth, side;
out vec4 pixel;

float hash(vec2 at) { return fract(sin(dot(mod(at, 512.), vec2(12.9898, 78.233))) * 43758.5453); }
// Value noise from -0.5 to 0.5. It fades out where a pixel covers a whole cell of it.
float noise(vec2 at, float cellsInPixel) {
  vec2 cell = floor(at), along = smoothstep(0., 1., at - cell);
  float north = mix(hash(cell), hash(cell + vec2(1, 0)), along.x);
  float south = mix(hash(cell + vec2(0, 1)), hash(cell + 1.), along.x);
  return (mix(north, south, along.y) - .5) * (1. - smoothstep(.3, 1., cellsInPixel));
}

// The texture is stretched down a cliff, so noise adds strata and cracks. A pixel is "footprint" metres wide.
vec3 cliff(vec3 colour, float footprint, float light) {
  float along = abs(normal.x) > abs(normal.y) ? position.y : position.x;
  float sag = noise(vec2(along * .15, position.z * .2), 0.);
  float beds = noise(vec2(along * .12, position.z * 1.3 + 2. * sag), footprint * 1.3);
  float cracks = noise(vec2(along * 1.1 + 3. * beds, position.z * .45), footprint * 1.1);
  float grit = noise(vec2(along, position.z) * 4., footprint * 4.);
  // Light that bounces off the ground brightens a face in shade.
  vec3 raised = colour * (1. + .45 * (1. - light * max(dot(normal, sun[0]), 0.)) * (1. - darkness));
  return raised * (1. + .42 * beds + .3 * cracks + .2 * grit);
}

vec3 water(vec3 colour, float footprint, float light) {
  vec2 at = mat2(.8, .6, -.6, .8) * position.xy;
  float swell = noise(at * vec2(.06, .16), footprint * .16), chop = noise(at * vec2(.35, .9) + 2. * swell, footprint * .9);
  vec3 view = normalize(eye - position), facing = normalize(vec3(.14 * chop, .16 * swell + .1 * chop, 1));
  float glint = pow(max(dot(reflect(-view, facing), normalize(sun[0])), 0.), 160.) * light;
  vec3 surface = mix(colour * (1. + .1 * swell + .08 * chop), horizon(), .6 * pow(1. - max(dot(view, facing), 0.), 4.));
  float foam = 1. - smoothstep(.02, .1, depth * (1. + 1.2 * chop) + .03 * swell);
  return mix(surface + .3 * sun[1] * glint, sun[2] + .6 * sun[1], .55 * foam * isNatural);
}

void main() {
  vec4 colour = texture(colours, (position.xy - box.xy) / (box.zw - box.xy));
  float footprint = length(fwidth(position)), wet = smoothstep(0., fwidth(depth) + 1e-4, depth);
  bool isInHole = all(greaterThan(position.xy, hole.xy)) && all(lessThan(position.xy, hole.zw));
  if (side > 0. ? isWhole < .5 : isInHole) discard;
  vec3 top = colour.rgb;
  float steep = isNatural * (1. - smoothstep(.45, .68, normal.z));
  // Snow is the only ground that is both pale and blue.
  steep *= 1. - smoothstep(.5, .7, colour.b);
  if (isDetailed && steep > 0.) top = mix(top, cliff(top, footprint, colour.a), steep);
  if (isDetailed && wet > 0.) top = mix(top, water(colour.rgb, footprint, colour.a), wet);
  vec3 cut = mix(vec3(.46, .36, .27), vec3(.2, .42, .6), step(0., depth) * step(side, .45)) * (1. - .4 * side);
  pixel = vec4(withFog(side > 0. ? cut * (sun[2] + .6 * sun[1]) : top, position), 1);
}`

// A constant, since without a graphics card a branch costs as much whether it is taken or not.
/** @param {boolean} isDetailed */
export const land = (isDetailed) => [VERTICES, `const bool isDetailed = ${isDetailed};${FRAGMENTS}`]
