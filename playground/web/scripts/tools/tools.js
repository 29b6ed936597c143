// What the pointer and the keyboard's cursor do on the maps, by the tool chosen.

import { capture, targetOf } from "../dom/events.js"
import { watchCrosshair } from "./crosshair.js"
import { DragOutline } from "./drag_outline.js"
import { watchBrush, watchReadout } from "./hover.js"
import { KeyboardCursor, markerAt } from "./keyboard_cursor.js"
import {
  chooseTool,
  chosenTool,
  Drag,
  followDrag,
  placeOf,
  watchBoxes,
  watchClicks,
  watchRepeats,
} from "./pointer.js"

/** @param {Page} page @param {Controls} controls @param {Camera} camera */
export function watchTools(page, controls, camera) {
  const { send } = page.connection
  const drags = page.connection.dragThrottle()
  const outline = new DragOutline(page, camera)
  const isRepeated = watchRepeats(page.root)
  /** @type {import("./pointer.js").Tool | "marker"} The tool of the last press. */
  let tool = "pan"

  const finish = () => send({ kind: "edit", points: [], first: true, final: true })
  page.find(".finish").onclick = finish
  controls.onState(({ is_sketching }) => page.unsaved.mark("sketch", is_sketching))
  // A double click counts as one click, and also ends a shape.
  const onSecondClick = () => tool === "edit" && controls.values.edit === "draw" && finish()

  for (const name of /** @type {const} */ (["heightmap", "scatter", "pinned"])) {
    const [plot, slot] = [page.model(name), page.find(`[data-child=${name}]`)]
    watchBoxes(plot, drags)
    capture(slot)("pointerdown", (event) => {
      if (!event.isPrimary) return
      const at = placeOf(event, slot, camera)
      if (name === "pinned" || event.button) tool = "pan"
      else if (name === "heightmap" && markerAt(page, camera, at) >= 0) tool = "marker"
      else
        tool = event.shiftKey && !page.plots.matches(".endless") ? "select" : chosenTool(controls)
      chooseTool(plot, tool)
      // Bokeh handles these. The drags of any other tool go to Python, under that tool's name.
      if (tool === "pan" || tool === "select") return ignoreEscape()
      const repeated = isRepeated()
      const request = tool === "marker" ? { kind: tool, repeated } : { kind: tool }
      const begin = (/** @type {Point} */ start) => outline.follow(new Drag(request, start, drags))
      followDrag(event, slot, camera, begin, repeated ? onSecondClick : null)
    })
    if (name === "pinned") continue
    watchClicks(page.root, plot, (click) => {
      if (tool === "pan" || tool === "select") send(click)
    })
  }

  // A click on a name opens its text box, which a second click would close or deselect.
  let isNaming = false
  page.root.addEventListener("mousedown", (event) => {
    if (!isRepeated()) isNaming = targetOf(event).matches(".labels button")
    else if (isNaming) event.preventDefault()
  })

  watchCrosshair(page)
  const [showBrush, hover] = [watchBrush(page, controls, camera), watchReadout(page, camera)]
  new KeyboardCursor(page, controls, camera, drags, outline).onMove = (at) => {
    showBrush(at)
    hover(at)
  }
}

// Until the pointer is released. Escape would drop an unfinished shape, and not this drag.
function ignoreEscape() {
  const listening = new AbortController()
  const early = { capture: true, signal: listening.signal }
  addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation(), early)
  for (const end of ["pointerup", "pointercancel"])
    addEventListener(end, () => listening.abort(), early)
}
