// Keeps a plot's pixels square, and follows its content's bounds until the user moves the view.

class Camera {
  constructor(plot, padding, onMove = () => {}) {
    Object.assign(this, {plot, padding, onMove, bounds: null, atHome: true, steering: false})
    const moved = () => {
      if (!this.steering) {
        this.atHome = false
        this.onMove()
      }
    }
    plot.x_range.change.connect(moved)
    plot.y_range.change.connect(moved)
  }

  // Left, top, right and bottom.
  get box() {
    const {x_range, y_range} = this.plot
    return [x_range.start, y_range.end, x_range.end, y_range.start]
  }

  // A zoom belongs to its subject. On another map or floor it might show nothing at all.
  follow(bounds, subject) {
    const isLeaving = !this.atHome && subject !== this.subject
    Object.assign(this, {bounds, subject})
    if (this.atHome || isLeaving) this.fit()
    if (isLeaving) this.onMove()
  }

  resize(width, height) {
    const [left, , right] = this.box
    const pixel = (right - left) / this.width
    Object.assign(this, {width, height})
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
    const [across, down] = [pixel * this.width / 2, pixel * this.height / 2]
    this.steering = true
    this.plot.x_range.setv({start: x - across, end: x + across})
    this.plot.y_range.setv({start: y + down, end: y - down})
    this.steering = false
  }
}
