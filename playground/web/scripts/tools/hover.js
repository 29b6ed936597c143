// What follows a hovering pointer. Each watcher returns a function for the keyboard's cursor.

import { capture } from "../dom/events.js"
import { Throttle } from "../shell/connection.js"
import { listen } from "../shell/workarounds.js"
import { markerAt } from "./keyboard_cursor.js"
import { placeOf } from "./pointer.js"

// The line under the map that describes the point under the pointer.
/** @param {Page} page @param {Camera} camera */
export function watchReadout(page, camera) {
  const readout = page.find("[data-text=readout]")
  const throttle = new Throttle(page.connection.tell)
  /** @type {AnyRequest | null} */
  let request = null
  let isDragging = false
  const hover = (/** @type {Point | null} */ at) => {
    request = at && { kind: "hover", x: at[0], y: at[1] }
    if (!request) readout.textContent = ""
    else if (!isDragging) throttle.offer(request)
  }
  for (const name of /** @type {const} */ (["heightmap", "scatter"])) {
    const [plot, slot] = [page.model(name), page.find(`[data-child=${name}]`)]
    capture(slot)("pointermove", ({ buttons }) => {
      isDragging = buttons !== 0
    })
    listen(plot, "mousemove", ({ x, y }) => hover([x, y]))
    listen(plot, "mouseleave", () => hover(null))
    // A finger cannot hover, so a tap reads the map.
    slot.addEventListener("click", (event) => {
      isDragging = false
      hover(placeOf(event, slot, camera))
    })
  }
  page.inbox.on("frame", ({ detail }) => detail !== "draft" && request && throttle.offer(request))
  page.inbox.on("readout", ({ text }) => {
    readout.textContent = request ? text : ""
    throttle.answered()
  })
  return hover
}

// The outline of the paint tool's brush.
/** @param {Page} page @param {Controls} controls @param {Camera} camera */
export function watchBrush(page, controls, camera) {
  const [land, outline] = [page.find("[data-child=heightmap]"), page.find(".brush-outline")]
  let tileWidth = 1
  page.inbox.onLayer("tile-width", (width) => {
    tileWidth = width
  })
  const show = (/** @type {Point | null} */ at) => {
    outline.hidden = !at || controls.values.tool !== "paint"
    if (!at || outline.hidden) return
    const [left, top] = camera.inPixels(at)
    const width = ((Number(controls.values.brush) | 1) * tileWidth) / camera.pixel
    // Moved by a transform, so that the page is not laid out again for each move.
    const transform = `translate(${left}px, ${top}px)`
    Object.assign(outline.style, { transform, width: `${width}px` })
  }
  land.onpointerleave = () => show(null)
  land.onpointermove = (event) => {
    const at = placeOf(event, land, camera)
    const isOverMarker = land.classList.toggle("over-marker", markerAt(page, camera, at) >= 0)
    show(isOverMarker ? null : at)
  }
  return show
}
