// Fits the plots to their cards, and tells Python what each one shows.

import { followPointers, watchViewKeys } from "../dom/gestures.js"
import { hideSecondFinger } from "../shell/workarounds.js"
import { Camera } from "./camera.js"
import { Places } from "./place.js"

// The background of an app that is not in the document, and so has no computed style.
const WHITE = [255, 255, 255]

export class Viewports {
  /** @type {Record<string, number[]>} In device pixels. */
  sizes = {}
  // A page that has just been rendered needs every layer.
  afresh = true
  // Until the 3D view finds otherwise.
  hasGpu = true

  /** @type {Promise<unknown> | null} Nothing is reported until it resolves. */
  ready = null

  /** @param {Page} page */
  constructor(page) {
    this.page = page
    this.throttle = page.connection.frameThrottle()
    this.map = new Camera(page.model("heightmap"), 0, () => this.report())
    this.dungeon = new Camera(page.model("dungeon"), 8)
    this.places = new Places(page, this.map)
    page.inbox.onLayer("dungeon-bounds", (bounds) => this.dungeon.follow(bounds))
    // It waits a frame, since a change of size inside the observer's own callback is an error.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.measure()))
    page.signal.addEventListener("abort", () => resizes.disconnect())
    page.component.on("remove", () => resizes.disconnect())
    // In a small window the cards scroll, and each tab starts with its map in view.
    page.find(".tabs").addEventListener("click", () => page.plots.scrollTo(0, 0))
    for (const plot of page.findAll(".plot")) {
      const camera = plot.dataset.child === "dungeon" ? this.dungeon : this.map
      resizes.observe(plot)
      watchViewKeys(plot, camera)
      // Only two fingers move the view, since a single pointer belongs to a tool.
      followPointers(plot, camera, 2)
      hideSecondFinger(plot)
    }
  }

  async report() {
    await this.ready
    if (!(this.sizes.heightmap && this.sizes.scatter && this.sizes.dungeon)) return
    this.throttle.offer(() => {
      const { afresh } = this
      this.afresh = false
      const box = this.map.isFitted ? null : this.map.box
      const paper =
        getComputedStyle(this.page.root).backgroundColor.match(/\d+/g)?.map(Number) ?? WHITE
      const sizes = { ...this.sizes }
      return {
        kind: "camera",
        sizes,
        density: devicePixelRatio,
        box,
        paper,
        afresh,
        has_gpu: this.hasGpu,
      }
    })
  }

  measure() {
    const { page, sizes } = this
    const before = JSON.stringify(sizes)
    // The heightmap comes first, since the other maps take its shape.
    for (const plot of page.findAll(".plot")) {
      const [{ width, height }, name] = [plot.getBoundingClientRect(), plot.dataset.child ?? ""]
      const size = [width, height].map((side) => Math.round(side * devicePixelRatio))
      if (!width || !height || String(size) === String(sizes[name])) continue
      sizes[name] = size
      if (name === "dungeon") this.dungeon.resize(width, height)
      if (name === "heightmap") {
        this.map.resize(width, height)
        this.places.goTo(this.places.wanted)
        page.root.style.setProperty("--map-shape", String(width / height))
        page.relayout()
      }
    }
    if (JSON.stringify(sizes) !== before) this.report()
  }
}
