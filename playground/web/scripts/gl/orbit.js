// A camera that circles a point of the map.

import { watchGestures } from "../dom/gestures.js"

export class Orbit {
  extent = null
  size = null
  // The height that it looks at from afar.
  level = 0
  target = [0, 0]
  bearing = 0
  pitch = 0
  distance = 0
  // A part of the map to go to, once its size is known.
  wanted = null

  constructor(canvas, onMove) {
    this.canvas = canvas
    this.onMove = onMove
    watchGestures(canvas, {
      drag: (across, down, isOther) => this[isOther ? "pan" : "turn"](across, down),
      zoom: (factor, at) => this.zoom(factor, at),
    })
  }

  // Starts again from the usual view only when the map's size changes.
  follow(extent, level) {
    const isNew = String(extent) !== String(this.extent)
    this.extent = extent
    this.level = level
    this.size = Math.max(...extent)
    if (isNew) this.fit()
    if (this.wanted) this.lookAt(this.wanted)
  }

  lookAt(box) {
    this.wanted = this.size === null ? box : null
    if (this.wanted) return
    const [left, top, right, bottom] = box
    const middle = [(left + right) / 2, (top + bottom) / 2]
    this.target = middle.map((at, axis) => Math.min(Math.max(at, 0), this.extent[axis]))
    this.distance = 1.3 * Math.min(right - left, bottom - top)
    this.zoom(1)
  }

  fit() {
    if (this.size === null) return
    this.bearing = -0.2
    this.pitch = 0.75
    this.distance = 1.7 * this.size
    this.target = [this.extent[0] / 2, this.extent[1] / 2]
    this.onMove()
  }

  turn(across, down) {
    this.bearing += across / 200
    this.pitch = Math.min(Math.max(this.pitch + down / 250, 0.06), 1.55)
    this.onMove()
  }

  pan(across, down) {
    const [pixel, sine, cosine] = [
      (0.8 * this.distance) / this.canvas.clientHeight,
      Math.sin(this.bearing),
      Math.cos(this.bearing),
    ]
    const forward = down / Math.max(Math.sin(this.pitch), 0.3)
    const moves = [forward * sine - across * cosine, -forward * cosine - across * sine]
    this.target = this.target.map((at, axis) =>
      Math.min(Math.max(at + moves[axis] * pixel, 0), this.extent[axis]),
    )
    this.onMove()
  }

  // The ground at that pixel stays about where it is.
  zoom(factor, at = null) {
    const distance = Math.min(Math.max(this.distance / factor, this.size / 200), 4 * this.size)
    if (at && this.extent) {
      const [{ clientWidth, clientHeight }, share] = [this.canvas, 1 - distance / this.distance]
      this.pan(share * (clientWidth / 2 - at[0]), share * (clientHeight / 2 - at[1]))
    }
    this.distance = distance
    this.onMove()
  }

  // The part of the map that is seen from near, or null if all of it is far.
  get focus() {
    const half = 0.62 * this.distance
    if (!this.extent || half > 0.36 * this.size) return null
    // A low camera sees most of its ground short of the target.
    const back = 0.22 * this.distance * Math.cos(this.pitch)
    const [x, y] = [
      this.target[0] - back * Math.sin(this.bearing),
      this.target[1] + back * Math.cos(this.bearing),
    ]
    return [x - half, y - half, x + half, y + half]
  }

  // The camera's right, up and forward, and where it is. It never goes under `groundAt(x, y)`.
  pose(groundAt) {
    const [sine, cosine, rise, run] = [
      Math.sin(this.bearing),
      Math.cos(this.bearing),
      Math.sin(this.pitch),
      Math.cos(this.pitch),
    ]
    const forward = [sine * run, -cosine * run, -rise]
    // From afar it looks at the map's usual level, so that hills do not jolt it.
    const far = Math.min((2 * this.distance) / this.size, 1)
    const level = far * this.level + (1 - far) * groundAt(...this.target)
    const eye = [...this.target, level].map((at, axis) => at - forward[axis] * this.distance)
    eye[2] = Math.max(eye[2], groundAt(eye[0], eye[1]) + this.distance / 20)
    return { basis: [cosine, sine, 0, sine * rise, -cosine * rise, run, ...forward], eye }
  }
}
