// The keyboard's shortcuts.

/** @import { Request } from "../messages" */
/** @import { Page } from "./page.js" */

/** @type {Record<string, Request>} */
const REQUESTS = {
  escape: { kind: "clear" },
  "ctrl+z": { kind: "undo" },
  "ctrl+shift+z": { kind: "redo" },
  "ctrl+y": { kind: "redo" },
}

/**
 * Any other key presses the button that names it as its shortcut, or goes to what does.
 * @param {Page} page
 */
export function watchKeys(target, page) {
  const buttons = new Map(
    page
      .findAll("[aria-keyshortcuts]")
      .map((each) => [each.getAttribute("aria-keyshortcuts").toLowerCase(), each]),
  )
  const press = (event) => {
    const path = event.composedPath()
    if (event.altKey || path.some((part) => part.localName === "dialog")) return
    // The browser closes it.
    if (event.key === "Escape" && page.find(".menu:popover-open")) return
    const modifiers =
      event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : ""
    const key = modifiers + event.key.toLowerCase()
    // A box keeps its keys, but once its value is applied, undo is the map's.
    const isBox = path[0].matches?.(
      "textarea, input:not([type=range], [type=checkbox], [type=file])",
    )
    if (isBox && !(modifiers && path[0].matches(".field input:not([data-entry])"))) return
    // A menu takes letters to find its items.
    if (path[0].localName === "select" && !modifiers) return
    if (Object.hasOwn(REQUESTS, key)) page.connection.send(REQUESTS[key])
    else if (buttons.has(key)) activate(page, buttons.get(key))
    else return
    event.preventDefault()
  }
  target.addEventListener("keydown", press, { signal: page.signal })
}

function activate(page, element) {
  if (element.matches("button")) return element.click()
  if (element.matches(".sidebar *")) page.find(".drawer").ariaExpanded = true
  element.focus()
}
