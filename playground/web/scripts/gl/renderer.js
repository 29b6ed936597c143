// The WebGL calls of the 3D view: its programs, buffers and textures, and the drawing of a frame.

import { bakeBillboards } from "./billboards.js"
import { SHADERS, SHARED } from "./shaders.js"

/** @typedef {WebGL2RenderingContext} GL */
/** @typedef {[left: number, bottom: number, width: number, height: number]} Viewport */

// For each kind of instance: how many vec3 attributes describe one, and how many vertices draw it.
export const INSTANCES = {
  figures: { program: "figures", vectors: 3, vertices: 4, uniforms: {} },
  walls: { program: "solids", vectors: 5, vertices: 14, uniforms: { ridged: 0, windowed: 1 } },
  roofs: { program: "solids", vectors: 5, vertices: 14, uniforms: { ridged: 1, windowed: 0 } },
  blocks: { program: "solids", vectors: 5, vertices: 14, uniforms: { ridged: 0, windowed: 0 } },
}

// The texture units of the whole map, of the finer land near the camera, and of the billboards.
const WHOLE = { colours: 0, mesh: 1 }
const NEAR = { colours: 2, mesh: 3 }
const BILLBOARDS = 4
// As a share of the finer mesh's side: how far the whole mesh runs on under its rim.
const OVERLAP = 0.004
/** @type {Box} */
const NO_HOLE = [0, 0, 0, 0]
const SOFTWARE = /SwiftShader|llvmpipe|Basic Render|Software/i

export class Renderer {
  /** @param {GL} gl */
  constructor(gl) {
    this.gl = gl
    this.largestViewport = Math.min(...gl.getParameter(gl.MAX_VIEWPORT_DIMS))
    const info = gl.getExtension("WEBGL_debug_renderer_info")
    this.hasGpu = !SOFTWARE.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER))
    this.programs = Object.fromEntries(
      Object.entries(SHADERS).map(([name, sources]) => [name, linkProgram(gl, sources)]),
    )
    this.batches = Object.entries(INSTANCES).map(([name, kind]) => ({
      name: /** @type {keyof INSTANCES} */ (name),
      ...kind,
      ...newInstanceBuffer(gl, kind.vectors),
    }))
    this.anisotropy = gl.getExtension("EXT_texture_filter_anisotropic")
    for (const { colours, mesh } of [WHOLE, NEAR]) {
      newTexture(gl, mesh, gl.NEAREST, gl.NEAREST)
      newTexture(gl, colours, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR)
      this.setAnisotropy(colours, 4)
    }
    newTexture(gl, BILLBOARDS, gl.LINEAR, gl.LINEAR)
    gl.enable(gl.DEPTH_TEST)
  }

  /** @param {number} unit @param {number} samples */
  setAnisotropy(unit, samples) {
    const { gl, anisotropy } = this
    gl.activeTexture(gl.TEXTURE0 + unit)
    if (anisotropy) gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, samples)
  }

  /** @param {Layers["3d-models"]} models */
  loadModels(models) {
    const { gl, programs } = this
    gl.activeTexture(gl.TEXTURE0 + BILLBOARDS)
    bakeBillboards(gl, programs.baking, models)
    gl.useProgram(programs.figures)
    gl.uniform1i(gl.getUniformLocation(programs.figures, "billboards"), BILLBOARDS)
  }

  /** @param {Shape3D} shape */
  loadShape(shape) {
    const { gl } = this
    loadMesh(gl, WHOLE.mesh, shape.mesh)
    this.setAnisotropy(WHOLE.colours, shape.is_rough ? 1 : 4)
    for (const { name, buffer } of this.batches) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer)
      gl.bufferData(gl.ARRAY_BUFFER, shape[name], gl.DYNAMIC_DRAW)
    }
  }

  /** @param {Light3D} light */
  loadLight({ texture }) {
    loadColours(this.gl, WHOLE.colours, texture)
  }

  /** @param {NonNullable<Layers["3d-near"]>} near */
  loadNear({ mesh, texture }) {
    loadMesh(this.gl, NEAR.mesh, mesh)
    loadColours(this.gl, NEAR.colours, texture)
  }

  /**
   * @param {Viewport} viewport @param {Record<"basis" | "eye" | "projection", number[]>} camera
   * @param {Shape3D} shape @param {Light3D} light @param {Layers["3d-near"]} near
   */
  draw(viewport, camera, shape, light, near) {
    const { gl } = this
    gl.viewport(...viewport)
    gl.clear(gl.DEPTH_BUFFER_BIT)
    // Returns a function that locates the program's other uniforms.
    /** @param {string} name @param {Record<string, number>} floats */
    const use = (name, floats) => {
      const program = this.programs[name]
      const at = (/** @type {string} */ uniform) => gl.getUniformLocation(program, uniform)
      gl.useProgram(program)
      gl.uniformMatrix3fv(at("basis"), false, camera.basis)
      gl.uniformMatrix3fv(at("sun"), false, light.sun)
      gl.uniform3fv(at("eye"), camera.eye)
      gl.uniform2fv(at("extent"), shape.extent)
      gl.uniform4fv(at("projection"), camera.projection)
      for (const [uniform, value] of Object.entries({ darkness: light.darkness, ...floats }))
        gl.uniform1f(at(uniform), value)
      return at
    }
    for (const { name, program, vectors, vertices, uniforms, vertexArray } of this.batches) {
      use(program, uniforms)
      gl.bindVertexArray(vertexArray)
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertices, shape[name].length / (3 * vectors))
    }
    gl.bindVertexArray(null)
    const floorLevel = shape.heights[0] - Math.max(...shape.extent) / 50
    /** @param {typeof WHOLE} units @param {Mesh} mesh @param {Box} box @param {Box} hole */
    const drawLand = (units, mesh, box, hole) => {
      const [isWhole, isNatural] = [units === WHOLE, shape.is_natural].map(Number)
      const at = use(shape.is_rough ? "roughLand" : "land", { floorLevel, isWhole, isNatural })
      for (const [name, unit] of Object.entries(units)) gl.uniform1i(at(name), unit)
      gl.uniform4fv(at("box"), box)
      gl.uniform4fv(at("hole"), hole)
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (mesh.shape[1] + 2), mesh.shape[0] + 1)
    }
    if (near) drawLand(NEAR, near.mesh, near.box, NO_HOLE)
    drawLand(WHOLE, shape.mesh, [0, 0, ...shape.extent], near ? inset(near.box) : NO_HOLE)
    use("sky", {})
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4)
  }
}

