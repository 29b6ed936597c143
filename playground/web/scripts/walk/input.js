// The keys that are held, and the stick that a finger moves.

import { find } from "../dom/query.js"

/** @import { Intent } from "./walker.js" */
/** @typedef {[axis: "ahead" | "aside" | "up" | "turn", way: number]} Push */

/** @type {Record<string, Push | undefined>} By their place on the keyboard, whatever its layout. */
const LETTERS = {
  KeyW: ["ahead", 1],
  KeyS: ["ahead", -1],
  KeyD: ["aside", 1],
  KeyA: ["aside", -1],
  KeyE: ["up", 1],
  KeyQ: ["up", -1],
}
/** @type {Record<string, Push | undefined>} */
const ARROWS = {
  ArrowUp: ["ahead", 1],
  ArrowDown: ["ahead", -1],
  ArrowRight: ["turn", 1],
  ArrowLeft: ["turn", -1],
}
// In radii of the stick: a finger this far out runs.
const RUNNING = 1.6

export class Input {
  /** @type {Map<string, Push>} */
  held = new Map()
  /** @type {Point} */
  stick = [0, 0]
  hasShift = false

  /**
   * @param {HTMLElement} root
   * @param {{ isOn: boolean, moved: () => void, toggleFlying: () => void, leave: () => void }} walk
   */
  constructor(root, walk) {
    const canvas = find(root, "canvas.solid")
    // The letters work while a slider has the focus too, so that one can drag it and walk on.
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const [target] = event.composedPath()
      const isTyping =
        target instanceof Element &&
        target.matches("textarea, select, dialog *, input:not([type=range], [type=checkbox])")
      if (!walk.isOn || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
      const push = LETTERS[event.code] ?? (target === canvas ? ARROWS[event.code] : undefined)
      this.hasShift = event.shiftKey
      if (push) this.held.set(event.code, push)
      else if (event.code === "KeyF") event.repeat || walk.toggleFlying()
      else if (event.code === "Escape" && target === canvas) walk.leave()
      else return
      event.preventDefault()
      event.stopPropagation()
      walk.moved()
    }
    root.addEventListener("keydown", press, true)
    root.addEventListener("keyup", ({ code, shiftKey }) => {
      this.held.delete(code)
      this.hasShift = shiftKey
    })
    // A key that is let go elsewhere would stay held.
    root.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && root.contains(relatedTarget))) this.held.clear()
    })
    this.watchStick(find(root, ".stick"), walk.moved.bind(walk))
  }

  /** @param {HTMLElement} pad @param {() => void} onMove */
  watchStick(pad, onMove) {
    const set = (/** @type {Point} */ stick) => {
      this.stick = stick
      const scale = 50 / Math.max(Math.hypot(...stick), 1)
      find(pad, "i").style.translate = stick.map((at) => `${at * scale}%`).join(" ")
      onMove()
    }
    pad.onpointerdown = pad.onpointermove = (event) => {
      if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId)
      else if (!pad.hasPointerCapture(event.pointerId)) return
      const { left, top, width } = pad.getBoundingClientRect()
      set([(2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / width - 1])
    }
    pad.onlostpointercapture = () => set([0, 0])
  }

  /** @returns {Intent} */
  get intent() {
    const [aside, back] = this.stick
    const isRunning = this.hasShift || Math.hypot(aside, back) > RUNNING
    const intent = { ahead: Math.min(Math.max(-back, -1), 1), aside, up: 0, turn: 0, isRunning }
    for (const [axis, way] of this.held.values()) intent[axis] += way
    return intent
  }
}
