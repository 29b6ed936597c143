// The models on the graphics card, and an atlas with a billboard of each that has no far mesh.

/** @import { Device, Uniforms } from "./device.js" */
/** @typedef {Part3D & { vertexArray: WebGLVertexArrayObject, buffers: WebGLBuffer[] }} LoadedPart */
/** @typedef {{ parts: LoadedPart[], triangles: number }} Lod A model at one level of detail. */
/** @typedef {Omit<Model3D, "parts" | "far"> & { near: Lod, far: Lod | null, cell: number }} Model */

// In texels: the side of a billboard.
const CELL = 128
const GLOWS = { never: 0, always: 1, "at night": -1 }

export class Models {
  /** @type {(Model | undefined)[]} By number. */
  table = []
  /** @type {string[]} */
  pictures = []
  // Along each side of the atlas.
  cells = 1

  /** @param {Device} device @param {string} name It keeps its textures apart from another set's. */
  constructor(device, name) {
    this.device = device
    this.name = name
  }

  /** @param {Models3D} layer */
  load({ models, pictures }) {
    const { device } = this
    const { gl } = device
    this.clear()
    this.pictures = Object.keys(pictures)
    for (const [name, bitmap] of Object.entries(pictures)) {
      device.bind("picture", this.name + name)
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap)
      device.sample(name === "palette" ? gl.NEAREST : gl.LINEAR_MIPMAP_LINEAR, true)
    }
    let cell = 0
    for (const { parts, far, ...model } of models) {
      const lods = { near: this.lodOf(parts), far: far.length ? this.lodOf(far) : null }
      this.table[model.number] = { ...model, ...lods, cell: far.length ? -1 : cell++ }
    }
    this.cells = Math.max(Math.ceil(Math.sqrt(cell)), 1)
  }

  clear() {
    const { device } = this
    for (const model of this.table) {
      for (const { vertexArray, buffers } of [model?.near, model?.far].flatMap(
        (each) => each?.parts ?? [],
      )) {
        device.gl.deleteVertexArray(vertexArray)
        for (const buffer of buffers) device.gl.deleteBuffer(buffer)
      }
    }
    for (const name of this.pictures) device.forget(this.name + name)
    this.table = []
  }

  /** @param {Part3D[]} parts @returns {Lod} */
  lodOf(parts) {
    const { device } = this
    const { gl } = device
    const loaded = parts.map((part) => {
      const vertexArray = gl.createVertexArray()
      const buffers = [gl.createBuffer(), gl.createBuffer()]
      gl.bindVertexArray(vertexArray)
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0])
      gl.bufferData(gl.ARRAY_BUFFER, part.vertices, gl.STATIC_DRAW)
      device.attributes(0, [3, 3, 2], 8, 0)
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1])
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, part.faces, gl.STATIC_DRAW)
      return { ...part, vertexArray, buffers }
    })
    return { parts: loaded, triangles: parts.reduce((sum, { faces }) => sum + faces.length / 3, 0) }
  }

  // Draws each batch's instances, which lie from `first` on in the bound buffer.
  /**
   * @param {string} program
   * @param {{ lod: Lod, first?: number, count: number, prepare?: () => Uniforms }[]} batches
   */
  draw(program, batches) {
    const { device } = this
    const { gl } = device
    for (const hasHoles of [false, true]) {
      let set
      for (const { lod, first, count, prepare } of batches) {
        for (const part of lod.parts.filter(({ is_cutout }) => is_cutout === hasHoles)) {
          set ??= device.use(hasHoles ? `${program} cutout` : program)
          set({ glow: GLOWS[part.glows], ...prepare?.() })
          device.bind("picture", this.name + part.picture)
          gl[part.is_two_sided ? "disable" : "enable"](gl.CULL_FACE)
          gl.bindVertexArray(part.vertexArray)
          if (first !== undefined) device.attributes(3, [3, 3, 3, 3], 12, 1, 12 * first)
          device.drawIndexed(part.faces.length, count)
        }
      }
    }
    gl.disable(gl.CULL_FACE)
  }

  bakeBillboards() {
    const { device, cells } = this
    const { gl } = device
    const [side, frame, depth] = [CELL * cells, gl.createFramebuffer(), gl.createRenderbuffer()]
    const atlas = device.bind("billboards")
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null)
    gl.bindFramebuffer(gl.FRAMEBUFFER, frame)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, atlas, 0)
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth)
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, side, side)
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth)
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
    const batches = this.table.flatMap((model) => {
      if (!model || model.far) return []
      const prepare = () => {
        gl.viewport(CELL * (model.cell % cells), CELL * Math.floor(model.cell / cells), CELL, CELL)
        return { size: [model.radius, model.top] }
      }
      return [{ lod: model.near, count: 1, prepare }]
    })
    this.draw("baking", batches)
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    gl.deleteFramebuffer(frame)
    gl.deleteRenderbuffer(depth)
    device.bind("billboards")
    device.sample(gl.LINEAR_MIPMAP_NEAREST)
  }
}
