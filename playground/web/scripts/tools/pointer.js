// Clicks, hovering and boxes on the plots.

import { listen } from "../shell/workarounds.js"

/** @import { Throttle } from "../shell/connection.js" */
/** @import { Request } from "../messages" */

const STILL_PIXELS = 6
const [SAME_CLICK_PIXELS, SAME_TAP_PIXELS] = [5, 12]
const DOUBLE_CLICK_MILLISECONDS = 500

/** @param {(request: Request & { kind: "click" }) => void} send */
export function watchClicks(root, plot, send) {
  const isRepeated = watchRepeats(root)
  // The second of two quick clicks arrives as a double tap, even if it is somewhere else.
  for (const event of ["tap", "doubletap"]) {
    listen(
      plot,
      event,
      ({ x, y }) => isRepeated() || send({ kind: "click", plot: plot.name, x, y }),
    )
  }
}

/**
 * Gives a function that says whether the last press was the second of a double click, which pointer
 * events do not count. The first may have been on something that it took away, such as a dialog.
 */
export function watchRepeats(root) {
  let [last, isRepeated] = [null, false]
  const press = (event) => {
    if (!event.isPrimary) return
    const reach = event.pointerType === "touch" ? SAME_TAP_PIXELS : SAME_CLICK_PIXELS
    isRepeated =
      last?.button === event.button &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
      distance(event, last) < reach
    last = event
  }
  root.addEventListener("pointerdown", press, { capture: true })
  return () => isRepeated
}

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)
}

/** @param {Throttle} throttle */
export function watchBoxes(plot, throttle) {
  listen(plot, "selectiongeometry", ({ geometry: { x0, x1, y0, y1 } }) => {
    new BoxDrag([x0, y0], throttle).moveTo([x1, y1])
  })
}

// Selects the box between where it began and where it is.
export class BoxDrag {
  /** @param {Throttle} throttle */
  constructor(start, throttle) {
    this.start = start
    this.throttle = throttle
  }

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
}

// Bokeh's own tools pan and select. For any other, none of them may take the drag.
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

  /** @param {Throttle} throttle */
  constructor(request, start, throttle) {
    this.request = request
    this.throttle = throttle
    this.start = start
    this.points = [start]
    this.offer()
  }

  get last() {
    return this.points.at(-1)
  }

  moveTo(point) {
    this.points.push(point)
    this.offer()
  }

  end() {
    this.isOver = true
    this.offer()
    this.throttle.flush()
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

/** @returns {[number, number]} Where an event is on the map. */
export function placeOf({ clientX, clientY }, slot, camera) {
  const [frame, [left, top, right, bottom]] = [slot.getBoundingClientRect(), camera.box]
  return [
    left + ((clientX - frame.left) / frame.width) * (right - left),
    top + ((clientY - frame.top) / frame.height) * (bottom - top),
  ]
}

/**
 * Follows a pointer until it is let go. A finger may be the first of a pinch, so its drag begins
 * only once it moves or lifts alone.
 * @param {(start: number[]) => Drag} begin
 * @param {(() => void) | null} onClick If it is given, a press that never moves is no drag.
 */
export function followDrag(down, slot, camera, begin, onClick) {
  const [start, listening] = [placeOf(down, slot, camera), new AbortController()]
  let drag = down.pointerType === "touch" || onClick ? null : begin(start)
  const end = () => {
    listening.abort()
    drag?.end()
  }
  const on = (kind, listener) =>
    addEventListener(
      kind,
      (event) => event.pointerId === down.pointerId && listener(event),
      listening,
    )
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
}
