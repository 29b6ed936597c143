// Pictures to pan and zoom where there is no Bokeh, as in the exported page.

import { watchGestures } from "../dom/gestures.js"
import { findAll } from "../dom/query.js"
import { Camera } from "./camera.js"
import { placeOnMap } from "./pictures.js"

// The part of Bokeh's range that a camera uses.
class Range {
  /** @type {(() => void)[]} */
  listeners = []
  /** @type {PlotRange["change"]} */
  change = { connect: (listener) => this.listeners.push(listener) }

  /** @param {number} start @param {number} end */
  constructor(start, end) {
    this.start = start
    this.end = end
  }

  /** @type {PlotRange["setv"]} */
  setv(ends) {
    Object.assign(this, ends)
    for (const listener of this.listeners) listener()
  }
}

export class PanZoom {
  camera = new Camera({ x_range: new Range(0, 1), y_range: new Range(1, 0) }, 0)

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element
    watchGestures(element, this.camera)
    this.camera.watch(() => this.place())
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.camera.resize(contentRect.width, contentRect.height)
    }).observe(element)
  }

  // The images lie one over another, and each is stretched to the same size.
  /** @param {HTMLImageElement[]} images @param {Point} size @param {unknown} subject */
  show(images, [width, height], subject) {
    this.element.replaceChildren(...images)
    this.camera.follow({ bounds: [0, 0, width, height], subject })
    this.place()
  }

  place() {
    const { element, camera } = this
    if (!camera.bounds) return
    for (const image of findAll(element, "img")) placeOnMap(image, camera.bounds, camera)
  }
}
