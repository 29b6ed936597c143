// Keeps a plot's pixels square, and follows its content's bounds until the user moves the view.

// How many times closer or farther than the fitted view a zoom may go.
const ZOOMS = [200, 4]

export class Camera {
  /** @type {Box | null} */
  bounds = null
  /** @type {unknown} */
  subject = null
  unit = 1
  zooms = ZOOMS
  width = 0
  height = 0
  isFitted = true
  // Whether a resize keeps what the shorter side shows, and not the size of a pixel.
  keepsSpan = false
  // True while the camera itself moves the ranges.
  isSteering = false

  // `onMove` is called when the user has moved the view.
  /** @param {Pick<Plot, "x_range" | "y_range">} plot @param {number} padding */
  constructor(plot, padding, onMove = () => {}) {
    this.plot = plot
    this.padding = padding
    this.onMove = onMove
    const moved = () => {
      if (!this.isSteering) {
        this.isFitted = false
        this.onMove()
      }
    }
    this.watch(moved)
  }

  // Calls back on every change of the view, whoever makes it.
  /** @param {() => void} callback */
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

  /** @param {Point} at @returns {Point} */
  inPixels([x, y]) {
    const [left, top] = this.box
    return [(x - left) / this.pixel, (y - top) / this.pixel]
  }

  // In pixels.
  /** @param {number} across @param {number} down */
  drag(across, down) {
    const [left, top, right, bottom] = this.box
    const { pixel } = this
    this.moveTo([(left + right) / 2 - across * pixel, (top + bottom) / 2 - down * pixel], pixel)
  }

  // The point under the pixel `at` stays there.
  /** @param {number} factor @param {Point} at */
  zoom(factor, at = [this.width / 2, this.height / 2]) {
    if (!this.bounds) return
    const [[left, top, right, bottom], [west, north]] = [this.bounds, this.box]
    const fitted = Math.max((right - left) / this.width, (bottom - top) / this.height)
    const [closest, farthest] = this.zooms
    const pixel = Math.min(Math.max(this.pixel / factor, fitted / closest), fitted * farthest)
    const [x, y] = [west + at[0] * this.pixel, north + at[1] * this.pixel]
    this.moveTo(
      [x + (this.width / 2 - at[0]) * pixel, y + (this.height / 2 - at[1]) * pixel],
      pixel,
    )
  }

  /** @param {Point} centre @param {number} pixel */
  moveTo([x, y], pixel) {
    this.isFitted = false
    this.centreOn([x, y, x, y], pixel)
    this.onMove()
  }

  // Pans to a point that is out of view.
  /** @param {Point} point */
  include([x, y]) {
    const [left, top, right, bottom] = this.box
    if (left <= x && x <= right && top <= y && y <= bottom) return
    this.moveTo([x, y], this.pixel)
  }

  // Keeps a point within the middle half of the view, with pixels no wider than `widest`.
  /** @param {Point} point @param {number} widest */
  keepNear([x, y], widest) {
    if (this.isFitted && this.pixel <= widest) return
    const [left, top, right, bottom] = this.box
    const pixel = Math.min(this.pixel, widest)
    /** @type {(middle: number, at: number, pixels: number) => number} */
    const near = (middle, at, pixels) =>
      Math.min(Math.max(middle, at - (pixel * pixels) / 4), at + (pixel * pixels) / 4)
    const east = near((left + right) / 2, x, this.width)
    const south = near((top + bottom) / 2, y, this.height)
    this.isFitted = false
    this.centreOn([east, south, east, south], pixel)
  }

  // A new subject resets the zoom, which on another map or floor might show nothing at all.
  // A new unit is the same subject at another size.
  /** @param {Bounds} content */
  follow({ bounds, subject, unit = 1, zooms = ZOOMS }) {
    const isLeaving = !this.isFitted && subject !== this.subject
    const growth = unit / this.unit
    Object.assign(this, { bounds, subject, unit, zooms })
    if (this.isFitted || isLeaving) this.fit()
    else if (growth !== 1) {
      const [left, top, right, bottom] = this.box.map((side) => side * growth)
      this.moveTo([(left + right) / 2, (top + bottom) / 2], this.pixel * growth)
    }
    if (isLeaving) this.onMove()
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const growth = Math.min(width, height) / Math.min(this.width, this.height)
    const pixel = this.keepsSpan ? this.pixel / growth : this.pixel
    this.width = width
    this.height = height
    if (this.isFitted) this.fit()
    else this.centreOn(this.box, pixel)
  }

  fit() {
    this.isFitted = true
    if (!this.bounds || !this.width) return
    const [left, top, right, bottom] = this.bounds
    const room = (/** @type {number} */ pixels) => Math.max(pixels - 2 * this.padding, 1)
    const pixel = Math.max((right - left) / room(this.width), (bottom - top) / room(this.height))
    this.centreOn(this.bounds, pixel)
  }

  /** @param {Box} box @param {number} pixel */
  centreOn([left, top, right, bottom], pixel) {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2]
    const [across, down] = [(pixel * this.width) / 2, (pixel * this.height) / 2]
    this.isSteering = true
    this.plot.x_range.setv({ start: x - across, end: x + across })
    this.plot.y_range.setv({ start: y + down, end: y - down })
    this.isSteering = false
  }
}
