// The dungeon's card: its inked plan under the plot, labels that suit the zoom, and all its floors.

import { find } from "../dom/query.js"
import { drawFloors } from "./floors.js"
import { watchWalking } from "./walker.js"

// In pixels. A label's size follows the zoom between the first two. Smaller cells get no labels.
const [SMALLEST_TEXT, LARGEST_TEXT, LEAST_CELL] = [10, 14, 13]

/** @type {NonNullable<Layers["plan"]>} */
const NO_PLAN = { drawing: "", box: [0, 0, 1, 1], width: 1 }

export class DungeonCard {
  plan = NO_PLAN
  /** @type {Value} */
  floor = null

  /** @param {Page} page @param {Controls} controls @param {Camera} camera */
  constructor(page, controls, camera) {
    this.page = page
    this.controls = controls
    this.camera = camera
    this.svg = page.find("svg.plan")
    watchWalking(this)
    camera.watch(() => this.follow())
    page.find(".fit-floor").onclick = () => camera.fit()
    const enlarge = page.find(".enlarge")
    enlarge.onclick = () => this.enlarge(enlarge.ariaPressed !== "true")
    // The small card has no room to show all floors, or to walk.
    controls.watch("floor", (floor) => {
      if (floor === "all" && this.floor !== "all") this.enlarge(true)
      this.floor = floor
    })
    controls.watch("walking", (isOn) => isOn && this.enlarge(true))
    page.inbox.onLayer("plan", (plan) => this.showPlan(plan))
    page.inbox.onLayer("floors", (content) => {
      page.setMode("all-floors", Boolean(content))
      if (!content) return
      drawFloors(page, content, (floor) => {
        controls.set("as_plan", true)
        controls.set("floor", floor)
      })
    })
  }

  /** @param {boolean} isOn */
  enlarge(isOn) {
    this.page.find(".enlarge").ariaPressed = String(isOn)
    this.page.relayout()
  }

  /** @param {Layers["plan"]} plan */
  showPlan(plan) {
    this.plan = plan ?? NO_PLAN
    this.page.setMode("as-plan", Boolean(plan))
    // The drawing is Python's own, and holds none of the user's text.
    find(this.svg, "g.drawing").innerHTML = this.plan.drawing
    this.follow()
  }

  // A tile's width in the plot's units, which are cells.
  get tile() {
    const { box, width } = this.plan
    return (box[2] - box[0]) / width
  }

  follow() {
    const { camera, plan, svg } = this
    if (!camera.width) return
    const cell = 1 / camera.pixel
    const size = Math.round(Math.min(Math.max(0.42 * cell, SMALLEST_TEXT), LARGEST_TEXT))
    const shown = cell >= LEAST_CELL ? size : 0
    this.page.model("distances").text_font_size = { value: `${shown}px` }
    if (plan === NO_PLAN) return
    const [[left, top, right, bottom], { tile }] = [camera.box, this]
    const view = [left - plan.box[0], top - plan.box[1], right - left, bottom - top]
    svg.setAttribute("viewBox", view.map((length) => length / tile).join(" "))
    svg.style.setProperty("--pixel", `${camera.pixel / tile}px`)
    svg.style.setProperty("--text", String(shown))
  }
}
