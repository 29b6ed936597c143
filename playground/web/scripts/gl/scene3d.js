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

// The texture units of each mesh and its paint.
const WHOLE = { paint: 0, mesh: 1 }
const NEAR = { paint: 2, mesh: 3 }
// In milliseconds: how long the camera rests before finer land is asked for.
const REST = 250
// As a share of the finer mesh's side: how far the whole one runs on under its rim.
const OVERLAP = 0.004
// In pixels: the side of the canvas in which a snapshot is drawn.
const SQUARE = 2048
// The places along a line of sight where land is looked for.
const SIGHTS = Array.from({ length: 30 }, (_, step) => (step + 1) / 32)

export class Scene3D {
  /** @type {WebGL2RenderingContext | null | undefined} */
  gl = undefined
  shape = null
  light = null
  near = null
  focus = null
  resting = null
  waiting = false
  /** @type {import("../map/labels.js").View} As last drawn. */
  view = { project: () => null }

  constructor(canvas, { onMissing, onDraw, onFocus = (_box) => {} }) {
    this.canvas = canvas
    this.onMissing = onMissing
    this.onDraw = onDraw
    this.orbit = new Orbit(canvas, () => {
      this.request()
      clearTimeout(this.resting)
      this.resting = setTimeout(() => {
        const { focus } = this.orbit
        if (String(focus) !== String(this.focus)) onFocus(focus)
        this.focus = focus
      }, REST)
    })
    new ResizeObserver(() => this.request()).observe(canvas)
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault())
    canvas.addEventListener("webglcontextrestored", () => {
      this.gl = undefined
      this.showShape(this.shape)
      this.showLight(this.light)
      this.showNear(this.near)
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
    const sharper = gl.getExtension("EXT_texture_filter_anisotropic")
    for (const { paint, mesh } of [WHOLE, NEAR]) {
      newTexture(gl, mesh, gl.NEAREST, gl.NEAREST)
      newTexture(gl, paint, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR)
      if (sharper) gl.texParameterf(gl.TEXTURE_2D, sharper.TEXTURE_MAX_ANISOTROPY_EXT, 4)
    }
    gl.enable(gl.DEPTH_TEST)
    return gl
  }

  showShape(shape) {
    const gl = this.start()
    if (!gl) return
    this.shape = shape
    loadMesh(gl, WHOLE, shape.mesh)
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
    loadPaint(gl, WHOLE, light.texture)
    this.request()
  }

  showNear(near) {
    this.near = near
    if (near && this.gl) {
      loadMesh(this.gl, NEAR, near.mesh)
      loadPaint(this.gl, NEAR, near.texture)
    }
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

  // The pixel of a place on the ground, if it is ahead of the camera.
  onGround(x, y) {
    return this.shape && this.view.project([x, y, this.groundAt(x, y)])
  }

  draw() {
    const { canvas } = this
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    )
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.view = this.paint([0, 0, width, height])
    this.onDraw()
  }

  // The view as a PNG, so many pixels along its longer side. No canvas is that large, so it is
  // drawn in squares.
  snapshot(size) {
    const { canvas, gl } = this
    const sides = [canvas.clientWidth, canvas.clientHeight]
    const most = Math.min(size, ...gl.getParameter(gl.MAX_VIEWPORT_DIMS))
    const [width, height] = sides.map((side) => Math.ceil((most * side) / Math.max(...sides)))
    const whole = new OffscreenCanvas(width, height)
    Object.assign(canvas, { width: SQUARE, height: SQUARE })
    for (let top = 0; top < height; top += SQUARE) {
      for (let left = 0; left < width; left += SQUARE) {
        this.paint([-left, top + SQUARE - height, width, height])
        whole.getContext("2d").drawImage(canvas, left, top)
      }
    }
    this.draw()
    return whole.convertToBlob()
  }

  /** @returns {import("../map/labels.js").View} */
  paint([left, bottom, width, height]) {
    const { gl, shape, light, orbit } = this
    gl.viewport(left, bottom, width, height)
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
      for (const [uniform, value] of Object.entries({ darkness: light.darkness, ...numbers }))
        gl.uniform1f(at(uniform), value)
      return at
    }
    for (const [name, { program, vectors, vertices, numbers }] of Object.entries(INSTANCES)) {
      use(program, numbers)
      gl.bindVertexArray(this.batches[name].layout)
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertices, shape[name].length / (3 * vectors))
    }
    gl.bindVertexArray(null)
    const drawLand = (units, mesh, box, hole) => {
      const floorLevel = shape.heights[0] - orbit.size / 50
      const at = use("land", { floorLevel, isWhole: units === WHOLE, isDressed: shape.is_dressed })
      for (const [name, unit] of Object.entries(units)) gl.uniform1i(at(name), unit)
      gl.uniform4fv(at("box"), box)
      gl.uniform4fv(at("hole"), hole)
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (mesh.shape[1] + 2), mesh.shape[0] + 1)
    }
    // Finer land that was made for another map or hour waits for its replacement.
    const near = this.near?.version === light.version ? this.near : null
    const none = [0, 0, 0, 0]
    if (near) drawLand(NEAR, near.mesh, near.box, none)
    drawLand(WHOLE, shape.mesh, [0, 0, ...shape.extent], near ? inset(near.box) : none)
    use("sky", {})
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4)

    const project = (at) => {
      const [right, up, ahead] = [0, 3, 6].map((first) =>
        at.reduce((sum, value, axis) => sum + (value - eye[axis]) * basis[first + axis], 0),
      )
      const pixels = (side, offset) => (side + (scale * offset) / ahead) / 2 / devicePixelRatio
      return ahead > 0 ? [pixels(width, right), pixels(height, -up)] : null
    }
    // The last stretch is not tried, or a name would hide behind its own hill.
    const hides = (at) =>
      SIGHTS.some((share) => {
        const [x, y, z] = eye.map((from, axis) => from + (at[axis] - from) * share)
        const isOverMap = x > 0 && y > 0 && x < shape.extent[0] && y < shape.extent[1]
        return isOverMap && z < this.groundAt(x, y)
      })
    return { project, hides }
  }
}

function inset([left, top, right, bottom]) {
  const margin = OVERLAP * (right - left)
  return [left + margin, top + margin, right - margin, bottom - margin]
}

function newTexture(gl, unit, shrunk, enlarged) {
  gl.activeTexture(gl.TEXTURE0 + unit)
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture())
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrunk)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarged)
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE)
}

function loadMesh(gl, units, mesh) {
  const [rows, columns] = mesh.shape
  gl.activeTexture(gl.TEXTURE0 + units.mesh)
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, columns, rows, 0, gl.RG, gl.FLOAT, mesh)
}

function loadPaint(gl, units, pixels) {
  const [rows, columns] = pixels.shape
  gl.activeTexture(gl.TEXTURE0 + units.paint)
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, columns, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  gl.generateMipmap(gl.TEXTURE_2D)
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
