// One frame's camera: what it can see, and where that lands on the canvas.

/**
 * @typedef {object} Pose In the renderer's axes: east, up and south.
 * @property {number[]} basis The camera's right, up and forward. @property {number[]} eye
 * @property {number[]} planes The nearest and farthest that it sees.
 * @property {number} zoom Its focal length, over half the canvas's shorter side.
 */

// `yaw` is clockwise from north, and `pitch` is downward.
/** @param {number} yaw @param {number} pitch */
export function basisOf(yaw, pitch) {
  const [sine, cosine, rise, run] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)]
  return [cosine, 0, sine, sine * rise, run, -cosine * rise, sine * run, -rise, -cosine * run]
}

export class View {
  /** @param {Pose} pose @param {number} width @param {number} height */
  constructor({ basis, eye, planes, zoom }, width, height) {
    this.basis = basis
    this.eye = eye
    this.size = [width, height]
    // In pixels.
    this.focalLength = (zoom * Math.min(width, 1.1 * height)) / 2
    this.projection = [(2 * this.focalLength) / width, (2 * this.focalLength) / height, ...planes]
    this.margins = this.projection.slice(0, 2).map((scale) => Math.hypot(scale, 1))
  }

  // The same view, from so many metres farther east.
  /** @param {number} metres @returns {View} */
  moved(metres) {
    const [x, y, z] = this.eye
    return Object.assign(Object.create(this), { eye: [x + metres, y, z] })
  }

  // Whether any of a ball is in view. Its middle is measured from the eye.
  /** @param {number} x @param {number} y @param {number} z @param {number} radius */
  sees(x, y, z, radius) {
    const { basis, projection, margins } = this
    const ahead = x * basis[6] + y * basis[7] + z * basis[8]
    const across = Math.abs(x * basis[0] + z * basis[2]) * projection[0]
    const up = Math.abs(x * basis[3] + y * basis[4] + z * basis[5]) * projection[1]
    return across - ahead < radius * margins[0] && up - ahead < radius * margins[1]
  }

  // The pixel of a place, if it is ahead.
  /** @param {number[]} place @returns {Point | null} */
  pixelOf(place) {
    const { basis, eye, size, focalLength } = this
    const [right, up, ahead] = [0, 3, 6].map((first) =>
      place.reduce((sum, value, axis) => sum + (value - eye[axis]) * basis[first + axis], 0),
    )
    const scale = focalLength / ahead
    return ahead > 0 ? [size[0] / 2 + scale * right, size[1] / 2 - scale * up] : null
  }

  // The direction through a pixel.
  /** @param {Point} pixel */
  rayThrough([x, y]) {
    const { basis, size, focalLength } = this
    const [right, up] = [(x - size[0] / 2) / focalLength, (size[1] / 2 - y) / focalLength]
    return [0, 1, 2].map((axis) => basis[axis] * right + basis[3 + axis] * up + basis[6 + axis])
  }
}
