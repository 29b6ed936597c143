// Keeps a plot's pixels square, and follows its content's bounds until the user moves the view.

/** @import { Box } from "../messages" */

// How many times closer or farther than the fitted view a zoom may go.
const [CLOSEST, FARTHEST] = [200, 4]

export class Camera {
  bounds = null
  subject = null
  width = 0
  height = 0
  atHome = true
  // True while the camera itself moves the ranges.
  steering = false

  constructor(plot, padding, onMove = () => {}) {
    this.plot = plot
    this.padding = padding
    this.onMove = onMove
    const moved = () => {
      if (!this.steering) {
        this.atHome = false
        this.onMove()
      }
    }
    this.watch(moved)
  }

  // Calls back on every change of the view, whoever makes it.
  watch(callback) {
    this.plot.x_range.change.connect(callback)
    this.plot.y_range.change.connect(callback)
  }

  /** @returns {Box} */
  get box() {
    const { x_range, y_range } = this.plot
    return [x_range.start, y_range.end, x_range.end, y_range.start]
  }

  // A pixel's width in the plot's units.
  get pixel() {
    const [left, , right] = this.box
    return (right - left) / this.width
  }

  inPixels([x, y]) {
    const [left, top] = this.box
    return [(x - left) / this.pixel, (y - top) / this.pixel]
  }

  // In pixels.
  drag(across, down) {
    const [left, top, right, bottom] = this.box
    const [x, y] = [
      (left + right) / 2 - across * this.pixel,
      (top + bottom) / 2 - down * this.pixel,
    ]
    this.moveTo([x, y], this.pixel)
  }

  // What is at that pixel stays there.
  zoom(factor, at = [this.width / 2, this.height / 2]) {
    if (!this.bounds) return
    const [[left, top, right, bottom], [west, north]] = [this.bounds, this.box]
    const fitted = Math.max((right - left) / this.width, (bottom - top) / this.height)
    const pixel = Math.min(Math.max(this.pixel / factor, fitted / CLOSEST), fitted * FARTHEST)
    const [x, y] = [west + at[0] * this.pixel, north + at[1] * this.pixel]
    this.moveTo(
      [x + (this.width / 2 - at[0]) * pixel, y + (this.height / 2 - at[1]) * pixel],
      pixel,
    )
  }

  moveTo([x, y], pixel) {
    this.atHome = false
    this.centreOn([x, y, x, y], pixel)
    this.onMove()
  }

  // Pans to a point that is out of view.
  include([x, y]) {
    const [left, top, right, bottom] = this.box
    if (left <= x && x <= right && top <= y && y <= bottom) return
    this.moveTo([x, y], this.pixel)
  }

  // Keeps a point within the middle half of the view, with pixels no wider than `widest`.
  keepNear([x, y], widest) {
    if (this.atHome && this.pixel <= widest) return
    const [left, top, right, bottom] = this.box
    const pixel = Math.min(this.pixel, widest)
    const near = (middle, at, pixels) =>
      Math.min(Math.max(middle, at - (pixel * pixels) / 4), at + (pixel * pixels) / 4)
    const centre = [
      near((left + right) / 2, x, this.width),
      near((top + bottom) / 2, y, this.height),
    ]
    this.atHome = false
    this.centreOn([centre[0], centre[1], centre[0], centre[1]], pixel)
  }

  // A zoom belongs to its subject. On another map or floor it might show nothing at all.
  follow(bounds, subject) {
    const isLeaving = !this.atHome && subject !== this.subject
    this.bounds = bounds
    this.subject = subject
    if (this.atHome || isLeaving) this.fit()
    if (isLeaving) this.onMove()
  }

  resize(width, height) {
    const { pixel } = this
    this.width = width
    this.height = height
    if (this.atHome) this.fit()
    else this.centreOn(this.box, pixel)
  }

  fit() {
    this.atHome = true
    if (!this.bounds || !this.width) return
    const [left, top, right, bottom] = this.bounds
    const room = (pixels) => Math.max(pixels - 2 * this.padding, 1)
    const pixel = Math.max((right - left) / room(this.width), (bottom - top) / room(this.height))
    this.centreOn(this.bounds, pixel)
  }

  centreOn([left, top, right, bottom], pixel) {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2]
    const [across, down] = [(pixel * this.width) / 2, (pixel * this.height) / 2]
    this.steering = true
    this.plot.x_range.setv({ start: x - across, end: x + across })
    this.plot.y_range.setv({ start: y + down, end: y - down })
    this.steering = false
  }
}
