// Names and pins over the map, flat or in 3D. One that finds no room is left out.

import { create } from "../dom/query.js"

/**
 * @typedef {object} Placement A label's centre and rotation, and half the size of a box round it.
 * @property {number} x @property {number} y @property {number} turn
 * @property {number} across @property {number} down
 */

// In pixels: a pin's stem in 3D, and the corner that the flat map's scale takes.
const STEM = 22
const SCALE = [230, 48]
// In pixels: the space kept round a label, and how far one may step down or up to find room.
const GAP = 3
const STEPS = [0, 15, -15, 28, -28, -44, -62]
/** @type {Record<string, number>} How far below its point a label's centre lies, in its heights. */
const OFFSETS = { town: 0.3, river: -0.7 }

/** @param {Camera} camera @returns {Projection} */
export function flatView(camera) {
  const { bounds } = camera
  const project = (/** @type {number[]} */ [x, y]) => camera.inPixels([x, y])
  return { project, corners: bounds && [project(bounds), project(bounds.slice(2))] }
}

export class Labels {
  /** @type {{ label: Label, element: HTMLButtonElement, size?: Point }[]} */
  shown = []
  /** @type {Point} The frame's size in pixels. */
  size = [0, 0]
  isRenaming = false

  /**
   * @param {HTMLElement} frame @param {() => Projection} view
   * @param {(kind: string, number: number, name: string) => void} [onRename]
   */
  constructor(frame, view, onRename) {
    this.frame = frame
    this.view = view
    this.onRename = onRename
    new ResizeObserver(([{ contentRect }]) => {
      this.size = [contentRect.width, contentRect.height]
      this.place()
    }).observe(this.frame)
  }

  /** @param {Label[]} labels */
  show(labels) {
    const focused = this.shown.findIndex(({ element }) => element.matches(":focus"))
    this.shown = labels.map((label) => {
      const element = create("button", { className: label.kind, textContent: label.text })
      element.onclick = () => this.edit(label, element)
      if (label.colour) Object.assign(element.style, { background: label.colour, color: label.ink })
      return { label, element }
    })
    for (const old of this.frame.querySelectorAll("button")) old.remove()
    this.frame.append(...this.shown.map(({ element }) => element))
    this.allowRenaming(this.isRenaming)
    this.place()
    this.shown[focused]?.element.focus()
  }

  /** @param {boolean} isRenaming */
  allowRenaming(isRenaming) {
    this.isRenaming = isRenaming
    for (const { label, element } of this.shown)
      element.disabled = !isRenaming || label.kind === "pin"
  }

  place() {
    if (!this.size[0]) return
    // All are measured before any is moved, so that the page is laid out once.
    for (const each of this.shown)
      each.size ??= [each.element.offsetWidth, each.element.offsetHeight]
    const view = this.view()
    const scaleBar = { x: 0, y: this.size[1], across: SCALE[0], down: SCALE[1], turn: 0 }
    const taken = view.hides ? [] : [scaleBar]
    for (const { label, element, size = [0, 0] } of this.shown) {
      const spot = this.findRoom(view, label, size, taken)
      element.style.visibility = spot ? "" : "hidden"
      if (!spot) continue
      taken.push(spot)
      element.style.translate = `${spot.x - size[0] / 2}px ${spot.y - size[1] / 2}px`
      element.style.rotate = `${spot.turn}rad`
    }
  }

  // The names in view, for a saved picture. Their positions are fractions of its sides.
  names() {
    const view = this.view()
    return this.shown.flatMap(({ label, element }) => {
      const at = view.project(label.at)
      if (!at || label.kind === "pin" || element.style.visibility) return []
      const turn = (180 / Math.PI) * this.angleOf(view, label, at)
      const { kind, text } = label
      return [{ kind, text, x: at[0] / this.size[0], y: at[1] / this.size[1], turn }]
    })
  }

  /**
   * @param {Projection} view @param {Label} label @param {number[]} size @param {Placement[]} taken
   */
  findRoom(view, label, size, taken) {
    const [width, height] = size
    const at = view.project(label.at)
    if (!at || at.some((value, axis) => value < 0 || value > this.size[axis])) return null
    const turn = this.angleOf(view, label, at)
    const [sine, cosine] = [Math.sin(turn), Math.cos(turn)]
    const across = (width * cosine + height * Math.abs(sine)) / 2 + GAP
    const down = (height * cosine + width * Math.abs(sine)) / 2 + GAP
    if (label.kind === "pin")
      return { x: at[0], y: at[1] - (view.hides ? STEM : 0), across, down, turn }
    if (view.hides?.(label.at)) return null
    const [first, last] = view.corners ?? [[0, 0], this.size]
    /** @type {(value: number, half: number, axis: number) => number} */
    const within = (value, half, axis) =>
      Math.min(Math.max(value, half, first[axis] + half), this.size[axis] - half, last[axis] - half)
    return STEPS.map((step) => {
      const offset = step + (OFFSETS[label.kind] ?? 0) * height
      const [x, y] = [
        within(at[0] - offset * sine, across, 0),
        within(at[1] + offset * cosine, down, 1),
      ]
      return { x, y, across, down, turn }
    }).find(({ x, y }) =>
      taken.every(
        (other) =>
          Math.abs(x - other.x) >= across + other.across ||
          Math.abs(y - other.y) >= down + other.down,
      ),
    )
  }

  // A river's name runs along it, and is never upside down.
  /** @param {Projection} view @param {Label} label @param {Point} from */
  angleOf(view, { heading = 0, at }, from) {
    const [x, y, z] = at
    const angle = (heading * Math.PI) / 180
    const to = heading && view.project([x + Math.cos(angle), y + Math.sin(angle), z])
    return to ? Math.atan((to[1] - from[1]) / (to[0] - from[0])) || 0 : 0
  }

  /** @param {Label} label @param {HTMLElement} element */
  edit({ kind, number = 0, text }, element) {
    const input = create("input", { value: text, maxLength: 40 })
    input.ariaLabel = this.frame.dataset.prompt ?? ""
    input.style.translate = element.style.translate
    input.onkeydown = (event) => {
      event.stopPropagation()
      if (event.key === "Escape") input.value = text
      if (event.key !== "Escape" && event.key !== "Enter") return
      event.preventDefault()
      if (element.isConnected) element.focus()
      else input.blur()
    }
    input.onblur = () => {
      if (input.value !== text) this.onRename?.(kind, number, input.value)
      input.onblur = null
      input.remove()
    }
    this.frame.append(input)
    input.focus()
    input.select()
  }
}
