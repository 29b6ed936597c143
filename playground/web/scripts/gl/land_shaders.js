// The land from afar, where it is the flat map's own lit picture, with opaque water.

// The cells along a side of a block. A ring of vertices beyond them drops to hide any cracks.
export const BLOCK = 16

// `lift` says how a vertex's height follows from the surface and the water's depth.
/** @param {string} lift */
export const blockVertices = (lift) => `
layout(location = 0) in vec3 block;  // its first column and row, and the samples in one of its cells
uniform highp sampler2D mesh;
uniform vec4 box, hole;
uniform float floorLevel, hasSeam;
out vec3 position, normal;
out float depth, side;
float lifted(vec2 found) { float surface = found.r, depth = found.g; return ${lift}; }
float heightAt(ivec2 vertex, ivec2 last) { return lifted(texelFetch(mesh, clamp(vertex, ivec2(0), last), 0).rg); }
void main() {
  ivec2 last = textureSize(mesh, 0) - 1, first = ivec2(block.xy);
  ivec2 corner = ivec2(gl_VertexID % ${BLOCK + 3}, gl_VertexID / ${BLOCK + 3}) - 1, inner = clamp(corner, 0, ${BLOCK});
  int stride = int(block.z);
  ivec2 wanted = first + corner * stride, vertex = min(first + inner * stride, last);
  vec2 found = texelFetch(mesh, vertex, 0).rg, step = (box.zw - box.xy) / vec2(last), at = box.xy + vec2(vertex) * step;
  vec2 isBefore = vec2(lessThan(wanted, ivec2(0))), isAfter = vec2(greaterThanEqual(wanted - stride, last));
  // At the map's own edge the land is cut down to the floor, unless it is drawn again past a seam.
  vec2 isEdge = isBefore * vec2(lessThan(at, .5 * step)) + isAfter * vec2(greaterThan(at, extent - .5 * step));
  side = min(isEdge.x * (1. - hasSeam) + isEdge.y, 1.);
  float cell = step.x * block.z;
  // Under finer land it sinks out of sight.
  bool isInHole = all(greaterThan(at - cell, hole.xy)) && all(lessThan(at + cell, hole.zw));
  float drop = corner != inner || isInHole ? 2. * cell : 0.;
  depth = found.g;
  position = vec3(at.x, mix(lifted(found) - drop, floorLevel, side), at.y);
  vec2 before = vec2(heightAt(vertex - ivec2(1, 0), last), heightAt(vertex - ivec2(0, 1), last));
  vec2 after = vec2(heightAt(vertex + ivec2(1, 0), last), heightAt(vertex + ivec2(0, 1), last));
  normal = normalize(vec3((before - after) / (2. * step), 1)).xzy;
  gl_Position = project(position);
}`

export const FAR_LAND = `
uniform sampler2D colours;
uniform vec4 box;
uniform float isNatural;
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
  float along = abs(normal.x) > abs(normal.z) ? position.z : position.x;
  float sag = noise(vec2(along * .15, position.y * .2), 0.);
  float beds = noise(vec2(along * .12, position.y * 1.3 + 2. * sag), footprint * 1.3);
  float cracks = noise(vec2(along * 1.1 + 3. * beds, position.y * .45), footprint * 1.1);
  // Light that bounces off the ground brightens a face in shade.
  vec3 raised = colour * (1. + .35 * (1. - light * max(dot(normal, sun[0]), 0.)) * (1. - darkness));
  return raised * (1. + .36 * beds + .24 * cracks);
}

vec3 farWater(vec3 colour, float footprint, float light) {
  vec2 at = mat2(.8, .6, -.6, .8) * position.xz;
  float swell = noise(at * vec2(.06, .16), footprint * .16), chop = noise(at * vec2(.35, .9) + 2. * swell, footprint * .9);
  vec3 view = normalize(eye - position), facing = normalize(vec3(.14 * chop, 1, .16 * swell + .1 * chop));
  float glint = pow(max(dot(reflect(-view, facing), normalize(sun[0])), 0.), 160.) * light;
  vec3 surface = mix(colour * (1. + .1 * swell + .08 * chop), horizon(), .5 * pow(1. - max(dot(view, facing), 0.), 5.));
  float foam = 1. - smoothstep(.02, .1, depth * (1. + 1.2 * chop) + .03 * swell);
  return mix(surface + .3 * sun[1] * glint, sun[2] + .6 * sun[1], .55 * foam * isNatural);
}

vec2 inBox() { return (position.xz - box.xy) / (box.zw - box.xy); }

vec3 farLand(vec4 colour, float footprint, float wet) {
  vec3 top = colour.rgb;
  // Snow is the only ground that is both pale and blue.
  float steep = isNatural * (1. - smoothstep(.45, .68, normal.y)) * (1. - smoothstep(.5, .7, colour.b));
  if (steep > 0.) top = mix(top, cliff(top, footprint, colour.a), steep);
  if (wet > 0.) top = mix(top, farWater(colour.rgb, footprint, colour.a), wet);
  return top;
}

#ifdef GRID
uniform vec4 grid;  // a tile's width; and in such widths, the odd rows' shift, their pitch and the first's middle
// A tile's edge lies halfway between its centre and a neighbour's.
vec3 withGrid(vec3 colour) {
  vec2 at = position.xz / grid.x - vec2(.5, grid.w), east = vec2(1, 0), south = grid.yz;
  vec2 even = abs(vec2(fract(at.x + .5) - .5, mod(at.y + grid.z, 2. * grid.z) - grid.z));
  vec2 odd = abs(even - south), own = length(even) < length(odd) ? even : odd;
  float toSouth = length(south) / 2. - dot(own, normalize(south));
  vec2 across = .5 - own.x < toSouth ? east : normalize(south) * vec2(sign(sin(6.283 * at.x) * sin(3.1416 * at.y / grid.z)), 1);
  float pixel = abs(dot(dFdx(at), across)) + abs(dot(dFdy(at), across)) + 1e-7;
  float cover = clamp(1. + (.12 / grid.x - min(.5 - own.x, toSouth)) / pixel, 0., 1.);
  return mix(colour, vec3(.08, .1, .14), cover * min(.025 / pixel, .6));
}
#endif

vec4 finished(vec3 top) {
  #ifdef GRID
  top = withGrid(top);
  #endif
  vec3 cut = mix(vec3(.46, .36, .27), vec3(.2, .42, .6), step(0., depth) * step(side, .45)) * (1. - .4 * side);
  return vec4(mix(side > 0. ? cut * (sun[2] + .6 * sun[1]) : top, horizon(), fogAt(position)), 1);
}
`

/** @param {string} top */
const land = (top) => [
  blockVertices("surface"),
  `${FAR_LAND} void main() { vec4 colour = texture(colours, inBox()); pixel = finished(${top}); }`,
]

// Two programs, since without a graphics card a branch costs time even when it is not taken.
export const LAND_SHADERS = {
  land: land(
    "farLand(colour, length(fwidth(position)), smoothstep(0., fwidth(depth) + 1e-4, depth))",
  ),
  roughLand: land("colour.rgb"),
}
