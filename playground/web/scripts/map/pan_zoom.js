// Pictures to pan and zoom where there is no Bokeh, as in the exported page.

import { watchGestures } from "../dom/gestures.js"
import { Camera } from "./camera.js"
import { placeOnMap } from "./pictures.js"

// As much of Bokeh's range as a camera uses.
class Range {
  listeners = []
  change = { connect: (listener) => this.listeners.push(listener) }

  constructor(start, end) {
    Object.assign(this, { start, end })
  }

  setv(ends) {
    Object.assign(this, ends)
    for (const listener of this.listeners) listener()
  }
}

export class Flat {
  camera = new Camera({ x_range: new Range(0, 1), y_range: new Range(1, 0) }, 0)

  constructor(element) {
    this.element = element
    watchGestures(element, this.camera)
    this.camera.watch(() => this.place())
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.camera.resize(contentRect.width, contentRect.height)
    }).observe(element)
  }

  // The images lie one over another, and each covers the subject.
  show(images, [width, height], subject) {
    this.element.replaceChildren(...images)
    this.camera.follow([0, 0, width, height], subject)
    this.place()
  }

  place() {
    for (const image of this.element.children) placeOnMap(image, this.camera.bounds, this.camera)
  }
}
