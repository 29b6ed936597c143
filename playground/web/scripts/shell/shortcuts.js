// The keyboard's shortcuts.

import { claimKeys } from "./workarounds.js"

/** @type {Record<string, AnyRequest>} */
const REQUESTS = {
  escape: { kind: "clear" },
  "ctrl+z": { kind: "undo" },
  "ctrl+shift+z": { kind: "redo" },
  "ctrl+y": { kind: "redo" },
}

// Any other key presses or focuses the element that names it in `aria-keyshortcuts`.
/** @param {Page} page */
export function watchShortcuts(page) {
  const buttons = new Map(
    page
      .findAll("[aria-keyshortcuts]")
      .map((each) => [each.getAttribute("aria-keyshortcuts")?.toLowerCase(), each]),
  )
  const press = (/** @type {KeyboardEvent} */ event) => {
    const path = event.composedPath().filter((part) => part instanceof Element)
    if (event.altKey || path.some((part) => part.localName === "dialog")) return
    // The browser closes an open menu.
    if (event.key === "Escape" && page.root.querySelector(".menu:popover-open")) return
    const modifiers =
      event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : ""
    const key = modifiers + event.key.toLowerCase()
    // A text box keeps its keys. Once its value has been applied, Ctrl+Z undoes the map's change.
    const isBox = path[0]?.matches(
      "textarea, input:not([type=range], [type=checkbox], [type=file])",
    )
    if (isBox && !(modifiers && path[0].matches(".field input:not([data-entry])"))) return
    // A select uses letters to find its options.
    if (path[0]?.localName === "select" && !modifiers) return
    const button = buttons.get(key)
    if (Object.hasOwn(REQUESTS, key)) page.connection.send(REQUESTS[key])
    else if (button) activate(page, button)
    else return
    event.preventDefault()
  }
  // In a notebook the keys are Jupyter's, except while the app has the focus.
  const { signal, host } = page
  if (page.component.owns_page) addEventListener("keydown", press, { signal })
  else host.addEventListener("keydown", press, { signal })
  page.root.addEventListener("focusin", () => claimKeys(host))
}

/** @param {Page} page @param {HTMLElement} element */
function activate(page, element) {
  if (element.matches("button")) return element.click()
  if (element.matches(".sidebar *")) page.find(".drawer").ariaExpanded = "true"
  element.focus()
}
