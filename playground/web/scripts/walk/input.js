// The keys that are held, and the stick that a finger moves.

import { capture } from "../dom/events.js"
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
const TYPED_IN = "textarea, select, dialog *, input:not([type=range], [type=checkbox])"

export class Input {
  /** @type {Map<string, Push>} */
  held = new Map()
  /** @type {Point} */
  stick = [0, 0]
  hasShift = false

  /**
   * @param {HTMLElement} root
   * @param {{ isOn: boolean, moved: () => void, toggleFlying: () => void, leave: () => void }} walk
   * @param {AbortSignal} [signal]
   */
  constructor(root, walk, signal) {
    const [canvas, on] = [find(root, "canvas.solid"), capture(window, { signal })]
    // The letters work wherever the focus is in the app, so that one can drag a slider and walk on.
    // The others do nothing, since a finger that slipped onto a shortcut would reroll the map.
    on("keydown", (event) => {
      const [target, ...ancestors] = event.composedPath()
      const isOurs = canvas.clientWidth && (target === document.body || ancestors.includes(root))
      const isTyping = target instanceof Element && target.matches(TYPED_IN)
      if (!walk.isOn || !isOurs || isTyping || event.ctrlKey || event.metaKey || event.altKey)
        return
      const push = LETTERS[event.code] ?? (target === canvas ? ARROWS[event.code] : undefined)
      this.hasShift = event.shiftKey
      if (push) this.held.set(event.code, push)
      else if (event.code === "KeyF") event.repeat || walk.toggleFlying()
      else if (event.code === "Escape" && target === canvas) walk.leave()
      else if (!/^[a-z]$/i.test(event.key)) return
      event.preventDefault()
      event.stopImmediatePropagation()
      walk.moved()
    })
    on("keyup", ({ code, shiftKey }) => {
      this.held.delete(code)
      this.hasShift = shiftKey
    })
    // A key that is let go in another window would stay held.
    addEventListener("blur", () => this.held.clear(), { signal })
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
