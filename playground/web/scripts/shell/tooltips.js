// Help for what the keyboard is on, as the pointer gets by hovering.

/** @import { Page } from "./page.js" */

// In pixels: a tip's width with a gap, and the room that it may need below.
const [WIDTH, HEIGHT] = [264, 130]

/** @param {Page} page */
export function watchHelp({ root, signal }) {
  /** @type {HTMLElement} */
  const help = root.querySelector(".help")
  const use = (byKeys) => root.classList.toggle("by-keys", byKeys)
  // Tab, and not any key: a tip should not cover the map while a value is typed or stepped.
  addEventListener("keydown", ({ key }) => use(key === "Tab"), { capture: true, signal })
  for (const kind of ["pointerdown", "wheel"]) {
    addEventListener(kind, () => use(false), { capture: true, passive: true, signal })
  }
  root.addEventListener("focusin", (event) => {
    const target = /** @type {HTMLElement} */ (event.target)
    const tip = target.parentElement?.querySelector(":scope.field > [role=tooltip]")
    if (target.title && root.classList.contains("by-keys")) {
      help.textContent = target.title
      help.showPopover()
      placeBelow(target, help)
    } else if (tip) placeTip(target.parentElement, tip)
  })
  for (const kind of ["focusout", "keydown"]) root.addEventListener(kind, () => help.hidePopover())
}

// Beside its control if there is room, so that it covers no neighbour in a column of them.
export function placeTip(field, tip) {
  const { left, right, top } = field.getBoundingClientRect()
  const fitsRight = right + WIDTH < innerWidth
  if (!fitsRight && left < WIDTH) return placeBelow(field, tip)
  Object.assign(tip.style, {
    left: `${fitsRight ? right + 14 : left - WIDTH}px`,
    top: `${Math.min(top, innerHeight - HEIGHT)}px`,
  })
}

function placeBelow(element, tip) {
  const { left, top, bottom } = element.getBoundingClientRect()
  const fits = bottom + tip.offsetHeight + 8 < innerHeight
  Object.assign(tip.style, {
    left: `${Math.max(Math.min(left, innerWidth - tip.offsetWidth - 8), 0)}px`,
    top: `${fits ? bottom + 4 : top - tip.offsetHeight - 4}px`,
  })
}
