// Where the scripts reach into Bokeh and Jupyter, and why.

// Bokeh raises an event only for models that Python has subscribed to.
export function listen(plot, event, callback) {
  plot.on_event(event, { execute: callback })
  plot.document.event_manager.subscribed_models.add(plot)
}

// Bokeh makes each plot a stop for the Tab key, but gives it no name.
export function nameCanvas(view, plot, name) {
  const canvas = view.owner.find_one(plot)?.canvas_view?.events_el
  if (canvas) Object.assign(canvas, { role: "img", ariaLabel: name })
}

// JupyterLab takes keys such as Enter for its own, unless this is set outside all shadow roots.
export function claimKeys(element) {
  let outermost = element
  while (outermost.getRootNode().host) outermost = outermost.getRootNode().host
  outermost.dataset.lmSuppressShortcuts = "true"
}

// Bokeh would take a pinch for its own too. So it loses the first finger, and never sees the second.
export function hideSecondFinger(slot) {
  let first = null
  const hide = (event) => {
    if (event.isPrimary) {
      first = { target: event.composedPath()[0], pointerId: event.pointerId }
      return
    }
    event.stopPropagation()
    first?.target.dispatchEvent(new PointerEvent("pointercancel", { pointerId: first.pointerId }))
  }
  slot.addEventListener("pointerdown", hide, { capture: true })
}
