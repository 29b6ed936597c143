// What the pointer does on the maps, by the tool chosen.

import { Throttle } from "./connection.js"
import { watchCrosshair } from "./crosshair.js"
import { Cursor, Held } from "./editing.js"
import { chooseTool, followDrag, isSecondClick, watchBoxes, watchClicks } from "./pointer.js"
import { listen } from "./workarounds.js"

/** @import { Camera } from "./camera.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Request } from "./messages" */
/** @import { Page } from "./page.js" */

// The drags of every other tool go to Python, as requests of that tool's name.
const BOKEH_TOOLS = ["pan", "select"]
const MARKER_PIXELS = 14

/**
 * @param {Page} page
 * @param {Controls} controls
 * @param {Camera} camera
 * @param {Throttle} drags
 */
export function watchTools(page, controls, camera, drags) {
  const [heightmap, scatter, pinned, markers] = ["heightmap", "scatter", "pinned", "markers"].map(
    (name) => page.model(name),
  )
  const hovers = new Throttle(page.connection.tell)
  const held = new Held(page, camera)
  new Cursor(page, controls, camera, drags, held)
  const readout = page.find("[data-text=readout]")
  /** @type {Request | null} */
  let hovering = null
  let [tool, isDragging] = ["pan", false]
  let [lastPress, repeated] = [null, false]
  const land = page.find("[data-child=heightmap]")
  const isOverMarker = ({ clientX, clientY }) => {
    const [frame, [left, top, right]] = [land.getBoundingClientRect(), camera.box]
    const [scale, { x, y }] = [frame.width / (right - left), markers.data]
    const distance = (at) =>
      Math.hypot(
        frame.left + (x[at] - left) * scale - clientX,
        frame.top + (y[at] - top) * scale - clientY,
      )
    return x.some((_, at) => distance(at) < MARKER_PIXELS)
  }
  for (const plot of [heightmap, scatter, pinned]) {
    watchBoxes(plot, drags)
    const slot = page.find(`[data-child=${plot.name}]`)
    slot.addEventListener(
      "pointerdown",
      (event) => {
        repeated = isSecondClick(lastPress, event)
        lastPress = event
        tool =
          plot === pinned || event.button ? "pan" : event.shiftKey ? "select" : controls.values.tool
        if (plot === heightmap && !event.button && isOverMarker(event)) tool = "marker"
        chooseTool(plot, tool)
        if (BOKEH_TOOLS.includes(tool)) return
        const request = tool === "marker" ? { kind: tool, repeated } : { kind: tool }
        held.follow(followDrag(event, slot, camera, request, drags))
      },
      { capture: true },
    )
    slot.addEventListener(
      "pointermove",
      ({ buttons }) => {
        isDragging = buttons !== 0
      },
      { capture: true },
    )
  }
  for (const plot of [heightmap, scatter]) {
    watchClicks(
      plot,
      (message) => BOKEH_TOOLS.includes(tool) && !repeated && page.connection.send(message),
    )
    listen(plot, "mousemove", ({ x, y }) => {
      hovering = { kind: "hover", x, y }
      if (!isDragging) hovers.offer(hovering)
    })
    listen(plot, "mouseleave", () => {
      hovering = null
      readout.textContent = ""
    })
  }

  watchCrosshair(page.findAll(".plot:has(.crosshair)"))

  let tileWidth = 1
  const outline = page.find(".brush-outline")
  land.onpointerleave = () => {
    outline.hidden = true
  }
  land.onpointermove = ({ clientX, clientY }) => {
    const overMarker = land.classList.toggle("over-marker", isOverMarker({ clientX, clientY }))
    outline.hidden = overMarker || controls.values.tool !== "paint"
    if (outline.hidden) return
    const [frame, [left, , right]] = [land.getBoundingClientRect(), camera.box]
    const width = (((controls.values.brush | 1) * tileWidth) / (right - left)) * frame.width
    Object.assign(outline.style, {
      left: `${clientX - frame.left}px`,
      top: `${clientY - frame.top}px`,
      width: `${width}px`,
    })
  }

  return {
    setTileWidth(width) {
      tileWidth = width
    },
    takeHold: held.take,
    hoverAgain: () => hovering && hovers.offer(hovering),
    showReadout({ text }) {
      readout.textContent = hovering ? text : ""
      hovers.answered()
    },
  }
}
