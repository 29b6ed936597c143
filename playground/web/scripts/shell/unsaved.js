// Whether a reload would lose anything. If so, the browser asks first.

import { capture } from "../dom/events.js"

export class Unsaved {
  // The serials of the last request that may have changed the map, and of the last in the address.
  edited = 0
  linked = 0
  /** @type {Set<string>} */
  reasons = new Set()

  /** @param {AbortSignal} signal */
  guardPage(signal) {
    capture(window, { signal })("beforeunload", (event) => {
      if (this.edited > this.linked || this.reasons.size) event.preventDefault()
    })
  }

  /** @param {string} reason @param {boolean} isUnsaved */
  mark(reason, isUnsaved) {
    if (isUnsaved) this.reasons.add(reason)
    else this.reasons.delete(reason)
  }

  /** @param {number} serial */
  link(serial) {
    this.linked = Math.max(this.linked, serial)
  }
}

// Requests of these kinds leave the recipe as it is, and so does setting a part of the view.
const READ_ONLY = new Set([
  "camera",
  "select",
  "profile",
  "toggle",
  "ask",
  "cancel",
  "favour",
  "download",
  "export",
  "picture",
  "speak",
  "preview",
])

/** @param {AnyRequest} request @param {Description[]} descriptions */
export function mayEdit(request, descriptions) {
  if (request.kind !== "set") return !READ_ONLY.has(request.kind)
  return descriptions.some(
    (each) => each.in_recipe && `${request.name}.`.startsWith(`${each.name}.`),
  )
}
