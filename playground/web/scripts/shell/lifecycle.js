// The page from its first picture to its closing.

import { afterPaint } from "../dom/events.js"
import { find } from "../dom/query.js"
import { nameCanvas } from "./workarounds.js"

// Resolves once Python's first layers are on the screen.
/** @param {Page} page */
export async function firstPaint(page) {
  await new Promise((resolve) => {
    page.inbox.on("show", resolve)
    page.inbox.on("frame", resolve)
  })
  await afterPaint()
  setTimeout(() => {
    for (const name of /** @type {const} */ (["heightmap", "scatter", "pinned", "dungeon"])) {
      const card = page.find(`section:has([data-child=${name}])`)
      nameCanvas(page.view, page.model(name), card.ariaLabel)
    }
    page.relayout()
  })
}

// Shows whether the plots have caught up with the requests, and in how much detail.
/** @param {Page} page */
export function watchProgress(page) {
  const { inbox, plots, connection } = page
  const progress = page.find(".progress")
  inbox.on("progress", ({ text }) => {
    find(progress, "span").textContent = text
    progress.hidden = false
  })
  inbox.on("frame", ({ detail, is_last, serial }) => {
    progress.hidden = true
    plots.dataset.detail = detail
    plots.ariaBusy = String(!is_last || serial < connection.serial)
  })
  inbox.onMarkedLayer("land", () => plots.classList.add("begun"))
}

/** @param {Page} page */
export function watchClosing(page) {
  const { component, view, signal } = page
  const close = () => page.connection.tell({ kind: "closing" })
  addEventListener("pagehide", close, { signal })
  component.on("remove", close)
  if (component.owns_page) page.unsaved.guardPage(signal)
  const showLost = () => signal.aborted || page.find("dialog.lost").showModal()
  view.model.document.on_event("connection_lost", showLost)
  page.find(".lost button").onclick = () => location.reload()
}
