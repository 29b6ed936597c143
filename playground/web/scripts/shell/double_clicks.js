// A double click on a button or a dialog acts once, whatever its first click leaves under the pointer.

const PRESSABLE = "button, summary, dialog"
// These are meant to be pressed again and again.
const REPEATING = "[data-send=undo], [data-send=redo], [data-send=reroll]"
// Pointer events do not count clicks, so a second press is known by its time and place.
const [MILLISECONDS, MOUSE_PIXELS, FINGER_PIXELS] = [500, 5, 24]

export function ignoreSecondClicks(root) {
  // The last click, if it was on something that is pressed.
  let first = null
  let isSwallowing = false
  const on = (kind, listener) => root.addEventListener(kind, listener, { capture: true })
  const swallow = (event) => {
    event.stopImmediatePropagation()
    event.preventDefault()
  }
  on("pointerdown", (event) => {
    const reach = event.pointerType === "touch" ? FINGER_PIXELS : MOUSE_PIXELS
    isSwallowing =
      first !== null &&
      !pressedBy(event) &&
      event.timeStamp - first.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < reach
    if (isSwallowing) swallow(event)
  })
  for (const kind of ["touchstart", "mousedown", "pointerup", "mouseup", "dblclick"])
    on(kind, (event) => isSwallowing && swallow(event))
  on("click", (event) => {
    // A click from the keyboard or a script has no count.
    if (!event.detail) return
    const pressed = pressedBy(event)
    const isRepeat = pressed === first?.pressed && pressed.matches(REPEATING)
    if (isSwallowing || (first && event.detail > 1 && !isRepeat)) return swallow(event)
    const { timeStamp, clientX, clientY } = event
    first = pressed && { pressed, timeStamp, clientX, clientY }
  })
}

// Of a dialog, only its backdrop is pressed.
function pressedBy({ target }) {
  const pressed = target.closest(PRESSABLE)
  return pressed?.matches("dialog") && pressed !== target ? null : pressed
}
