// Where the scripts reach into Bokeh and Jupyter, and why.

import { capture } from "../dom/events.js"

/**
 * Bokeh raises an event only for models that Python has subscribed to.
 * @template {keyof PlotEvents} Kind @param {Plot} plot @param {Kind} event
 * @param {(event: PlotEvents[Kind]) => void} callback
 */
export function listen(plot, event, callback) {
  plot.on_event(event, { execute: callback })
  plot.document.event_manager.subscribed_models.add(plot)
}

// Bokeh makes each plot a stop for the Tab key, but gives it no name.
/** @param {ComponentView} view @param {Plot} plot @param {string | null} name */
export function nameCanvas(view, plot, name) {
  const canvas = view.owner.find_one(plot)?.canvas_view?.events_el
  if (canvas) Object.assign(canvas, { role: "img", ariaLabel: name })
}

// JupyterLab takes keys such as Enter for its own, unless this is set outside all shadow roots.
/** @param {Element} element */
export function claimKeys(element) {
  const root = element.getRootNode()
  if (root instanceof ShadowRoot) claimKeys(root.host)
  else element.setAttribute("data-lm-suppress-shortcuts", "true")
}

// Bokeh would handle a pinch too. So its first finger is cancelled, and it never sees the second.
/** @param {HTMLElement} slot */
export function hideSecondFinger(slot) {
  /** @type {{ target: EventTarget, pointerId: number } | null} */
  let first = null
  capture(slot)("pointerdown", (event) => {
    if (event.isPrimary) {
      first = { target: event.composedPath()[0], pointerId: event.pointerId }
      return
    }
    event.stopPropagation()
    first?.target.dispatchEvent(new PointerEvent("pointercancel", { pointerId: first.pointerId }))
  })
}
