// A double click on a button or a dialog acts once, whatever is then under the pointer.

import { capture, targetOf } from "../dom/events.js"

const PRESSABLE = "button, summary, dialog"
// These are meant to be pressed again and again.
const REPEATING = "[data-send=undo], [data-send=redo], [data-send=reroll]"
// Pointer events do not count clicks, so a second press is recognised by its time and position.
const [MILLISECONDS, MOUSE_PIXELS, FINGER_PIXELS] = [500, 5, 24]

/** @param {HTMLElement} root */
export function ignoreSecondClicks(root) {
  /** @type {{ pressed: Element, event: MouseEvent } | null} The last click on one of those. */
  let first = null
  let isSwallowing = false
  const on = capture(root)
  const swallow = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation()
    event.preventDefault()
  }
  on("pointerdown", (event) => {
    const reach = event.pointerType === "touch" ? FINGER_PIXELS : MOUSE_PIXELS
    isSwallowing =
      first !== null &&
      !pressedBy(event) &&
      event.timeStamp - first.event.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < reach
    if (isSwallowing) swallow(event)
  })
  on(["touchstart", "mousedown", "pointerup", "mouseup", "dblclick"], (event) => {
    if (isSwallowing) swallow(event)
  })
  on("click", (event) => {
    // A click from the keyboard or a script has no count.
    if (!event.detail) return
    const pressed = pressedBy(event)
    const isRepeat = pressed === first?.pressed && pressed.matches(REPEATING)
    if (isSwallowing || (first && event.detail > 1 && !isRepeat)) return swallow(event)
    first = pressed && { pressed, event }
  })
}

// A dialog counts as pressed only on its backdrop.
/** @param {Event} event */
function pressedBy(event) {
  const target = targetOf(event)
  const pressed = target.closest(PRESSABLE)
  return pressed?.matches("dialog") && pressed !== target ? null : pressed
}
