// Draws the land: in blocks that are finer toward the eye, and from near with water and grass.

import { unitOf } from "./device.js"
import { BLADES } from "./ground_shaders.js"
import { BLOCK } from "./land_shaders.js"

/** @import { Device } from "./device.js" */
/** @import { Block, Heightfield } from "./heightfield.js" */
/** @import { View } from "./view.js" */

// In metres, as `grass.glsl` has it.
const TUFT_SPACING = 0.5
const SIDE = BLOCK + 3

export class Terrain {
  samples = 0
  hasGrid = false

  /** @param {Device} device */
  constructor(device) {
    const { gl } = device
    this.device = device
    this.instances = gl.createBuffer()
    // The water has no skirt, which would show through it.
    this.skirted = this.newGrid(0)
    this.level = this.newGrid(1)
  }

  /** @param {number} inset The rings of cells that are left out. */
  newGrid(inset) {
    const { gl } = this.device
    const indices = []
    for (let row = inset; row < SIDE - 1 - inset; row++) {
      for (let at = row * SIDE + inset; at < (row + 1) * SIDE - 1 - inset; at++)
        indices.push(at, at + SIDE, at + SIDE + 1, at, at + SIDE + 1, at + 1)
    }
    const vertexArray = gl.createVertexArray()
    gl.bindVertexArray(vertexArray)
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer())
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), gl.STATIC_DRAW)
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances)
    this.device.attributes(0, [3], 3, 1)
    return { vertexArray, count: indices.length }
  }

  /** @param {"whole" | "near"} part @param {Mesh} mesh */
  loadMesh(part, mesh) {
    const { device } = this
    const [{ gl }, [rows, columns]] = [device, mesh.shape]
    device.bind(`${part}_mesh`)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG32F, columns, rows, 0, gl.RG, gl.FLOAT, mesh)
    device.sample(gl.NEAREST)
  }

  /** @param {"whole" | "near"} part @param {Pixels} pixels */
  loadColours(part, pixels) {
    const { device } = this
    const [{ gl }, [rows, columns]] = [device, pixels.shape]
    device.bind(`${part}_colours`)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, columns, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    device.sample(gl.LINEAR_MIPMAP_LINEAR)
  }

  /** @param {NonNullable<Near3D["maps"]>} maps */
  loadMaps(maps) {
    const { device } = this
    if ("strip" in maps) device.loadArray("maps", maps.strip, maps.layers)
    else device.loadArray("maps", maps, maps.shape[0])
    device.sample(device.gl.LINEAR, false, device.gl.TEXTURE_2D_ARRAY)
  }

  /** @param {Materials3D} materials */
  loadMaterials({ pictures, material_means }) {
    const { device } = this
    const { gl } = device
    const filter = device.hasGpu ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_NEAREST
    for (const [name, strip] of Object.entries(pictures)) {
      device.loadArray(`material_${name}`, strip, material_means.length)
      device.sample(filter, true, gl.TEXTURE_2D_ARRAY)
    }
  }

  // How many samples a texture takes where it is seen at a slant.
  /** @param {number} samples */
  sharpen(samples) {
    const { device } = this
    if (samples === this.samples) return
    this.samples = samples
    for (const part of ["whole", "near"]) device.sharpen(`${part}_colours`, Math.min(samples, 4))
    for (const name of ["colours", "reliefs"])
      device.sharpen(`material_${name}`, samples, device.gl.TEXTURE_2D_ARRAY)
  }

  /**
   * @param {string} program @param {"whole" | "near"} part @param {Heightfield} field
   * @param {Block[]} blocks @param {Box} hole
   */
  draw(program, part, field, blocks, hole = [0, 0, 0, 0]) {
    if (!blocks.length) return
    const { device } = this
    const { gl } = device
    const units = { mesh: unitOf(`${part}_mesh`), colours: unitOf(`${part}_colours`) }
    device.use(this.hasGrid ? `${program} with grid` : program, { ...units, box: field.box, hole })
    const grid = program === "water" ? this.level : this.skirted
    gl.bindVertexArray(grid.vertexArray)
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances)
    const rows = blocks.flatMap(({ column, row, stride }) => [column, row, stride])
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(rows), gl.STREAM_DRAW)
    device.drawIndexed(grid.count, blocks.length)
  }

  /** @param {Heightfield} field @param {Block[]} blocks */
  drawWater(field, blocks) {
    const { gl } = this.device
    gl.enable(gl.BLEND)
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
    this.draw(
      "water",
      "near",
      field,
      blocks.filter(({ isWet }) => isWet),
    )
    gl.disable(gl.BLEND)
  }

  // A square of tufts lies ahead of the eye.
  /** @param {Heightfield} field @param {View} view @param {number} reach @param {number[]} shift */
  drawGrass(field, { eye, basis }, reach, shift) {
    const { device } = this
    if (eye[1] - field.at(eye[0], eye[2]) >= reach) return
    const half = reach * (1 - 0.3 * Math.hypot(basis[6], basis[8]))
    const first = [0, 2].map(
      (axis) => eye[axis] + shift[axis] + 0.3 * reach * basis[6 + axis] - half,
    )
    const side = Math.ceil((2 * half) / TUFT_SPACING)
    const lawn = [...first.map((at) => Math.floor(at / TUFT_SPACING)), side]
    device.use("grass", { box: field.box, grassReach: reach, lawn })
    device.gl.bindVertexArray(null)
    device.drawArrays(device.gl.TRIANGLES, 3 * BLADES, side * side)
  }
}
