// Clicks, hovering and boxes on the plots.

function listen(plot, event, callback) {
  plot.on_event(event, {execute: callback})
  plot.document.event_manager.subscribed_models.add(plot)
}

function watchClicks(plot, send) {
  // The second of two quick clicks arrives as a double tap.
  for (const event of ["tap", "doubletap"]) {
    listen(plot, event, ({x, y}) => send({kind: "click", plot: plot.name, x, y}))
  }
}

// Pointer events do not count clicks.
function isSecondClick(last, {clientX, clientY, timeStamp}) {
  return last !== null && timeStamp - last.timeStamp < 500 && Math.hypot(clientX - last.clientX, clientY - last.clientY) < 5
}

function watchBoxes(plot, paced) {
  listen(plot, "selectiongeometry", ({geometry: {x0, x1, y0, y1}}) => {
    const box = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)]
    paced.offer({kind: "select", box})
  })
}

// Bokeh's own tools pan and select. For any other, none of them may take the drag.
function chooseTool(plot, name) {
  const wanted = {pan: "PanTool", select: "BoxSelectTool"}[name]
  for (const tool of plot.toolbar.tools) {
    if (["PanTool", "BoxSelectTool"].includes(tool.type)) tool.active = tool.type === wanted
  }
}

// Reports a drag in pieces, each starting where the last ended, until the button is let go.
function followDrag(down, slot, camera, request, paced) {
  const position = ({clientX, clientY}) => {
    const [frame, [left, top, right, bottom]] = [slot.getBoundingClientRect(), camera.box]
    return [
      left + (clientX - frame.left) / frame.width * (right - left),
      top + (clientY - frame.top) / frame.height * (bottom - top),
    ]
  }
  let [points, first] = [[position(down)], true]
  const piece = (final) => {
    const message = {...request, points, first, final}
    points = points.slice(-1)
    first = false
    return message
  }
  paced.offer(() => piece(false))

  const drag = new AbortController()
  addEventListener("pointermove", (event) => {
    points.push(position(event))
    paced.offer(() => piece(false))
  }, drag)
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      drag.abort()
      paced.offer(() => piece(true))
      paced.answered()
    }, drag)
  }
}

// Bokeh makes each plot a stop for the Tab key, but gives it no name.
function nameCanvases(view, plots) {
  for (const [name, plot] of Object.entries(plots)) {
    const canvas = view.owner.find_one(plot)?.canvas_view?.events_el
    if (canvas) Object.assign(canvas, {role: "img", ariaLabel: name})
  }
}