/** @param {Box} box @returns {Box} */
function inset([left, top, right, bottom]) {
  const margin = OVERLAP * (right - left)
  return [left + margin, top + margin, right - margin, bottom - margin]
}

/** @param {GL} gl @param {number} unit @param {GLenum} minFilter @param {GLenum} magFilter */
function newTexture(gl, unit, minFilter, magFilter) {
  gl.activeTexture(gl.TEXTURE0 + unit)
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture())
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter)
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE)
}

/** @param {GL} gl @param {number} unit @param {Mesh} mesh */
function loadMesh(gl, unit, mesh) {
  const [rows, columns] = mesh.shape
  gl.activeTexture(gl.TEXTURE0 + unit)
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, columns, rows, 0, gl.RG, gl.FLOAT, mesh)
}

/** @param {GL} gl @param {number} unit @param {Pixels} pixels */
function loadColours(gl, unit, pixels) {
  const [rows, columns] = pixels.shape
  gl.activeTexture(gl.TEXTURE0 + unit)
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, columns, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  gl.generateMipmap(gl.TEXTURE_2D)
}

/** @param {GL} gl @param {string[]} sources The vertex shader and the fragment shader. */
function linkProgram(gl, sources) {
  const program = gl.createProgram()
  for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = gl.createShader(type)
    if (!shader) throw new Error("The WebGL context was lost")
    gl.shaderSource(shader, SHARED + sources[index])
    gl.compileShader(shader)
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(String(gl.getShaderInfoLog(shader)))
    gl.attachShader(program, shader)
  }
  gl.linkProgram(program)
  return program
}

/** @param {GL} gl @param {number} vectors How many vec3 attributes each instance has. */
function newInstanceBuffer(gl, vectors) {
  const [vertexArray, buffer] = [gl.createVertexArray(), gl.createBuffer()]
  gl.bindVertexArray(vertexArray)
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer)
  for (let vector = 0; vector < vectors; vector++) {
    gl.enableVertexAttribArray(vector)
    gl.vertexAttribPointer(vector, 3, gl.FLOAT, false, 12 * vectors, 12 * vector)
    gl.vertexAttribDivisor(vector, 1)
  }
  return { vertexArray, buffer }
}
