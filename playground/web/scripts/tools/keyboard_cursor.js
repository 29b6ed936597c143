// The keyboard's pointer on the map. It sends the same requests as the mouse, with any tool.

import { watchViewKeys } from "../dom/gestures.js"
import { BoxDrag, Drag } from "./pointer.js"

/** @import { Camera } from "../map/camera.js" */
/** @import { Throttle } from "../shell/connection.js" */
/** @import { Controls } from "../controls/controls.js" */
/** @import { Held } from "./drag_outline.js" */
/** @import { Point } from "../messages" */
/** @import { Page } from "../shell/page.js" */

// In pixels: a step without Shift and with it, and how near a marker counts as on it.
const STEPS = [4, 24]
const MARKER_PIXELS = 14

/**
 * The number of the analysis's marker at a place, or -1.
 * @param {Page} page
 * @param {Camera} camera
 */
export function markerAt(page, camera, [east, south]) {
  const { x, y } = page.model("markers").data
  const reach = MARKER_PIXELS * camera.pixel
  return [...x].findLastIndex((_, at) => Math.hypot(x[at] - east, y[at] - south) < reach)
}

export class Cursor {
  /** @type {Point | null} */
  at = null
  // The number of the handle that it last went to.
  visited = 0
  /** @type {Drag | BoxDrag | null} */
  drag = null
  /** @type {(at: Point | null) => void} Null when it leaves the map. */
  onMove = () => {}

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
    this.element.onblur = () => {
      this.letGo()
      this.onMove(null)
    }
    this.element.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.press(event.key)) return
      event.preventDefault()
      event.stopPropagation()
    }
    watchViewKeys(this.element, {
      drag: (across, down, isFaster) => {
        const [[x, y], step] = [this.at, STEPS[Number(isFaster)] * camera.pixel]
        this.moveTo([x - Math.sign(across) * step, y - Math.sign(down) * step])
      },
      zoom: (factor) => camera.zoom(factor, camera.inPixels(this.at)),
    })
    camera.watch(() => this.at && this.show())
  }

  /** @returns {Point} */
  get middle() {
    const [left, top, right, bottom] = this.camera.box
    return [(left + right) / 2, (top + bottom) / 2]
  }

  get tool() {
    return this.controls.values.tool
  }

  // Whether the key is one of the cursor's.
  press(key) {
    if (key === "Enter" || key === " ") this.click()
    else if (key === "Escape" && this.drag) {
      // A brush would paint its way back.
      if (this.tool !== "paint") this.moveTo(this.drag.start)
      this.letGo()
    } else if (this.drag) return false
    else if (/^[np]$/i.test(key)) this.visit(/n/i.test(key) ? 1 : -1)
    else if (key === "Delete" || key === "Backspace") this.delete()
    else return false
    return true
  }

  click() {
    if (this.drag) return this.letGo()
    const [{ at, tool, throttle }, [x, y]] = [this, this.at]
    // As a repeated press it can only move a marker, and never removes one.
    if (markerAt(this.page, this.camera, at) >= 0)
      this.drag = new Drag({ kind: "marker", repeated: true }, at, throttle)
    else if (tool === "pan") this.page.connection.send({ kind: "click", plot: "heightmap", x, y })
    else if (tool === "select") this.drag = new BoxDrag(at, throttle)
    else {
      const drag = new Drag({ kind: tool }, at, throttle)
      this.drag = drag
      this.held.follow(drag)
      if (tool === "edit" && this.controls.values.edit !== "move") this.letGo()
    }
  }

  delete() {
    const [{ page, at }, [x, y]] = [this, this.at]
    const isFlag = page.model("markers").data.kind[markerAt(page, this.camera, at)] === "flag"
    if (isFlag) new Drag({ kind: "marker", repeated: false }, at, this.throttle).end()
    else if (this.tool === "edit") page.connection.send({ kind: "delete", x, y })
  }

  letGo() {
    this.drag?.end()
    this.drag = null
  }

  // The data source of what N and P go through.
  get handles() {
    if (this.tool === "edit") return "edit-handles"
    return this.controls.values.tab === "analyse" ? "markers" : "heightmap-entrances"
  }

  // The handle after the one that it is on, or else the nearest.
  visit(way) {
    const { x, y } = this.page.model(this.handles).data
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
    this.onMove(at)
  }

  show() {
    const [left, top] = this.camera.inPixels(this.at)
    Object.assign(this.element.style, { left: `${left}px`, top: `${top}px` })
  }
}
