// Listening to events, with their types.

// Returns a function that adds listeners for the capture phase, which run before all others.
/** @param {EventTarget} target @param {AddEventListenerOptions} [options] */
export function capture(target, options) {
  /**
   * @template {keyof WindowEventMap} Kind
   * @param {Kind | Kind[]} kinds @param {(event: WindowEventMap[Kind]) => void} listener
   */
  return (kinds, listener) => {
    const untyped = /** @type {EventListener} */ (listener)
    for (const kind of [kinds].flat())
      target.addEventListener(kind, untyped, { capture: true, ...options })
  }
}

/** @param {Event} event */
export function targetOf(event) {
  return /** @type {HTMLElement} */ (event.target)
}

// Resolves once the browser has painted its next frame.
export function afterPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
}
