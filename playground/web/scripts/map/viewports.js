// Fits the plots to their cards, and tells Python what each one shows.

import { watchPinches, watchViewKeys } from "../dom/gestures.js"
import { Throttle } from "../shell/connection.js"
import { hideSecondFinger } from "../shell/workarounds.js"
import { Camera } from "./camera.js"

/** @import { Page } from "../shell/page.js" */

// For an app that is off the page, and so has no colours.
const WHITE = [255, 255, 255]

export class Framing {
  /** @type {Record<string, number[]>} In device pixels. */
  sizes = {}
  // A view that has just been rendered needs every layer.
  afresh = true

  /**
   * @param {Page} page
   * @param {Promise<unknown>} ready Nothing is reported before this.
   */
  constructor(page, ready) {
    this.page = page
    this.ready = ready
    this.throttle = new Throttle(page.connection.send)
    this.map = new Camera(page.model("heightmap"), 0, () => this.report())
    this.dungeon = new Camera(page.model("dungeon"), 8)
    // Not at once: a change of size inside the observer's own callback is an error.
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.measure()))
    page.signal.addEventListener("abort", () => this.resizes.disconnect())
    // In a small window the cards scroll, and each tab starts with its map in view.
    page.find(".tabs").addEventListener("click", () => page.plots.scrollTo(0, 0))
    for (const plot of page.findAll(".plot")) {
      const camera = plot.dataset.child === "dungeon" ? this.dungeon : this.map
      this.resizes.observe(plot)
      watchViewKeys(plot, camera)
      watchPinches(plot, camera)
      hideSecondFinger(plot)
    }
  }

  async report() {
    await this.ready
    if (!(this.sizes.heightmap && this.sizes.scatter && this.sizes.dungeon)) return
    this.throttle.offer(() => {
      const { afresh } = this
      this.afresh = false
      const box = this.map.atHome ? null : this.map.box
      const paper =
        getComputedStyle(this.page.root).backgroundColor.match(/\d+/g)?.map(Number) ?? WHITE
      const sizes = { ...this.sizes }
      return { kind: "camera", sizes, density: devicePixelRatio, box, paper, afresh }
    })
  }

  fit() {
    this.map.fit()
    this.report()
  }

  measure() {
    const { page, sizes } = this
    const before = JSON.stringify(sizes)
    // The heightmap comes first, since the other maps take its shape.
    for (const plot of page.findAll(".plot")) {
      const [{ width, height }, name] = [plot.getBoundingClientRect(), plot.dataset.child]
      const size = [width, height].map((side) => Math.round(side * devicePixelRatio))
      if (!width || !height || String(size) === String(sizes[name])) continue
      sizes[name] = size
      if (name === "dungeon") this.dungeon.resize(width, height)
      if (name === "heightmap") {
        this.map.resize(width, height)
        page.root.style.setProperty("--map-shape", String(width / height))
        page.relayout()
      }
    }
    if (JSON.stringify(sizes) !== before) this.report()
  }
}
