// Buttons that say in their markup what they do, and the running clock.

// `data-send` names a message, whose other fields are the button's other data.
function watchButtons(app, send) {
  app.addEventListener("click", ({target}) => {
    const button = target.closest("button")
    if (!button) return
    const {send: kind, opens, chooses, ...fields} = button.dataset
    if (kind) send({kind, ...fields})
    if (opens) app.querySelector(`dialog.${opens}`).showModal()
    if (chooses) app.querySelector(`input[name=${chooses}]`).click()
    button.closest(".menu")?.hidePopover()
    if (button.popoverTargetElement) {
      const {left, bottom} = button.getBoundingClientRect()
      Object.assign(button.popoverTargetElement.style, {left: `${Math.min(left, innerWidth - 220)}px`, top: `${bottom + 4}px`})
    }
  })
  app.addEventListener("keydown", (event) => {
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key]
    const items = [...app.querySelectorAll(".menu:popover-open button")]
    if (!step || !items.length) return
    items.at((items.indexOf(event.target) + step) % items.length).focus()
    event.preventDefault()
  })
  app.querySelector(".skip").onclick = () => [...app.querySelectorAll(".plots :is(button, select)")].find((each) => each.offsetParent).focus()
  for (const dialog of app.querySelectorAll("dialog:not(.lost)")) {
    dialog.onclick = ({target}) => { if (target === dialog || target.matches(".close")) dialog.close() }
  }
}

// A day passes in twenty seconds. Returns what to call after each frame, so it never outruns them.
function watchClock(button, controls) {
  let [hour, lastTick] = [0, 0]
  const isRunning = () => controls.running === "hour"
  // It carries on from any hour that is typed or dragged to.
  controls.watch("hour", (value) => { if (value >= 0 && value <= 24) hour = Number(value) })
  const tick = () => {
    if (!isRunning()) return
    const now = performance.now()
    const later = (hour + Math.min(now - lastTick, 500) * 24 / 20_000) % 24
    lastTick = now
    controls.set("hour", Number(later.toFixed(2)), false)
  }
  button.onclick = () => {
    controls.running = isRunning() ? null : "hour"
    button.ariaPressed = isRunning()
    button.ariaLabel = isRunning() ? "Pause" : "Play"
    lastTick = performance.now()
    if (isRunning()) tick()
    else controls.set("hour", Number(hour.toFixed(1)))
  }
  return () => isRunning() && requestAnimationFrame(tick)
}
