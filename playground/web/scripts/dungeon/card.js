// The dungeon's card: its inked plan under the plot, labels that suit the zoom, and all its floors.

import { watchClicks } from "../tools/pointer.js"
import { drawFloors } from "./floors.js"
import { Walker } from "./walker.js"

/** @import { Camera } from "../map/camera.js" */
/** @import { Controls } from "../controls/controls.js" */
/** @import { Page } from "../shell/page.js" */

// In pixels. A label grows with its room between these, and goes only where it would not fit.
const [SMALLEST_TEXT, LARGEST_TEXT, LEAST_CELL] = [10, 14, 13]

export class DungeonCard {
  plan = null

  /**
   * @param {Page} page
   * @param {Controls} controls
   * @param {Camera} camera
   */
  constructor(page, controls, camera) {
    this.page = page
    this.controls = controls
    this.camera = camera
    this.svg = page.find("svg.plan")
    this.walker = new Walker(this)
    watchClicks(page.root, camera.plot, (click) =>
      this.walker.walk ? this.walker.goTo([click.x, click.y]) : page.connection.send(click),
    )
    camera.watch(() => this.follow())
    page.find(".fit-floor").onclick = () => camera.fit()
    page.find(".enlarge").onclick = ({ target }) => this.enlarge(target.ariaPressed !== "true")
    // The small card has room for neither.
    controls.watch("floor", (floor) => {
      if (floor === "all" && this.floor !== "all") this.enlarge(true)
      this.floor = floor
    })
    controls.watch("walking", (isOn) => isOn && this.enlarge(true))
  }

  /** What shows each layer. */
  get showers() {
    const { page, controls } = this
    return {
      "dungeon-bounds": ({ bounds, subject }) => this.camera.follow(bounds, subject),
      plan: (plan) => this.showPlan(plan),
      walk: (walk) => this.walker.begin(walk),
      floors(content) {
        page.setMode("all-floors", Boolean(content))
        if (!content) return
        drawFloors(page, content, (floor) => {
          controls.set("as_plan", true)
          controls.set("floor", floor)
        })
      },
    }
  }

  enlarge(isOn) {
    this.page.find(".enlarge").ariaPressed = isOn
    this.page.relayout()
  }

  showPlan(plan) {
    this.plan = plan
    this.page.setMode("as-plan", Boolean(plan))
    // The drawing is Python's own, and holds none of the user's text.
    this.svg.querySelector(".drawing").innerHTML = plan?.drawing ?? ""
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
    if (!plan) return
    const [[left, top, right, bottom], { tile }] = [camera.box, this]
    const view = [left - plan.box[0], top - plan.box[1], right - left, bottom - top]
    svg.setAttribute("viewBox", view.map((length) => length / tile).join(" "))
    svg.style.setProperty("--pixel", `${camera.pixel / tile}px`)
    svg.style.setProperty("--text", shown)
  }
}
