// The two places in which a walker can be: on the land, and on a dungeon's floor.

import { NO_THINGS, ROW } from "../gl/lod.js"
import { TORCHES } from "../gl/thing_shaders.js"
import { footing, speedIn } from "./ground.js"

/** @import { Scene3D } from "../gl/scene3d.js" */
/**
 * @typedef {object} Place
 * @property {(spot: Point) => number} speedAt
 * @property {(spot: Point, feet: number) => number | null} footingAt
 */

// In metres: how deep a swimmer's feet hang, and how near a walker takes a key or finds a secret.
const [SWIMMING, GRASP, NOTICE] = [1.2, 1.2, 1.9]
// In metres a second, until the travel model's speeds have come.
const USUAL_SPEED = 4

/** @implements {Place} */
export class Outdoors {
  /** @type {Speeds | null} A draft has none, so the last are kept. */
  speeds = null
  /** @type {number[][]} Each one's x, y and number. */
  entrances = []

  /** @param {Scene3D} scene @param {() => void} onSpeeds */
  constructor(scene, onSpeeds) {
    this.scene = scene
    this.onSpeeds = onSpeeds
  }

  /** @param {Near3D} near */
  follow({ speeds, entrances }) {
    if (!speeds) return
    Object.assign(this, { speeds, entrances })
    this.onSpeeds()
  }

  /** @param {Point} spot */
  speedAt(spot) {
    const { land } = this.scene
    if (!land.whole?.holds(...land.whole.wrapped(spot)) && !land.shape?.origin) return 0
    return (this.speeds && speedIn(this.speeds, ...land.inNear(spot))) ?? USUAL_SPEED
  }

  /** @param {Point} spot @param {number} feet */
  footingAt(spot, feet) {
    const { land, renderer } = this.scene
    const ground = land.at(...spot) - Math.min(Math.max(land.at(...spot, 1), 0), SWIMMING)
    const things = land.near?.things ?? NO_THINGS
    return footing(things, renderer?.models.table ?? [], land.inNear(spot), ground, feet)
  }
}

/** @implements {Place} */
export class Indoors {
  /** @type {Set<number>} The keys that have been taken. */
  taken = new Set()

  // Its things are a copy, since those that are taken or opened are removed from it.
  /** @param {Scene3D} scene @param {Floor3D} floor */
  constructor(scene, floor) {
    this.scene = scene
    this.floor = { ...floor, things: floor.things.slice() }
  }

  /** @param {Point} spot */
  speedAt(spot) {
    return speedIn(this.floor.speeds, ...spot) ?? 0
  }

  /** @param {Point} spot */
  footingAt(spot) {
    return footing(this.floor.things, this.scene.renderer?.pieces.table ?? [], spot, 0, 0)
  }

  // A key opens its lock at once, and a secret door gives way to one who walks up to it.
  /** @param {Point} spot */
  reach([x, y]) {
    const { things, keys, secrets } = this.floor
    const away = (/** @type {number} */ row) =>
      Math.hypot(things[ROW * row] - x, things[ROW * row + 2] - y)
    for (const [key, rows] of keys.entries())
      if (rows.some((row) => away(row) < GRASP)) this.take(key)
    this.remove(secrets.filter((row) => away(row) < NOTICE))
  }

  /** @param {number} key */
  take(key) {
    this.taken.add(key)
    this.remove([...this.floor.keys[key], ...this.floor.locks[key]])
  }

  /** @param {number[]} rows */
  remove(rows) {
    for (const row of rows) this.floor.things[ROW * row + 12] = -1
  }

  // The place and brightness of each of the nearest. They fade toward the first that is left out.
  /** @param {number[]} eye */
  torchesNear(eye) {
    const { things, torches } = this.floor
    const lights = torches
      .map((row) => [things[ROW * row], things[ROW * row + 1] + 0.6, things[ROW * row + 2]])
      .map((place) => ({ place, away: Math.hypot(place[0] - eye[0], place[2] - eye[2]) }))
      .sort((one, other) => one.away - other.away)
    const last = lights[TORCHES]?.away ?? Infinity
    return Array.from({ length: TORCHES }, (_, at) =>
      lights[at]
        ? [...lights[at].place, Math.min(3 - (3 * lights[at].away) / last, 1)]
        : [0, 0, 0, 0],
    ).flat()
  }
}
