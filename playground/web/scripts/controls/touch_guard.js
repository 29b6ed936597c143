// Browsers move a slider as soon as it is touched, even by a finger that is only scrolling past.

import { capture } from "../dom/events.js"

/**
 * @typedef {object} SliderTouch
 * @property {HTMLInputElement} slider
 * @property {Point} start
 * @property {string} value The slider's value before the touch.
 * @property {string} [wanted] The value that the browser tried to give it.
 * @property {boolean} [isScrolling]
 */

const DRAG_PIXELS = 8

// Holds back a slider's input until the finger has moved sideways, or has lifted in a tap.
/** @param {HTMLElement} root */
export function guardSliders(root) {
  /** @type {SliderTouch | null} */
  let touch = null
  const on = capture(root, { passive: true })
  const release = (/** @type {SliderTouch} */ { slider, wanted }) => {
    touch = null
    if (wanted === undefined) return
    slider.value = wanted
    slider.dispatchEvent(new Event("input", { bubbles: true }))
  }
  on("pointerdown", ({ target: slider, pointerType, clientX, clientY }) => {
    const isSlider = slider instanceof HTMLInputElement && slider.type === "range"
    const isGuarded = isSlider && pointerType !== "mouse"
    touch = isGuarded ? { slider, start: [clientX, clientY], value: slider.value } : null
  })
  on(["input", "change"], (event) => {
    if (event.target !== touch?.slider) return
    event.stopPropagation()
    if (event.type === "input") touch.wanted = touch.slider.value
    touch.slider.value = touch.value
  })
  on("pointermove", ({ clientX, clientY }) => {
    if (!touch) return
    const [across, down] = [Math.abs(clientX - touch.start[0]), Math.abs(clientY - touch.start[1])]
    if (across > Math.max(DRAG_PIXELS, down)) release(touch)
    else if (down > 2 * DRAG_PIXELS) touch.isScrolling = true
  })
  // A scroll ends in pointercancel instead, so the slider stays guarded until the finger lifts.
  on("pointerup", () => touch && !touch.isScrolling && release(touch))
  on(["touchend", "touchcancel", "keydown"], () => {
    touch = null
  })
}
