// The Edit tool's part in the page: what is held follows at once, and the keyboard has a cursor.

import { Drag } from "./pointer.js"

/** @import { Camera } from "./camera.js" */
/** @import { Throttle } from "./connection.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Point } from "./messages" */
/** @import { Page } from "./page.js" */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
// In pixels, without Shift and with it.
const STEPS = [4, 24]

// The outline of what is being dragged, which waits for no frame.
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

// It sends the same requests as the pointer does.
export class Cursor {
  /** @type {Point | null} */
  at = null
  // The number of the handle that it last went to.
  visited = 0
  /** @type {Drag | null} */
  drag = null

  /**
   * @param {Page} page
   * @param {Controls} controls
   * @param {Camera} camera
   * @param {Throttle} throttle
   * @param {Held} held
   */
  constructor(page, controls, camera, throttle, held) {
    this.page = page
    this.controls = controls
    this.camera = camera
    this.throttle = throttle
    this.held = held
    this.element = page.find(".cursor")
    this.element.onfocus = () => this.moveTo(this.at ?? this.middle)
    this.element.onblur = () => this.letGo()
    this.element.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.press(event)) return
      event.preventDefault()
      event.stopPropagation()
    }
    camera.watch(() => this.at && this.show())
  }

  /** @returns {Point} */
  get middle() {
    const [left, top, right, bottom] = this.camera.box
    return [(left + right) / 2, (top + bottom) / 2]
  }

  // Whether the key is one of the cursor's.
  press({ key, shiftKey }) {
    const [x, y] = this.at
    if (key in ARROWS) {
      const step = STEPS[Number(shiftKey)] * this.camera.pixel
      this.moveTo([x + ARROWS[key][0] * step, y + ARROWS[key][1] * step])
    } else if (key === "Enter" || key === " ") this.click()
    else if (key === "Escape" && this.drag) {
      this.moveTo(this.drag.start)
      this.letGo()
    } else if (this.drag) return false
    else if (/^[np]$/i.test(key)) this.visit(/n/i.test(key) ? 1 : -1)
    else if (key === "Delete" || key === "Backspace")
      this.page.connection.send({ kind: "delete", x, y })
    else return false
    return true
  }

  click() {
    if (this.drag) return this.letGo()
    this.drag = new Drag({ kind: "edit" }, this.at, this.throttle)
    this.held.follow(this.drag)
    if (this.controls.values.edit !== "move") this.letGo()
  }

  letGo() {
    this.drag?.end()
    this.drag = null
  }

  // The handle after the one that it is on, or else the nearest.
  visit(way) {
    const { x, y } = this.page.model("edit-handles").data
    if (!x.length) return
    const away = (number) => Math.hypot(x[number] - this.at[0], y[number] - this.at[1])
    const nearest = [...x.keys()].reduce((best, number) =>
      away(number) < away(best) ? number : best,
    )
    // Two handles may share a place, so the one last visited comes first.
    const current = away(this.visited) < this.camera.pixel ? this.visited : nearest
    this.visited =
      away(current) < this.camera.pixel ? (current + way + x.length) % x.length : nearest
    this.moveTo([x[this.visited], y[this.visited]])
  }

  /** @param {Point} at */
  moveTo(at) {
    this.at = at
    this.camera.include(at)
    this.drag?.moveTo(at)
    this.show()
  }

  show() {
    const [left, top] = this.camera.inPixels(this.at)
    Object.assign(this.element.style, { left: `${left}px`, top: `${top}px` })
  }
}
