// The 3D view. It asks for a WebGL context only when first shown, and draws only after a change.

import { Orbit } from "./orbit.js"
import { SHADERS, SHARED } from "./shaders.js"

// How many vectors describe each kind of instance, and how many vertices draw it.
const INSTANCES = {
  figures: { program: "figures", vectors: 3, vertices: 4, numbers: {} },
  walls: { program: "solids", vectors: 5, vertices: 14, numbers: { ridged: 0, windowed: 1 } },
  roofs: { program: "solids", vectors: 5, vertices: 14, numbers: { ridged: 1, windowed: 0 } },
  blocks: { program: "solids", vectors: 5, vertices: 14, numbers: { ridged: 0, windowed: 0 } },
}

export class Scene3D {
  /** @type {WebGL2RenderingContext | null | undefined} */
  gl = undefined
  shape = null
  light = null
  waiting = false

  constructor(canvas, onMissing) {
    this.canvas = canvas
    this.onMissing = onMissing
    this.orbit = new Orbit(canvas, () => this.request())
    new ResizeObserver(() => this.request()).observe(canvas)
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault())
    canvas.addEventListener("webglcontextrestored", () => {
      this.gl = undefined
      this.showShape(this.shape)
      this.showLight(this.light)
    })
  }

  start() {
    if (this.gl !== undefined) return this.gl
    const gl = this.canvas.getContext("webgl2", { alpha: false })
    this.gl = gl
    if (!gl) return void this.onMissing()
    this.programs = Object.fromEntries(
      Object.entries(SHADERS).map(([name, sources]) => [name, linkProgram(gl, sources)]),
    )
    this.batches = Object.fromEntries(
      Object.entries(INSTANCES).map(([name, { vectors }]) => [name, newBatch(gl, vectors)]),
    )
    for (const [unit, shrunk, enlarged] of [
      [0, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR],
      [1, gl.NEAREST, gl.NEAREST],
    ]) {
      gl.activeTexture(gl.TEXTURE0 + unit)
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture())
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrunk)
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarged)
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE)
    }
    gl.activeTexture(gl.TEXTURE0)
    const sharper = gl.getExtension("EXT_texture_filter_anisotropic")
    if (sharper) gl.texParameterf(gl.TEXTURE_2D, sharper.TEXTURE_MAX_ANISOTROPY_EXT, 4)
    gl.enable(gl.DEPTH_TEST)
    return gl
  }

  showShape(shape) {
    const gl = this.start()
    if (!gl) return
    this.shape = shape
    const [rows, columns] = shape.mesh.shape
    gl.activeTexture(gl.TEXTURE1)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, columns, rows, 0, gl.RG, gl.FLOAT, shape.mesh)
    for (const [name, { buffer }] of Object.entries(this.batches)) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer)
      gl.bufferData(gl.ARRAY_BUFFER, shape[name], gl.DYNAMIC_DRAW)
    }
    this.orbit.follow(shape.extent, shape.heights[1])
    this.request()
  }

  showLight(light) {
    const gl = this.start()
    if (!gl) return
    this.light = light
    const [rows, columns] = light.texture.shape
    gl.activeTexture(gl.TEXTURE0)
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      columns,
      rows,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      light.texture,
    )
    gl.generateMipmap(gl.TEXTURE_2D)
    this.request()
  }

  request() {
    if (this.waiting || !this.shape || !this.light) return
    this.waiting = true
    requestAnimationFrame(() => {
      this.waiting = false
      if (this.canvas.clientWidth) this.draw()
    })
  }

  groundAt(x, y) {
    const { mesh, extent } = this.shape
    const [rows, columns] = mesh.shape
    const index = (at, side, count) => Math.round(Math.min(Math.max(at / side, 0), 1) * (count - 1))
    return mesh[2 * (index(y, extent[1], rows) * columns + index(x, extent[0], columns))]
  }

  draw() {
    const { gl, canvas, shape, light, orbit } = this
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    )
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    gl.viewport(0, 0, width, height)
    gl.clear(gl.DEPTH_BUFFER_BIT)
    const { basis, eye } = orbit.pose((x, y) => this.groundAt(x, y))
    const scale = 2.4 * Math.min(width, 1.1 * height)

    const use = (name, numbers) => {
      const program = this.programs[name]
      const at = (uniform) => gl.getUniformLocation(program, uniform)
      gl.useProgram(program)
      gl.uniformMatrix3fv(at("basis"), false, basis)
      gl.uniformMatrix3fv(at("sun"), false, light.sun)
      gl.uniform3fv(at("eye"), eye)
      gl.uniform2fv(at("extent"), shape.extent)
      gl.uniform4f(
        at("lens"),
        scale / width,
        scale / height,
        orbit.distance / 30,
        orbit.distance + 2 * orbit.size,
      )
      gl.uniform1i(at("mesh"), 1)
      for (const [uniform, value] of Object.entries({ darkness: light.darkness, ...numbers }))
        gl.uniform1f(at(uniform), value)
    }
    for (const [name, { program, vectors, vertices, numbers }] of Object.entries(INSTANCES)) {
      use(program, numbers)
      gl.bindVertexArray(this.batches[name].layout)
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertices, shape[name].length / (3 * vectors))
    }
    gl.bindVertexArray(null)
    const [rows, columns] = shape.mesh.shape
    use("land", { floorLevel: shape.heights[0] - orbit.size / 50 })
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (columns + 2), rows + 1)
    use("sky", {})
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4)
  }
}

function linkProgram(gl, sources) {
  const [vertex, fragment] = sources
  const program = gl.createProgram()
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type)
    gl.shaderSource(shader, SHARED + source)
    gl.compileShader(shader)
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(gl.getShaderInfoLog(shader))
    gl.attachShader(program, shader)
  }
  gl.linkProgram(program)
  return program
}

// A buffer whose instances are each so many vectors of three floats.
function newBatch(gl, vectors) {
  const [layout, buffer] = [gl.createVertexArray(), gl.createBuffer()]
  gl.bindVertexArray(layout)
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer)
  for (let vector = 0; vector < vectors; vector++) {
    gl.enableVertexAttribArray(vector)
    gl.vertexAttribPointer(vector, 3, gl.FLOAT, false, 12 * vectors, 12 * vector)
    gl.vertexAttribDivisor(vector, 1)
  }
  return { layout, buffer }
}
