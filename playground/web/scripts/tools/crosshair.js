// One crosshair over all the maps. Bokeh's own would repaint them at every move of the pointer.

/** @param {Page} page */
export function watchCrosshair(page) {
  // The maps share one view and one shape.
  const slots = page.findAll(".plot:has(.crosshair)")
  const [uprights, levels] = [page.findAll(".crosshair.upright"), page.findAll(".crosshair.level")]
  const show = (/** @type {boolean} */ isShown) => {
    for (const line of [...uprights, ...levels]) line.hidden = !isShown
  }
  for (const slot of slots) {
    slot.addEventListener("pointerleave", () => show(false))
    slot.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      // In a drag it would hide the work, and cost frames.
      show(!buttons)
      if (buttons) return
      const { left, top, width, height } = slot.getBoundingClientRect()
      for (const { style } of uprights) style.left = `${(100 * (clientX - left)) / width}%`
      for (const { style } of levels) style.top = `${(100 * (clientY - top)) / height}%`
    })
  }
}
