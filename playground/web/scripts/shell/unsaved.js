// Whether a reload would lose anything. If so, the browser asks first.

/** @import { Request } from "../messages" */

export class Unsaved {
  // The numbers of the last request that may have changed the map, and of the last in the address.
  edited = 0
  linked = 0
  reasons = new Set()

  guardPage() {
    addEventListener("beforeunload", (event) => {
      if (this.edited > this.linked || this.reasons.size) event.preventDefault()
    })
  }

  hold(reason, isHeld) {
    if (isHeld) this.reasons.add(reason)
    else this.reasons.delete(reason)
  }

  link(serial) {
    this.linked = Math.max(this.linked, serial)
  }
}

// Requests of these kinds leave the recipe as it is, and so does setting a part of the view.
const LOOKS = new Set([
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

/** @param {Request} request */
export function mayEdit(request, descriptions) {
  if (request.kind !== "set") return !LOOKS.has(request.kind)
  return descriptions.some(
    (each) => each.in_recipe && `${request.name}.`.startsWith(`${each.name}.`),
  )
}
