// A camera that circles a point of the map.

import { basisOf } from "./view.js"

// On endless land: the camera's distance, over the size of the land that is made for it.
const ROAMING = 1.05
// In metres: the side of the land round a camera that is close to it, and how close that is.
export const CLOSE = 320
const CLOSE_DISTANCE = 140
// In metres. A spot on the map's far edge would be in no cell.
const HAIR = 0.01

export class Orbit {
  /** @type {Point} The map's size in metres, and its longer side. They are 0 until it is known. */
  extent = [0, 0]
  size = 0
  /** @type {Point | undefined} Where the map's corner lies, if it is a part of endless land. */
  origin = undefined
  // The height that it looks at from afar.
  level = 0
  /** @type {Point} */
  target = [0, 0]
  yaw = 0
  pitch = 0
  distance = 0
  /** @type {Box | null} A part of the map to go to, once the map's size is known. */
  wanted = null

  /** @param {HTMLCanvasElement} canvas @param {() => void} onMove */
  constructor(canvas, onMove) {
    this.canvas = canvas
    this.onMove = onMove
  }

  // The view is reset only when the map's size changes. On endless land it stays where it is.
  /** @param {Point} extent @param {number} level @param {Point} [origin] */
  follow(extent, level, origin) {
    const [before, size] = [this.origin, Math.max(...extent)]
    let isNew = String(extent) !== String(this.extent) || !origin !== !before
    if (origin && before) {
      const [x, y] = this.target.map((at, axis) => at + before[axis] - origin[axis])
      this.target = [x, y]
      isNew = false
    }
    Object.assign(this, { extent, level, origin, size })
    if (origin) this.wanted = null
    if (isNew) this.fit()
    if (this.wanted) this.lookAt(this.wanted)
  }

  /** @param {Box} box */
  lookAt(box) {
    this.wanted = this.size ? null : box
    if (this.wanted) return
    const [left, top, right, bottom] = box
    const [[west, north], sides] = [this.origin ?? [0, 0], [right - left, bottom - top]]
    this.aimAt((left + right) / 2 - west, (top + bottom) / 2 - north)
    this.distance = this.origin ? ROAMING * Math.max(...sides) : 1.3 * Math.min(...sides)
    if (this.origin) this.onMove()
    else this.zoom(1)
  }

  // The target stays on a map that has edges.
  /** @param {number} x @param {number} y */
  aimAt(x, y) {
    this.target = this.origin ? [x, y] : this.onMap([x, y])
  }

  /** @param {Point} spot @returns {Point} */
  onMap([x, y]) {
    const [width, height] = this.extent
    return [Math.min(Math.max(x, 0), width - HAIR), Math.min(Math.max(y, 0), height - HAIR)]
  }

  // Looks down on a spot from a little way behind it.
  /** @param {Point} spot @param {number} yaw */
  hover(spot, yaw) {
    Object.assign(this, { yaw, pitch: 0.6, distance: Math.min(2 * CLOSE_DISTANCE, this.size) })
    this.aimAt(...spot)
    this.onMove()
  }

  get isClose() {
    return this.distance < CLOSE_DISTANCE
  }

  get haze() {
    return 0.08 / this.size
  }

  /** @param {number} across @param {number} down @param {boolean} isSecondary */
  drag(across, down, isSecondary) {
    this[isSecondary ? "pan" : "turn"](across, down)
  }

  fit() {
    if (!this.size) return
    this.yaw = -0.2
    this.pitch = 0.75
    this.distance = (this.origin ? ROAMING : 1.7) * this.size
    this.target = [this.extent[0] / 2, this.extent[1] / 2]
    this.onMove()
  }

  /** @param {number} across @param {number} down */
  turn(across, down) {
    this.yaw += across / 200
    this.pitch = Math.min(Math.max(this.pitch + down / 250, 0.06), 1.55)
    this.onMove()
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    const pixel = (0.8 * this.distance) / this.canvas.clientHeight
    const [sine, cosine] = [Math.sin(this.yaw), Math.cos(this.yaw)]
    const forward = down / Math.max(Math.sin(this.pitch), 0.3)
    const [east, south] = [forward * sine - across * cosine, -forward * cosine - across * sine]
    this.aimAt(this.target[0] + east * pixel, this.target[1] + south * pixel)
    this.onMove()
  }

  // The ground under the pixel `at` stays about where it is.
  /** @param {number} factor @param {Point} [at] */
  zoom(factor, at) {
    const distance = Math.min(
      Math.max(this.distance / factor, Math.min(this.size / 200, 6)),
      4 * this.size,
    )
    if (at && this.size) {
      const [{ clientWidth, clientHeight }, share] = [this.canvas, 1 - distance / this.distance]
      this.pan(share * (clientWidth / 2 - at[0]), share * (clientHeight / 2 - at[1]))
    }
    this.distance = distance
    this.onMove()
  }

  // The part of the map that is near enough to need finer land, if any is.
  /** @returns {Box | null} */
  get focus() {
    // Only a close camera has a focus as small as `CLOSE`.
    const half = this.isClose ? CLOSE / 2 : Math.max(0.62 * this.distance, 0.53 * CLOSE)
    const isFar = 0.62 * this.distance > 0.36 * this.size
    if (!this.size || (this.origin ? !this.isClose : isFar)) return null
    // A low camera sees most of its ground short of the target.
    const back = 0.22 * this.distance * Math.cos(this.pitch)
    const x = this.target[0] - back * Math.sin(this.yaw)
    const y = this.target[1] + back * Math.cos(this.yaw)
    return [x - half, y - half, x + half, y + half]
  }

  // The middle and the size of the endless land that it needs, if that is not what it has.
  /** @returns {[middle: Point, size: number] | null} */
  get roaming() {
    const { origin, extent, target } = this
    const size = Math.max(this.distance / ROAMING, 1.5 * CLOSE)
    const strayed = Math.hypot(target[0] - extent[0] / 2, target[1] - extent[1] / 2)
    if (!origin || strayed + Math.abs(size - this.size) < 0.06 * this.size) return null
    return [[origin[0] + target[0], origin[1] + target[1]], size]
  }

  // It is never under the ground.
  /** @param {import("./land.js").Land} land @returns {import("./view.js").Pose} */
  pose(land) {
    const { target, distance, size } = this
    const basis = basisOf(this.yaw, this.pitch)
    // From afar it looks at the map's median height, so that hills do not jolt it.
    const far = Math.min(((2 * distance) / size) ** 2, 1)
    const level = far * this.level + (1 - far) * land.at(...target)
    const eye = [target[0], level, target[1]].map((at, axis) => at - basis[6 + axis] * distance)
    eye[1] = Math.max(eye[1], land.at(eye[0], eye[2]) + distance / 20)
    return { basis, eye, planes: [distance / 30, distance + 2 * size], zoom: 2.4 }
  }
}
