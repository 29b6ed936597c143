// Clicks, hovering and boxes on the plots.

import { listen } from "./workarounds.js"

/** @import { Throttle } from "./connection.js" */
/** @import { Request } from "./messages" */

/** @param {(request: Request) => void} send */
export function watchClicks(plot, send) {
  // The second of two quick clicks arrives as a double tap.
  for (const event of ["tap", "doubletap"]) {
    listen(plot, event, ({ x, y }) => send({ kind: "click", plot: plot.name, x, y }))
  }
}

// Pointer events do not count clicks.
export function isSecondClick(last, { clientX, clientY, timeStamp }) {
  return (
    last !== null &&
    timeStamp - last.timeStamp < 500 &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) < 5
  )
}

/** @param {Throttle} throttle */
export function watchBoxes(plot, throttle) {
  listen(plot, "selectiongeometry", ({ geometry: { x0, x1, y0, y1 } }) => {
    throttle.offer({
      kind: "select",
      box: [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)],
    })
  })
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

// A drag that follows the pointer until its button is let go.
export function followDrag(down, slot, camera, request, throttle) {
  const position = ({ clientX, clientY }) => {
    const [frame, [left, top, right, bottom]] = [slot.getBoundingClientRect(), camera.box]
    return [
      left + ((clientX - frame.left) / frame.width) * (right - left),
      top + ((clientY - frame.top) / frame.height) * (bottom - top),
    ]
  }
  const [drag, listening] = [new Drag(request, position(down), throttle), new AbortController()]
  addEventListener("pointermove", (event) => drag.moveTo(position(event)), listening)
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(
      end,
      () => {
        listening.abort()
        drag.end()
      },
      listening,
    )
  }
  return drag
}
