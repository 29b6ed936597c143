// Fits the plots to their cards, and tells Python what each one shows.

import { Camera } from "./camera.js"
import { Throttle } from "./connection.js"

/** @import { Page } from "./page.js" */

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
    this.map = new Camera(page.models.get("heightmap"), 0, () => this.report())
    this.dungeon = new Camera(page.models.get("dungeon"), 8)
    this.resizes = new ResizeObserver((entries) => this.resize(entries))
    for (const plot of page.findAll(".plot")) this.resizes.observe(plot)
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
    this.dungeon.fit()
    this.report()
  }

  resize(entries) {
    const { page, sizes } = this
    for (const { target, contentRect } of entries) {
      const { width, height } = contentRect
      if (!width || !height) continue
      const name = target.dataset.child
      sizes[name] = [width, height].map((side) => Math.round(side * devicePixelRatio))
      if (name === "dungeon") this.dungeon.resize(width, height)
      if (name === "heightmap") {
        this.map.resize(width, height)
        requestAnimationFrame(() =>
          page.root.style.setProperty("--map-shape", String(width / height)),
        )
        page.relayout()
      }
    }
    this.report()
  }
}
