// The ways between the land and a dungeon's floors.

import { openCellsNear } from "./ground.js"
import { Indoors } from "./places.js"
import { DEGREE, stepFrom } from "./walker.js"

/** @import { Walk } from "./walk.js" */
/** @typedef {[at: number[], leadsTo: [entrance: number, floor: number] | null]} Way */

// In metres: how near a walker goes into a doorway or onto stairs, and how far it must first have been.
const [THRESHOLD, AWAY] = [1, 1.5]

export class Doors {
  // False from passing through one until the walker has stepped clear of it.
  mayPass = true
  /** @type {{ spot: Point, yaw: number }} Where it comes out of a dungeon. */
  exit = { spot: [0, 0], yaw: 0 }
  /** @type {Floor3D | null} The last that the host gave. */
  floor = null
  /** @type {number[]} A stance that waits for its floor. */
  wanted = []

  /** @param {Walk} walk */
  constructor(walk) {
    this.walk = walk
  }

  // In a dungeon: its entrance and floor, the walker's x, y and heading, and each key that it has.
  get stance() {
    const { indoors, walker } = this.walk
    if (!indoors) return this.wanted
    return [
      indoors.floor.entrance,
      indoors.floor.floor,
      ...walker.spot,
      walker.heading,
      ...indoors.taken,
    ]
  }

  // The walker must be standing at the exit. It stays there if the stance names no floor.
  /** @param {number[]} stance */
  resume(stance) {
    const [{ walker, scene }, [entrance, floor]] = [this.walk, stance]
    // A link may have been cut short.
    const isBelow = [entrance, floor].every((each) => Number.isSafeInteger(each) && each >= 0)
    this.wanted = isBelow ? stance : []
    this.exit = { spot: walker.spot, yaw: walker.yaw }
    scene.host.onEnter?.(isBelow ? [entrance, floor] : null)
    // The host does not send a floor twice.
    if (isBelow && this.floor?.entrance === entrance && this.floor.floor === floor)
      this.showFloor(this.floor)
  }

  /** @returns {Way[]} */
  get ways() {
    const { indoors, outdoors } = this.walk
    if (!indoors) return outdoors.entrances.map((each) => [each, [each[2], 0]])
    const { up, down, entrance, floor } = indoors.floor
    /** @type {Way[]} */
    const stairs = down.map((at) => [at, [entrance, floor + 1]])
    return [[up, floor ? [entrance, floor - 1] : null], ...stairs]
  }

  // Asks the host for what lies beyond the one that the walker has stepped into, if any.
  passThrough() {
    const { walker, indoors, scene } = this.walk
    const [[x, y], { ways }] = [walker.spot, this]
    const within = (/** @type {number} */ range) =>
      ways.find(([at]) => Math.hypot(at[0] - x, at[1] - y) < range)
    const way = this.mayPass && !walker.isFlying && within(THRESHOLD)
    this.mayPass = !way && (this.mayPass || !within(AWAY))
    if (!way) return
    if (!indoors)
      this.exit = { spot: stepFrom(walker.spot, walker.yaw, -AWAY), yaw: walker.yaw + Math.PI }
    scene.host.onEnter?.(way[1])
  }

  // The map may change while the walker is under it.
  followEntrance() {
    const [{ indoors, outdoors }, { exit }] = [this.walk, this]
    const [x, y] = outdoors.entrances.find((each) => each[2] === indoors?.floor.entrance) ?? []
    if (Math.hypot(x - exit.spot[0], y - exit.spot[1]) > THRESHOLD + 2 * AWAY) exit.spot = [x, y]
  }

  /** @param {Layers["3d-floor"]} floor */
  showFloor(floor) {
    const { walk } = this
    const [{ walker, scene }, before] = [walk, walk.indoors?.floor]
    const [, , x, y, heading, ...keys] = this.wanted
    this.wanted = []
    this.floor = null
    if (!floor || "refusal" in floor || !walk.isOn) {
      if (before) this.comeOut()
      if (before || floor) scene.host.onEnter?.(null)
      return
    }
    const indoors = new Indoors(scene, floor)
    this.floor = floor
    walk.indoors = indoors
    if (heading !== undefined && indoors.speedAt([x, y])) {
      for (const key of keys) if (key in floor.keys) indoors.take(key)
      walker.standAt([x, y], indoors)
      walker.yaw = heading * DEGREE
    } else if (before && before.floor > floor.floor) {
      // One who comes back up has already opened every lock.
      for (const key of floor.keys.keys()) indoors.take(key)
      const [, beside] = openCellsNear(floor.speeds, floor.down[0] ?? floor.up)
      walker.standAt(beside, indoors)
    } else if (before?.floor !== floor.floor || !indoors.speedAt(walker.spot)) {
      walker.standAt(floor.start, indoors)
      Object.assign(walker, { yaw: Math.atan2(floor.onward[0], -floor.onward[1]), pitch: 0 })
    }
    this.mayPass = false
    walk.moved()
  }

  comeOut() {
    Object.assign(this.walk.walker, { yaw: this.exit.yaw, pitch: 0 })
    this.walk.putDown(this.exit.spot)
  }
}
