// One crosshair over all the maps. Bokeh's own would repaint them at every move of the pointer.

/** @param {HTMLElement[]} slots The maps, which share one view and one shape. */
export function watchCrosshair(slots) {
  const lines = slots.map((slot) => slot.querySelectorAll(".crosshair"))
  const show = (isShown) => {
    for (const line of lines.flatMap((pair) => [...pair])) line.toggleAttribute("hidden", !isShown)
  }
  for (const slot of slots) {
    slot.addEventListener("pointerleave", () => show(false))
    slot.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      // In a drag it would hide the work, and cost frames.
      show(!buttons)
      if (buttons) return
      const { left, top, width, height } = slot.getBoundingClientRect()
      for (const [upright, level] of /** @type {NodeListOf<HTMLElement>[]} */ (lines)) {
        upright.style.left = `${(100 * (clientX - left)) / width}%`
        level.style.top = `${(100 * (clientY - top)) / height}%`
      }
    })
  }
}
