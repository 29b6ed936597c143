// Renders each model of a tree or prop from a few sides, into an atlas with a row for each.
// A texel holds the normal's components across and up, whether it is wood, and the coverage.

export const VIEWS = 3
// In texels: the side of one view.
export const SIZE = 256
// A vertex is a position, a normal, and whether it is wood.
const FLOATS = 7

export const BAKING = [
  `
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec4 normalAndWood;
  uniform float turn;
  out vec4 surface;
  void main() {
    mat3 turned = mat3(cos(turn), 0, -sin(turn), 0, 1, 0, sin(turn), 0, cos(turn));
    vec3 at = turned * position;
    // It is seen from a little above, with a margin for what that raises.
    gl_Position = vec4(1.9 * at.x, 1.86 * (at.y - .3 * at.z * at.y * (1. - .6 * at.y)) - 1., -at.z, 1);
    surface = vec4(turned * normalAndWood.xyz, normalAndWood.w);
  }`,
  `
  in vec4 surface;
  out vec4 pixel;
  void main() { pixel = vec4(normalize(surface.xyz).xy * .5 + .5, surface.w, 1); }`,
]

// Fills the texture that is bound to the active unit.
/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {Float32Array[]} models */
export function bakeBillboards(gl, program, models) {
  const [width, height] = [SIZE * VIEWS, SIZE * models.length]
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer())
  const targets = [
    [gl.COLOR_ATTACHMENT0, gl.RGBA8],
    [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16],
  ].map(([attachment, format]) => {
    const target = gl.createRenderbuffer()
    gl.bindRenderbuffer(gl.RENDERBUFFER, target)
    gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height)
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, target)
    return target
  })
  gl.bindVertexArray(gl.createVertexArray())
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer())
  for (const attribute of [0, 1]) {
    gl.enableVertexAttribArray(attribute)
    gl.vertexAttribPointer(attribute, 3 + attribute, gl.FLOAT, false, 4 * FLOATS, 12 * attribute)
  }
  gl.useProgram(program)
  for (const [form, vertices] of models.entries()) {
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW)
    for (let view = 0; view < VIEWS; view++) {
      gl.viewport(SIZE * view, SIZE * form, SIZE, SIZE)
      gl.uniform1f(gl.getUniformLocation(program, "turn"), 2.8 * view)
      gl.drawArrays(gl.TRIANGLES, 0, vertices.length / FLOATS)
    }
  }
  gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, width, height, 0)
  gl.bindFramebuffer(gl.FRAMEBUFFER, null)
  for (const target of targets) gl.deleteRenderbuffer(target)
}
