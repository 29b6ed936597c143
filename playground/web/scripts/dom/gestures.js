// Moving a view by mouse, touch or keyboard.

import { capture } from "./events.js"

/**
 * @typedef {object} Mover
 * @property {(across: number, down: number, isSecondary: boolean) => void} drag In pixels. A
 *   secondary drag is made with Shift, another button or two fingers.
 * @property {(factor: number, at?: Point) => void} zoom Above 1 is closer. `at` is in pixels.
 */

// In pixels: a key's step, and the most that one turn of the wheel counts for.
const STEP = 30
const LONGEST_TURN = 200
const KEY_ZOOM = 1.25
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }

/** @param {HTMLElement} element @param {Mover} mover */
export function watchGestures(element, mover) {
  element.oncontextmenu = (event) => event.preventDefault()
  element.onpointerdown = (event) => element.setPointerCapture(event.pointerId)
  followPointers(element, mover, 1)
  element.onwheel = (event) => {
    event.preventDefault()
    const turn = Math.max(Math.min(event.deltaY, LONGEST_TURN), -LONGEST_TURN)
    mover.zoom(Math.exp(-turn / 600), inElement(element, event))
  }
  watchViewKeys(element, mover)
}

/** @param {HTMLElement} element @param {Mover} mover */
export function watchViewKeys(element, mover) {
  element.addEventListener("keydown", (event) => {
    const [step, factor] = [ARROWS[event.key], ZOOMS[event.key]]
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
    if (step) mover.drag(STEP * step[0], STEP * step[1], event.shiftKey)
    else if (factor) mover.zoom(factor)
    else return
    event.preventDefault()
  })
}

// The view moves while at least `fewest` pointers are down.
/** @param {HTMLElement} element @param {Mover} mover @param {number} fewest */
export function followPointers(element, mover, fewest) {
  /** @type {Map<number, Point>} */
  const pointers = new Map()
  const on = capture(element)
  on("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear()
    pointers.set(event.pointerId, inElement(element, event))
  })
  on(["pointerup", "pointercancel"], ({ pointerId }) => pointers.delete(pointerId))
  on("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return
    const before = pinchOf(pointers)
    const after = pinchOf(pointers.set(event.pointerId, inElement(element, event)))
    if (pointers.size < fewest) return
    const isSecondary = event.shiftKey || event.buttons > 1 || pointers.size > 1
    mover.drag(after.at[0] - before.at[0], after.at[1] - before.at[1], isSecondary)
    if (before.span && after.span) mover.zoom(after.span / before.span, after.at)
  })
}

/** @param {HTMLElement} element @param {MouseEvent} event @returns {Point} */
function inElement(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect()
  return [clientX - left, clientY - top]
}

// The middle of the first two pointers, and how far apart they are.
/** @param {Map<number, Point>} pointers @returns {{ at: Point, span: number }} */
function pinchOf(pointers) {
  const [one, other = one] = pointers.values()
  return {
    at: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2],
    span: Math.hypot(one[0] - other[0], one[1] - other[1]),
  }
}
