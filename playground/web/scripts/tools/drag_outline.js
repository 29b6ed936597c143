// The outline of what is being dragged, which waits for no frame.

/** @import { Camera } from "../map/camera.js" */
/** @import { Page } from "../shell/page.js" */
/** @import { Drag } from "./pointer.js" */

export class Held {
  shape = null
  /** @type {Drag | null} */
  drag = null

  /**
   * @param {Page} page
   * @param {Camera} camera
   */
  constructor(page, camera) {
    this.line = page.find(".held polyline")
    this.camera = camera
  }

  /** @param {Drag} drag */
  follow(drag) {
    Object.assign(this, { drag, shape: null })
    drag.onChange = () => this.draw()
  }

  // Python says what the drag has taken hold of.
  take = (shape) => {
    this.shape = shape
    this.draw()
  }

  draw() {
    const { shape, drag, camera } = this
    let corners = []
    if (shape && drag && !drag.isOver) {
      const moved = (point) =>
        point.map((value, axis) => value + drag.last[axis] - drag.start[axis])
      corners = shape.points.map((point, at) =>
        camera.inPixels(shape.moving[at] ? moved(point) : point),
      )
      if (shape.is_outline) corners.push(corners[0])
    }
    this.line.setAttribute("points", corners.join(" "))
  }
}
