// What the pointer does on the maps, by the tool chosen.

import { Throttle } from "../shell/connection.js"
import { listen } from "../shell/workarounds.js"
import { watchCrosshair } from "./crosshair.js"
import { Held } from "./drag_outline.js"
import { Cursor, markerAt } from "./keyboard_cursor.js"
import {
  chooseTool,
  Drag,
  followDrag,
  placeOf,
  watchBoxes,
  watchClicks,
  watchRepeats,
} from "./pointer.js"

/** @import { Camera } from "../map/camera.js" */
/** @import { Controls } from "../controls/controls.js" */
/** @import { Request } from "../messages" */
/** @import { Page } from "../shell/page.js" */

// The drags of every other tool go to Python, as requests of that tool's name.
const BOKEH_TOOLS = ["pan", "select"]

/**
 * @param {Page} page
 * @param {Controls} controls
 * @param {Camera} camera
 * @param {Throttle} drags
 */
export function watchTools(page, controls, camera, drags) {
  const [heightmap, scatter, pinned] = ["heightmap", "scatter", "pinned"].map((name) =>
    page.model(name),
  )
  const hovers = new Throttle(page.connection.tell)
  const held = new Held(page, camera)
  const cursor = new Cursor(page, controls, camera, drags, held)
  const readout = page.find("[data-text=readout]")
  /** @type {Request | null} */
  let hovering = null
  let [tool, isDragging] = ["pan", false]
  const isRepeated = watchRepeats(page.root)
  const finish = () => page.connection.send({ kind: "edit", points: [], first: true, final: true })
  page.find(".finish").onclick = finish
  // A double click counts as one click, and also ends a shape.
  const onSecondClick = () => tool === "edit" && controls.values.edit === "draw" && finish()
  const land = page.find("[data-child=heightmap]")
  const isOverMarker = (event) => markerAt(page, camera, placeOf(event, land, camera)) >= 0
  for (const plot of [heightmap, scatter, pinned]) {
    watchBoxes(plot, drags)
    const slot = page.find(`[data-child=${plot.name}]`)
    slot.addEventListener(
      "pointerdown",
      (event) => {
        if (!event.isPrimary) return
        tool =
          plot === pinned || event.button ? "pan" : event.shiftKey ? "select" : controls.values.tool
        if (plot === heightmap && !event.button && isOverMarker(event)) tool = "marker"
        chooseTool(plot, tool)
        if (BOKEH_TOOLS.includes(tool)) return
        const repeated = isRepeated()
        const request = tool === "marker" ? { kind: tool, repeated } : { kind: tool }
        const begin = (start) => {
          const drag = new Drag(request, start, drags)
          held.follow(drag)
          return drag
        }
        followDrag(event, slot, camera, begin, repeated ? onSecondClick : null)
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
  // A click on a name opens its box, which a second click would close or deselect.
  let isNaming = false
  page.root.addEventListener("mousedown", (event) => {
    if (!isRepeated()) isNaming = /** @type {Element} */ (event.target).matches(".labels button")
    else if (isNaming) event.preventDefault()
  })
  const hover = (at) => {
    hovering = at && { kind: "hover", x: at[0], y: at[1] }
    if (!at) readout.textContent = ""
    else if (!isDragging) hovers.offer(hovering)
  }
  for (const plot of [heightmap, scatter]) {
    watchClicks(
      page.root,
      plot,
      (message) => BOKEH_TOOLS.includes(tool) && page.connection.send(message),
    )
    listen(plot, "mousemove", ({ x, y }) => hover([x, y]))
    listen(plot, "mouseleave", () => hover(null))
    // A finger cannot hover, so a tap reads the map.
    const slot = page.find(`[data-child=${plot.name}]`)
    slot.addEventListener("click", (event) => {
      isDragging = false
      hover(placeOf(event, slot, camera))
    })
  }

  watchCrosshair(page.findAll(".plot:has(.crosshair)"))

  let tileWidth = 1
  const outline = page.find(".brush-outline")
  const showBrush = (at) => {
    outline.hidden = !at || controls.values.tool !== "paint"
    if (outline.hidden) return
    const [left, top] = camera.inPixels(at)
    const width = ((controls.values.brush | 1) * tileWidth) / camera.pixel
    Object.assign(outline.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` })
  }
  land.onpointerleave = () => showBrush(null)
  land.onpointermove = (event) => {
    const overMarker = land.classList.toggle("over-marker", isOverMarker(event))
    showBrush(overMarker ? null : placeOf(event, land, camera))
  }
  cursor.onMove = (at) => {
    showBrush(at)
    hover(at)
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
