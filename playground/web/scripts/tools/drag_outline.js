// The outline of a shape that is being dragged. It follows the pointer without waiting for frames.

/** @import { Drag } from "./pointer.js" */

export class DragOutline {
  /** @type {Layers["drag-outline"] | null} Python sends it once it knows what the drag has picked up. */
  shape = null
  /** @type {Drag | null} */
  drag = null

  /** @param {Page} page @param {Camera} camera */
  constructor(page, camera) {
    this.line = page.find(".drag-outline polyline")
    this.camera = camera
    page.inbox.onLayer("drag-outline", (shape) => {
      this.shape = shape
      this.draw()
    })
  }

  /** @param {Drag} drag */
  follow(drag) {
    Object.assign(this, { drag, shape: null })
    drag.onChange = () => this.shape && this.draw()
    this.draw()
    return drag
  }

  draw() {
    const { shape, drag, camera } = this
    if (!shape || !drag || drag.isOver) return this.line.setAttribute("points", "")
    const [east, south] = [drag.last[0] - drag.start[0], drag.last[1] - drag.start[1]]
    const corners = shape.points.map(([x, y], at) =>
      camera.inPixels(shape.moving[at] ? [x + east, y + south] : [x, y]),
    )
    if (shape.is_outline) corners.push(corners[0])
    this.line.setAttribute("points", corners.join(" "))
  }
}
