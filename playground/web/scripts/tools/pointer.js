// Clicks and drags on the plots.

import { capture } from "../dom/events.js"
import { listen } from "../shell/workarounds.js"

/** @typedef {{ kind: DragTool } | { kind: "marker", repeated: boolean }} DragKind */
/** @typedef {Exclude<Extract<AnyRequest, { points: Point[] }>["kind"], "marker">} DragTool */
/** @typedef {DragTool | "pan" | "select"} Tool */

const STILL_PIXELS = 6
const [SAME_CLICK_PIXELS, SAME_TAP_PIXELS] = [5, 12]
const DOUBLE_CLICK_MILLISECONDS = 500

/** @param {Controls} controls */
export function chosenTool(controls) {
  return /** @type {Tool} */ (controls.values.tool ?? "pan")
}

/**
 * @param {HTMLElement} root @param {Plot} plot
 * @param {(request: AnyRequest & { kind: "click" }) => void} send
 */
export function watchClicks(root, plot, send) {
  const isRepeated = watchRepeats(root)
  // The second of two quick clicks arrives as a double tap, even if it is somewhere else.
  for (const event of /** @type {const} */ (["tap", "doubletap"])) {
    listen(
      plot,
      event,
      ({ x, y }) => isRepeated() || send({ kind: "click", plot: plot.name, x, y }),
    )
  }
}

// Returns a function that says whether the last press was the second of a double click. Pointer
// events do not count clicks, and the first may have been on something now gone, such as a dialog.
/** @param {HTMLElement} root */
export function watchRepeats(root) {
  /** @type {PointerEvent | undefined} */
  let last
  let isRepeated = false
  capture(root)("pointerdown", (event) => {
    if (!event.isPrimary) return
    const reach = event.pointerType === "touch" ? SAME_TAP_PIXELS : SAME_CLICK_PIXELS
    isRepeated =
      last?.button === event.button &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
      distance(event, last) < reach
    last = event
  })
  return () => isRepeated
}

/** @param {MouseEvent} one @param {MouseEvent} other */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)
}

/** @param {Plot} plot @param {Throttle} throttle */
export function watchBoxes(plot, throttle) {
  listen(plot, "selectiongeometry", ({ geometry: { x0, x1, y0, y1 } }) => {
    new BoxDrag([x0, y0], throttle).moveTo([x1, y1])
  })
}

// Selects the box between where it began and where it is.
export class BoxDrag {
  /** @param {Point} start @param {Throttle} throttle */
  constructor(start, throttle) {
    this.start = start
    this.throttle = throttle
  }

  /** @param {Point} corner */
  moveTo([x1, y1]) {
    const [x0, y0] = this.start
    this.throttle.offer({
      kind: "select",
      box: [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)],
    })
  }

  end() {
    this.throttle.flush()
  }

  abandon() {
    this.moveTo(this.start)
    this.end()
  }
}

// Turns on Bokeh's pan or select tool. Both are off for any other tool, so that it gets the drag.
/** @param {Plot} plot @param {string} name */
export function chooseTool(plot, name) {
  const wanted = { pan: "PanTool", select: "BoxSelectTool" }[name]
  for (const tool of plot.toolbar.tools) {
    if (["PanTool", "BoxSelectTool"].includes(tool.type)) tool.active = tool.type === wanted
  }
}

// Reports a drag in pieces, each starting where the last ended.
export class Drag {
  isOver = false
  isFirst = true
  onChange = () => {}

  /** @param {DragKind} request @param {Point} start @param {Throttle} throttle */
  constructor(request, start, throttle) {
    this.request = request
    this.throttle = throttle
    this.start = start
    this.points = [start]
    this.offer()
  }

  get last() {
    return this.points[this.points.length - 1]
  }

  /** @param {Point} point */
  moveTo(point) {
    this.points.push(point)
    this.offer()
  }

  end() {
    this.isOver = true
    this.offer()
    this.throttle.flush()
  }

  // Python takes back what it did to the recipe. Going back to the start restores the view state.
  abandon() {
    this.moveTo(this.start)
    this.throttle.flush()
    this.throttle.send({ kind: "abandon" })
    this.isOver = true
    this.onChange()
  }

  offer() {
    this.throttle.offer(() => {
      const piece = {
        ...this.request,
        points: this.points,
        first: this.isFirst,
        final: this.isOver,
      }
      this.points = [this.last]
      this.isFirst = false
      return piece
    })
    this.onChange()
  }
}

// Where an event is on the map.
/** @param {MouseEvent} event @param {HTMLElement} slot @param {Camera} camera @returns {Point} */
export function placeOf({ clientX, clientY }, slot, camera) {
  const [frame, [left, top, right, bottom]] = [slot.getBoundingClientRect(), camera.box]
  return [
    left + ((clientX - frame.left) / frame.width) * (right - left),
    top + ((clientY - frame.top) / frame.height) * (bottom - top),
  ]
}

/**
 * Follows a pointer until it is released, or Escape abandons its drag. A finger may be the first of
 * a pinch, so its drag begins only once it moves or lifts alone. With `onClick`, a press that never
 * moves is not a drag.
 * @param {PointerEvent} down @param {HTMLElement} slot @param {Camera} camera
 * @param {(start: Point) => Drag} begin @param {(() => void) | null} onClick
 */
export function followDrag(down, slot, camera, begin, onClick) {
  const [start, listening] = [placeOf(down, slot, camera), new AbortController()]
  let drag = down.pointerType === "touch" || onClick ? null : begin(start)
  const end = () => {
    listening.abort()
    drag?.end()
  }
  /** @param {`pointer${"move" | "up" | "cancel"}`} kind @param {(e: PointerEvent) => void} run */
  const on = (kind, run) =>
    addEventListener(kind, (event) => event.pointerId === down.pointerId && run(event), listening)
  on("pointermove", (event) => {
    if (distance(event, down) > STILL_PIXELS) drag ??= begin(start)
    drag?.moveTo(placeOf(event, slot, camera))
  })
  on("pointerup", () => {
    if (onClick && !drag) onClick()
    else drag ??= begin(start)
    end()
  })
  on("pointercancel", end)
  const early = { capture: true, signal: listening.signal }
  addEventListener("pointerdown", ({ isPrimary }) => isPrimary || end(), early)
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return
    event.stopPropagation()
    listening.abort()
    drag?.abandon()
  }
  addEventListener("keydown", onKey, early)
}
