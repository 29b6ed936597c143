// The keyboard's pointer on the map. It sends the same requests as the mouse, with any tool.

import { watchViewKeys } from "../dom/gestures.js"
import { BoxDrag, chosenTool, Drag } from "./pointer.js"

// In pixels: a step without Shift and with it, and how near a marker counts as on it.
const STEPS = [4, 24]
const MARKER_PIXELS = 14

// The index of the analysis's marker at a point, or -1.
/** @param {Page} page @param {Camera} camera @param {Point} at */
export function markerAt(page, camera, [east, south]) {
  const { x, y } = page.model("markers").data
  const reach = MARKER_PIXELS * camera.pixel
  return [...x].findLastIndex((_, at) => Math.hypot(x[at] - east, y[at] - south) < reach)
}

export class KeyboardCursor {
  /** @type {Point | null} */
  position = null
  // The index of the handle that it last visited.
  visited = 0
  /** @type {Drag | BoxDrag | null} */
  drag = null
  /** @type {(at: Point | null) => void} Null when it leaves the map. */
  onMove = () => {}

  /**
   * @param {Page} page @param {Controls} controls @param {Camera} camera @param {Throttle} throttle
   * @param {import("./drag_outline.js").DragOutline} outline
   */
  constructor(page, controls, camera, throttle, outline) {
    this.page = page
    this.controls = controls
    this.camera = camera
    this.throttle = throttle
    this.outline = outline
    this.element = page.find(".cursor")
    this.element.onfocus = () => this.moveTo(this.at)
    this.element.onblur = () => {
      this.release()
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
    camera.watch(() => this.position && this.show())
  }

  /** @returns {Point} It starts in the middle of the view. */
  get at() {
    const [left, top, right, bottom] = this.camera.box
    return this.position ?? [(left + right) / 2, (top + bottom) / 2]
  }

  get tool() {
    return chosenTool(this.controls)
  }

  // Returns whether the key did anything.
  /** @param {string} key */
  press(key) {
    if (key === "Enter" || key === " ") this.click()
    else if (key === "Escape" && this.drag) {
      const { drag } = this
      this.drag = null
      drag.abandon()
      this.moveTo(drag.start)
    } else if (this.drag) return false
    else if (/^[np]$/i.test(key)) this.visit(/n/i.test(key) ? 1 : -1)
    else if (key === "Delete" || key === "Backspace") this.delete()
    else return false
    return true
  }

  click() {
    if (this.drag) return this.release()
    const [{ at, tool, throttle }, [x, y]] = [this, this.at]
    // It is sent as a repeated press, which can move a marker but never removes one.
    if (markerAt(this.page, this.camera, at) >= 0)
      this.drag = new Drag({ kind: "marker", repeated: true }, at, throttle)
    else if (tool === "pan") this.page.connection.send({ kind: "click", plot: "heightmap", x, y })
    else if (tool === "select") this.drag = new BoxDrag(at, throttle)
    else {
      this.drag = this.outline.follow(new Drag({ kind: tool }, at, throttle))
      if (tool === "edit" && this.controls.values.edit !== "move") this.release()
    }
  }

  delete() {
    const [{ page, at }, [x, y]] = [this, this.at]
    const isFlag = page.model("markers").data.kind[markerAt(page, this.camera, at)] === "flag"
    if (isFlag) new Drag({ kind: "marker", repeated: false }, at, this.throttle).end()
    else if (this.tool === "edit") page.connection.send({ kind: "delete", x, y })
  }

  release() {
    this.drag?.end()
    this.drag = null
  }

  // The data source of the handles that N and P step through.
  get handles() {
    if (this.tool === "edit") return "edit-handles"
    return this.controls.values.tab === "analyse" ? "markers" : "heightmap-entrances"
  }

  // Goes to the next or previous handle if it is on one, or else to the nearest.
  /** @param {1 | -1} way */
  visit(way) {
    const { x, y } = this.page.model(this.handles).data
    if (!x.length) return
    const away = (/** @type {number} */ number) =>
      Math.hypot(x[number] - this.at[0], y[number] - this.at[1])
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
    this.position = at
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
