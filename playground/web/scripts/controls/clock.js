// Animates the time of day.

const DAY_MILLISECONDS = 20_000

/** @param {Page} page @param {Controls} controls */
export function watchClock(page, controls) {
  const button = page.find(".run")
  let [hour, lastTick] = [0, 0]
  const isRunning = () => controls.running === "hour"
  // It carries on from any hour that is typed or dragged to.
  controls.watch("hour", (value) => {
    if (typeof value === "number" && value >= 0 && value <= 24) hour = value
  })
  const tick = () => {
    if (!isRunning()) return
    const now = performance.now()
    const later = (hour + (Math.min(now - lastTick, 500) * 24) / DAY_MILLISECONDS) % 24
    lastTick = now
    controls.set("hour", Number(later.toFixed(2)), false)
  }
  button.onclick = () => {
    controls.running = isRunning() ? null : "hour"
    button.ariaPressed = String(isRunning())
    button.ariaLabel = page.phrase(isRunning() ? "pause" : "play")
    lastTick = performance.now()
    if (isRunning()) tick()
    else controls.set("hour", Number(hour.toFixed(1)))
  }
  // It ticks once for each frame, and so never outruns the server.
  page.inbox.on("frame", () => isRunning() && requestAnimationFrame(tick))
}
