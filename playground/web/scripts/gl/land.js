// The layers that the 3D view has of the land, and what can be read from them.

import { Heightfield } from "./heightfield.js"

/** @import { View } from "./view.js" */

// The fractions of a line of sight at which land is looked for. They crowd toward the eye, where a
// small bank hides much. They stop short of the end, or a label would hide behind its own hill.
const SIGHT_SAMPLES = Array.from({ length: 48 }, (_, step) => ((step + 1) / 50) ** 2)
// The points along each side of a map that tell whether it ends in the sea.
const EDGE_SAMPLES = 30
// In metres: a whole number of repeats of every built-in texture.
const REPEAT = 4096
// In metres above the water.
const SHORE = 0.5

export class Land {
  /** @type {Shape3D | null} */
  shape = null
  /** @type {Light3D | null} */
  light = null
  /** @type {Materials3D | null} */
  materials = null
  /** @type {Heightfield | null} */
  whole = null
  endsInSea = false
  /** @type {{ near: Near3D, field: Heightfield } | null} The last finer land, which may be outdated. */
  given = null

  /** @param {Shape3D} shape */
  setShape(shape) {
    this.shape = shape
    this.whole = new Heightfield(shape.mesh, [0, 0, ...shape.extent], this.period)
    this.endsInSea = hasWetEdge(this.whole, shape.extent)
  }

  /** @param {Near3D | null} near */
  setNear(near) {
    const field = near && this.whole && new Heightfield(near.mesh, near.box).easedInto(this.whole)
    this.given = near && field && { near, field }
  }

  // Finer land that was made for another map or hour is left out until it is replaced.
  get current() {
    return this.given?.near.version === this.light?.version ? this.given : null
  }

  get near() {
    return this.current?.near ?? null
  }

  get fine() {
    return this.current?.field ?? null
  }

  // The width of a wrapped map, and otherwise 0.
  get period() {
    return this.shape?.wraps ? this.shape.extent[0] : 0
  }

  // Finer land can run on past a wrapped map's seam. This gives a spot as that land measures it.
  /** @param {Point} spot @returns {Point} */
  inNear([x, y]) {
    const [{ period }, box] = [this, this.given?.near.box]
    const laps = period && box ? Math.round(((box[0] + box[2]) / 2 - x) / period) : 0
    return [x + laps * period, y]
  }

  // What keeps the textures in place when endless land moves its origin.
  get shift() {
    const [west, north] = this.shape?.origin ?? [0, 0]
    return [west % REPEAT, 0, north % REPEAT]
  }

  get hasMaterials() {
    return Boolean(this.near?.maps && this.materials)
  }

  // The surface, or with a `channel` of 1 the water's depth.
  /** @param {number} x @param {number} y */
  at(x, y, channel = 0) {
    const spot = this.inNear([x, y])
    return (this.fine?.holds(...spot) ? this.fine : this.whole)?.at(...spot, channel) ?? 0
  }

  // The spot itself, or if that is in the water the nearest dry vertex.
  /** @param {Point} spot @returns {Point} */
  ashore(spot) {
    if (!this.whole || this.at(...spot, 1) <= 0) return spot
    const { mesh, columns, step } = this.whole
    let [nearest, least] = [spot, Infinity]
    for (let at = 0; at < mesh.length / 2; at++) {
      const [x, y] = [(at % columns) * step[0], Math.floor(at / columns) * step[1]]
      const away = mesh[2 * at + 1] < -SHORE ? Math.hypot(x - spot[0], y - spot[1]) : Infinity
      if (away < least) [nearest, least] = [[x, y], away]
    }
    return nearest
  }

  /** @param {number[]} place */
  isUnderground([x, y, z]) {
    return Boolean(this.whole?.holds(...this.whole.wrapped([x, z]))) && y < this.at(x, z)
  }

  /** @param {View} view @param {number[]} place */
  hides({ eye }, place) {
    return SIGHT_SAMPLES.some((share) =>
      this.isUnderground(eye.map((from, axis) => from + (place[axis] - from) * share)),
    )
  }

  // Where the land is under a pixel.
  /** @param {View} view @param {Point} pixel @returns {Point | null} */
  pick(view, pixel) {
    const [ray, [, , nearest, farthest]] = [view.rayThrough(pixel), view.projection]
    for (let along = nearest; along < farthest; along *= 1.002) {
      const place = view.eye.map((from, axis) => from + ray[axis] * along)
      if (this.isUnderground(place)) return this.whole?.wrapped([place[0], place[2]]) ?? null
    }
    return null
  }
}

// Whether much of the map's edge is water. It is the same whichever way the camera looks.
/** @param {Heightfield} whole @param {Point} extent */
function hasWetEdge(whole, [width, length]) {
  const shares = Array.from({ length: EDGE_SAMPLES }, (_, at) => (at + 0.5) / EDGE_SAMPLES)
  const rim = shares.flatMap((share) =>
    [0, 1].flatMap((end) => [
      [share, end],
      [end, share],
    ]),
  )
  return rim.filter(([x, y]) => whole.at(x * width, y * length, 1) > 0).length > rim.length / 4
}
