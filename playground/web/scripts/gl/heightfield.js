// A mesh of heights over a box, and the blocks in which it is drawn.

import { BLOCK } from "./land_shaders.js"

/** @import { View } from "./view.js" */
/** @typedef {{ column: number, row: number, stride: number, away: number, isWet: boolean }} Block */

// As a share of its side: the rim over which a finer mesh eases into the whole one.
const RIM = 0.06

export class Heightfield {
  /** @type {Map<string, [low: number, high: number, isWet: boolean]>} By block. */
  spans = new Map()

  /** @param {Mesh} mesh @param {Box} box @param {number} period Its width, if it wraps. */
  constructor(mesh, box, period = 0) {
    this.period = period
    this.mesh = mesh
    this.box = box
    this.rows = mesh.shape[0]
    this.columns = mesh.shape[1]
    this.step = [(box[2] - box[0]) / (this.columns - 1), (box[3] - box[1]) / (this.rows - 1)]
  }

  /** @param {number} x @param {number} y */
  holds(x, y, margin = 0) {
    const [left, top, right, bottom] = this.box
    return x >= left + margin && y >= top + margin && x <= right - margin && y <= bottom - margin
  }

  /** @param {Point} spot @returns {Point} */
  wrapped([x, y]) {
    return [this.period ? x - this.period * Math.floor(x / this.period) : x, y]
  }

  // The surface, or with a `channel` of 1 the water's depth.
  /** @param {number} x @param {number} y */
  at(x, y, channel = 0) {
    const { mesh, box, step, rows, columns } = this
    const across = Math.min(
      Math.max((this.wrapped([x, y])[0] - box[0]) / step[0], 0),
      columns - 1.0001,
    )
    const down = Math.min(Math.max((y - box[1]) / step[1], 0), rows - 1.0001)
    const first = 2 * (Math.floor(down) * columns + Math.floor(across)) + channel
    const [east, below] = [across % 1, first + 2 * columns]
    const north = mesh[first] + (mesh[first + 2] - mesh[first]) * east
    return north + (mesh[below] + (mesh[below + 2] - mesh[below]) * east - north) * (down % 1)
  }

  // A copy that meets the whole mesh along each side that lies inside it.
  /** @param {Heightfield} whole */
  easedInto(whole) {
    const { box, step, rows, columns } = this
    const isInner = box.map((side, at) => Math.abs(side - whole.box[at]) > step[0] / 2)
    if (!isInner.includes(true)) return this
    const mesh = Object.assign(this.mesh.slice(), { shape: this.mesh.shape })
    /** @param {number} at @param {number} count @param {number} axis */
    const share = (at, count, axis) =>
      Math.min(isInner[axis] ? at : Infinity, isInner[axis + 2] ? count - 1 - at : Infinity) /
      (RIM * count)
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const own = Math.min(share(column, columns, 0), share(row, rows, 1))
        if (own >= 1) continue
        const coarse = whole.at(box[0] + column * step[0], box[1] + row * step[1])
        const first = 2 * (row * columns + column)
        mesh[first] = coarse + (mesh[first] - coarse) * own
      }
    }
    return new Heightfield(mesh, box)
  }

  // The blocks in view, nearest first. The one that looks coarsest is split until its cells are
  // under `pixels` wide, or there are `most`. None that lies in the `hole` is among them.
  /** @param {View} view @param {number} pixels @param {number} most @param {Box} [hole] */
  blocks(view, pixels, most, hole) {
    const { step, rows, columns } = this
    /** @type {Block[]} */
    const finest = []
    /** @type {Block[]} Those that could be split, the coarsest-looking last. */
    const coarse = []
    const looks = (/** @type {Block} */ { stride, away }) =>
      (stride * step[0] * view.focalLength) / away
    /** @param {number} column @param {number} row @param {number} stride */
    const add = (column, row, stride) => {
      const block =
        column < columns - 1 && row < rows - 1 && this.seen(view, column, row, stride, hole)
      if (!block) return
      if (stride === 1 || looks(block) < pixels) return finest.push(block)
      coarse.splice(coarse.findLastIndex((each) => looks(each) < looks(block)) + 1, 0, block)
    }
    add(0, 0, 2 ** Math.max(Math.ceil(Math.log2((Math.max(rows, columns) - 1) / BLOCK)), 0))
    while (coarse.length && finest.length + coarse.length + 3 <= most) {
      const { column, row, stride } = /** @type {Block} */ (coarse.pop())
      const half = (stride * BLOCK) / 2
      for (let quarter = 0; quarter < 4; quarter++)
        add(column + half * (quarter & 1), row + half * (quarter >> 1), stride / 2)
    }
    return [...finest, ...coarse].sort((one, other) => one.away - other.away)
  }

  /**
   * @param {View} view @param {number} column @param {number} row @param {number} stride
   * @param {Box} [hole] @returns {Block | null}
   */
  seen(view, column, row, stride, hole) {
    const { box, step, rows, columns } = this
    const [left, top] = [box[0] + column * step[0], box[1] + row * step[1]]
    const right = box[0] + Math.min(column + stride * BLOCK, columns - 1) * step[0]
    const bottom = box[1] + Math.min(row + stride * BLOCK, rows - 1) * step[1]
    if (hole && left >= hole[0] && top >= hole[1] && right <= hole[2] && bottom <= hole[3])
      return null
    const [low, high, isWet] = this.span(column, row, stride)
    const halves = [(right - left) / 2, (high - low) / 2, (bottom - top) / 2]
    const [x, y, z] = [left, low, top].map((at, axis) => at + halves[axis] - view.eye[axis])
    // The cut at the map's edge hangs far below its blocks.
    const isOnEdge = !this.holds(left, top, step[0] / 2) || !this.holds(right, bottom, step[0] / 2)
    if (!view.sees(x, y, z, Math.hypot(...halves) + (isOnEdge ? (box[2] - box[0]) / 8 : 0)))
      return null
    const gaps = [x, y, z].map((at, axis) => Math.max(Math.abs(at) - halves[axis], 0))
    return { column, row, stride, isWet, away: Math.hypot(...gaps) + 0.01 }
  }

  // Of the vertices that the block is drawn with.
  /** @param {number} column @param {number} row @param {number} stride */
  span(column, row, stride) {
    const { mesh, rows, columns, spans } = this
    const key = `${column} ${row} ${stride}`
    let span = spans.get(key)
    if (span) return span
    span = [Infinity, -Infinity, false]
    for (let down = 0; down <= BLOCK; down++) {
      const first = Math.min(row + down * stride, rows - 1) * columns
      for (let across = 0; across <= BLOCK; across++) {
        const at = 2 * (first + Math.min(column + across * stride, columns - 1))
        span[0] = Math.min(span[0], mesh[at] - Math.max(mesh[at + 1], 0))
        span[1] = Math.max(span[1], mesh[at])
        span[2] ||= mesh[at + 1] > 0
      }
    }
    spans.set(key, span)
    return span
  }
}
