// The shadows of the things near the eye. They are drawn again only when it has moved some way.

import { choose } from "./lod.js"
import { basisOf } from "./view.js"

/** @import { Source } from "./lod.js" */
/** @import { Device } from "./device.js" */
/** @import { Models } from "./models.js" */
/** @import { Quality } from "./quality.js" */

// As a share of their reach: how far the eye may move before they are drawn again.
const SLACK = 0.12
// In metres: how much farther toward the sun a thing may stand, and still cast one.
const TALLEST = 80

export class Shadows {
  middle = [0, 0, 0]
  /** @type {unknown[]} What they were last drawn from. */
  inputs = []
  /** @type {import("./device.js").Uniforms} */
  uniforms = {}
  side = 0

  /** @param {Device} device */
  constructor(device) {
    this.device = device
    this.frame = device.gl.createFramebuffer()
    this.resize(1)
  }

  /** @param {number} side */
  resize(side) {
    const { device } = this
    const { gl } = device
    if (side === this.side) return
    this.side = side
    const texture = device.bind("shadows")
    const [stored, format] = [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT]
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, side, side, 0, format, gl.UNSIGNED_SHORT, null)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
    device.sample(gl.LINEAR)
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.frame)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0)
    gl.drawBuffers([gl.NONE])
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
  }

  // The instances go through the bound buffer.
  /**
   * @param {Source} source @param {Models} models @param {number[]} eye @param {number[]} sun
   * @param {Quality} quality
   */
  update(source, models, eye, sun, quality) {
    const { device } = this
    const { gl } = device
    const inputs = [source.things, models.table, String(sun), quality]
    const moved = Math.hypot(...eye.map((at, axis) => at - this.middle[axis]))
    if (moved < SLACK * quality.reach && inputs.every((each, at) => each === this.inputs[at]))
      return
    this.inputs = inputs
    this.resize(quality.shadows)
    const radius = quality.reach * (1 + SLACK)
    this.aim(eye, sun, radius)
    /** @type {import("./lod.js").Filter} */
    const isNear = (x, y, z, size) => x * x + y * y + z * z < (radius + size) ** 2
    const budget = { meshes: 2 * quality.meshes, far: quality.far, lengths: Infinity, farthest: 60 }
    const { rows, near, far } = choose([source], models.table, eye, isNear, budget)
    gl.bufferData(gl.ARRAY_BUFFER, rows, gl.STREAM_DRAW)
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.frame)
    gl.viewport(0, 0, this.side, this.side)
    gl.clear(gl.DEPTH_BUFFER_BIT)
    Object.assign(device.uniforms, this.uniforms)
    models.draw("casters", [...near, ...far])
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
  }

  // The middle moves by whole texels, or every shadow's edge would jump when they are drawn again.
  /** @param {number[]} eye @param {number[]} sun @param {number} radius */
  aim(eye, [east, up, south], radius) {
    const basis = basisOf(Math.atan2(-east, south), Math.atan2(up, Math.hypot(east, south)))
    const texel = (2 * radius) / this.side
    const along = [0, 3, 6].map((first) =>
      eye.reduce((sum, at, axis) => sum + at * basis[first + axis], 0),
    )
    const snapped = along.map((at) => texel * Math.round(at / texel))
    this.middle = eye.map((_, axis) =>
      snapped.reduce((sum, at, own) => sum + at * basis[3 * own + axis], 0),
    )
    const sunBasis = basis.map((value, at) => value / (radius + (at < 6 ? 0 : TALLEST)))
    this.uniforms = { sunBasis, shadowMiddle: this.middle, shadowTexel: 1 / this.side }
  }
}
