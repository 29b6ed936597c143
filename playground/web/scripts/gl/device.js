// The plain WebGL calls: programs, textures and draws, which it counts.

/** @typedef {WebGL2RenderingContext} GL */
/** @typedef {Record<string, number | boolean | Float32List | undefined>} Uniforms */

// Each sampler's texture unit, by its name in the shaders.
const UNITS = [
  ...["whole_colours", "whole_mesh", "near_colours", "near_mesh", "billboards", "picture"],
  ...["maps", "material_colours", "material_reliefs", "shadows"],
]
const SOFTWARE = /SwiftShader|llvmpipe|Basic Render|Software/i

/** @param {string} sampler */
export const unitOf = (sampler) => UNITS.indexOf(sampler)

export class Device {
  /** @type {Map<string, ReturnType<typeof link>>} Each is compiled when it is first used. */
  programs = new Map()
  /** @type {Map<string, WebGLTexture>} */
  textures = new Map()
  /** @type {Uniforms} Those of the frame. */
  uniforms = {}
  triangles = 0
  calls = 0

  /** @param {GL} gl @param {Record<string, string[]>} shaders Each program's two sources. */
  constructor(gl, shaders) {
    this.gl = gl
    this.shaders = shaders
    const info = gl.getExtension("WEBGL_debug_renderer_info")
    this.hasGpu = !SOFTWARE.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER))
    this.anisotropy = gl.getExtension("EXT_texture_filter_anisotropic")
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1)
  }

  // Returns a function that changes some of the program's uniforms.
  /** @param {string} name @param {Uniforms} own */
  use(name, own = {}) {
    const { gl, programs } = this
    const linked = programs.get(name) ?? link(gl, this.shaders[name])
    programs.set(name, linked)
    gl.useProgram(linked.program)
    const set = (/** @type {Uniforms} */ values) => {
      for (const [uniform, value] of Object.entries(values))
        if (value !== undefined) linked.setters.get(uniform)?.(value)
    }
    set({ ...this.uniforms, ...own })
    return set
  }

  // Makes the texture of this name the one that the sampler reads, and that is filled next.
  /** @param {string} sampler */
  bind(sampler, name = sampler, /** @type {GLenum} */ target = this.gl.TEXTURE_2D) {
    const { gl, textures } = this
    const texture = textures.get(name) ?? gl.createTexture()
    textures.set(name, texture)
    gl.activeTexture(gl.TEXTURE0 + unitOf(sampler))
    gl.bindTexture(target, texture)
    return texture
  }

  /** @param {string} name */
  forget(name) {
    this.gl.deleteTexture(this.textures.get(name) ?? null)
    this.textures.delete(name)
  }

  // Sets how the bound texture is read.
  /** @param {GLenum} filter For a texture that is seen small. @param {GLenum} target */
  sample(filter, repeats = false, target = this.gl.TEXTURE_2D) {
    const { gl } = this
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter)
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? filter : gl.LINEAR)
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(target, axis, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE)
    if (filter !== gl.NEAREST && filter !== gl.LINEAR) gl.generateMipmap(target)
  }

  /** @param {string} sampler @param {number} samples @param {GLenum} target */
  sharpen(sampler, samples, target = this.gl.TEXTURE_2D) {
    const { gl, anisotropy } = this
    this.bind(sampler, sampler, target)
    if (anisotropy) gl.texParameterf(target, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, samples)
  }

  // RGB pictures that lie one below another become the layers of an array.
  /** @param {string} sampler @param {Pixels | ImageBitmap} strip @param {number} layers */
  loadArray(sampler, strip, layers) {
    const { gl } = this
    const target = gl.TEXTURE_2D_ARRAY
    this.bind(sampler, sampler, target)
    const isBitmap = strip instanceof ImageBitmap
    const [rows, columns] = isBitmap ? [strip.height / layers, strip.width] : strip.shape.slice(1)
    const source = /** @type {ImageBitmap} WebGL takes an array too. */ (strip)
    gl.texImage3D(target, 0, gl.RGB8, columns, rows, layers, 0, gl.RGB, gl.UNSIGNED_BYTE, source)
  }

  /** @param {GLenum} mode @param {number} vertices */
  drawArrays(mode, vertices, instances = 1) {
    this.count(mode === this.gl.TRIANGLES ? vertices / 3 : vertices - 2, instances)
    this.gl.drawArraysInstanced(mode, 0, vertices, instances)
  }

  /** @param {number} indices */
  drawIndexed(indices, instances = 1) {
    const { gl } = this
    this.count(indices / 3, instances)
    gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_INT, 0, instances)
  }

  /** @param {number} triangles @param {number} instances */
  count(triangles, instances) {
    this.triangles += triangles * instances
    this.calls++
  }

  // Reads attributes from the bound buffer. `sizes` are in floats, as are `stride` and `offset`.
  /** @param {number} first @param {number[]} sizes @param {number} stride @param {0 | 1} divisor */
  attributes(first, sizes, stride, divisor, offset = 0) {
    const { gl } = this
    let at = offset
    for (const [index, size] of sizes.entries()) {
      gl.enableVertexAttribArray(first + index)
      gl.vertexAttribPointer(first + index, size, gl.FLOAT, false, 4 * stride, 4 * at)
      gl.vertexAttribDivisor(first + index, divisor)
      at += size
    }
  }
}

/** @param {GL} gl @param {string[]} sources */
function link(gl, sources) {
  const program = gl.createProgram()
  for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = gl.createShader(type)
    if (!shader) throw new Error("The WebGL context was lost")
    gl.shaderSource(shader, sources[index])
    gl.compileShader(shader)
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(String(gl.getShaderInfoLog(shader)))
    gl.attachShader(program, shader)
  }
  gl.linkProgram(program)
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(String(gl.getProgramInfoLog(program)))
  gl.useProgram(program)
  /** @type {Map<string, (value: number | boolean | Float32List) => void>} */
  const setters = new Map()
  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index))
    const at = gl.getUniformLocation(program, name)
    if (UNITS.includes(name)) gl.uniform1i(at, unitOf(name))
    setters.set(name.replace("[0]", ""), (value) => setUniform(gl, at, type, value))
  }
  return { program, setters }
}

/**
 * @param {GL} gl @param {WebGLUniformLocation | null} at @param {GLenum} type
 * @param {number | boolean | Float32List} value
 */
function setUniform(gl, at, type, value) {
  const list = typeof value === "object" ? value : [Number(value)]
  if (type === gl.FLOAT) gl.uniform1fv(at, list)
  else if (type === gl.FLOAT_VEC2) gl.uniform2fv(at, list)
  else if (type === gl.FLOAT_VEC3) gl.uniform3fv(at, list)
  else if (type === gl.FLOAT_VEC4) gl.uniform4fv(at, list)
  else if (type === gl.FLOAT_MAT3) gl.uniformMatrix3fv(at, false, list)
  else gl.uniform1i(at, list[0])
}

// Gives a layer whose pictures are files the same pictures, decoded.
/** @template {{ pictures: Record<string, BufferSource | ImageBitmap> }} T @param {T} layer */
export async function withBitmaps(layer) {
  const decoded = Object.entries(layer.pictures).map(async ([name, file]) => [
    name,
    file instanceof ImageBitmap
      ? file
      : await createImageBitmap(new Blob([file]), {
          premultiplyAlpha: "none",
          colorSpaceConversion: "none",
        }),
  ])
  /** @type {Record<string, ImageBitmap>} */
  const pictures = Object.fromEntries(await Promise.all(decoded))
  return { ...layer, pictures }
}
