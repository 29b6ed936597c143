// A finger that scrolls over a slider leaves it alone. Browsers move it as soon as it is touched.

const DRAG_PIXELS = 8

/** A slider's input is held back until the finger has moved sideways, or has lifted in a tap. */
export function guardSliders(root) {
  let touch = null
  const on = (kind, listener) =>
    root.addEventListener(kind, listener, { capture: true, passive: true })
  const release = () => {
    const { slider, wanted } = touch
    touch = null
    if (wanted === null) return
    slider.value = wanted
    slider.dispatchEvent(new Event("input", { bubbles: true }))
  }
  on("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y }) => {
    const isHeld = pointerType !== "mouse" && slider.matches("[type=range]")
    touch = isHeld ? { slider, x, y, value: slider.value, wanted: null } : null
  })
  for (const kind of ["input", "change"]) {
    on(kind, (event) => {
      if (event.target !== touch?.slider) return
      event.stopPropagation()
      if (kind === "input") touch.wanted = touch.slider.value
      touch.slider.value = touch.value
    })
  }
  on("pointermove", ({ clientX, clientY }) => {
    if (!touch) return
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)]
    if (across > Math.max(DRAG_PIXELS, down)) release()
    else if (down > 2 * DRAG_PIXELS) touch.isScrolling = true
  })
  // A scroll has a pointercancel instead, and the slider is held until the finger lifts.
  on("pointerup", () => touch && !touch.isScrolling && release())
  for (const kind of ["touchend", "touchcancel", "keydown"]) {
    on(kind, () => {
      touch = null
    })
  }
}
