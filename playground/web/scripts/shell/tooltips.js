// Tooltips. The element with the keyboard's focus gets one, as does that under the pointer.

import { capture, targetOf } from "../dom/events.js"
import { findAll } from "../dom/query.js"

// In pixels: a tip's width with a gap, and the room that it may need below.
const [WIDTH, HEIGHT] = [264, 130]

/** @param {Page} page */
export function watchTooltips(page) {
  const { root, signal } = page
  const [help, on] = [page.find(".help"), capture(window, { passive: true, signal })]
  // Only Tab counts, since a tip should not cover the map while a value is typed or stepped.
  on("keydown", ({ key }) => root.classList.toggle("by-keys", key === "Tab"))
  on(["pointerdown", "wheel"], () => root.classList.remove("by-keys"))
  root.addEventListener("focusin", (event) => {
    const target = targetOf(event)
    const field = target.parentElement ?? root
    const [tip] = findAll(field, ":scope.field > [role=tooltip]")
    if (target.title && root.classList.contains("by-keys")) {
      help.textContent = target.title
      help.showPopover()
      placeBelow(target, help)
    } else if (tip) placeTip(field, tip)
  })
  for (const kind of ["focusout", "keydown"]) root.addEventListener(kind, () => help.hidePopover())
}

// Puts a tip beside its field if there is room, so that it covers no other field in the column.
/** @param {HTMLElement} field @param {HTMLElement} tip */
export function placeTip(field, tip) {
  const { left, right, top } = field.getBoundingClientRect()
  const fitsRight = right + WIDTH < innerWidth
  if (!fitsRight && left < WIDTH) return placeBelow(field, tip)
  Object.assign(tip.style, {
    left: `${fitsRight ? right + 14 : left - WIDTH}px`,
    top: `${Math.min(top, innerHeight - HEIGHT)}px`,
  })
}

/** @param {HTMLElement} element @param {HTMLElement} tip */
function placeBelow(element, tip) {
  const { left, top, bottom } = element.getBoundingClientRect()
  const fits = bottom + tip.offsetHeight + 8 < innerHeight
  Object.assign(tip.style, {
    left: `${Math.max(Math.min(left, innerWidth - tip.offsetWidth - 8), 0)}px`,
    top: `${fits ? bottom + 4 : top - tip.offsetHeight - 4}px`,
  })
}
