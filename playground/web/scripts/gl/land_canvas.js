// A canvas, and the land and models that it has been given. It asks for WebGL only when it gets any.

import { Land } from "./land.js"
import { Renderer } from "./renderer.js"
import { View } from "./view.js"

/** @import { Quality } from "./quality.js" */
/** @import { Air, Viewport } from "./renderer.js" */

export class LandCanvas {
  /** @type {Renderer | null | undefined} Undefined until it is needed, and null without WebGL2. */
  renderer = undefined
  land = new Land()
  /** @type {Map<string, (renderer: Renderer) => void>} Each layer's last upload, for a new context. */
  uploads = new Map()
  // Called when it needs to be drawn again.
  onChange = () => {}

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas
    new ResizeObserver(() => this.onChange()).observe(canvas)
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault())
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = undefined
      for (const [name, upload] of this.uploads) this.load(name, upload)
    })
  }

  get isReady() {
    return Boolean(this.renderer && this.land.shape && this.land.light)
  }

  get hasGpu() {
    return this.renderer?.device.hasGpu ?? false
  }

  connect() {
    const gl = this.canvas.getContext("webgl2", { alpha: false, antialias: false })
    this.renderer = gl && new Renderer(gl)
  }

  /** @param {string} name @param {(renderer: Renderer) => void} upload */
  load(name, upload) {
    if (this.renderer === undefined) this.connect()
    this.uploads.set(name, upload)
    if (this.renderer) upload(this.renderer)
    this.onChange()
  }

  /** @param {Models3D} layer */
  showModels(layer) {
    this.load("models", ({ models }) => {
      models.load(layer)
      models.bakeBillboards()
    })
  }

  /** @param {Materials3D} materials */
  showMaterials(materials) {
    this.land.materials = materials
    this.load("materials", ({ terrain }) => terrain.loadMaterials(materials))
  }

  /** @param {Shape3D} shape */
  showShape(shape) {
    this.land.setShape(shape)
    this.load("shape", ({ terrain }) => terrain.loadMesh("whole", shape.mesh))
  }

  /** @param {Light3D} light */
  showLight(light) {
    this.land.light = light
    this.load("light", ({ terrain }) => terrain.loadColours("whole", light.texture))
  }

  /** @param {Near3D | null} near */
  showNear(near) {
    this.land.setNear(near)
    const mesh = this.land.given?.field.mesh
    this.load("near", ({ terrain }) => {
      if (!near || !mesh) return
      terrain.loadMesh("near", mesh)
      terrain.loadColours("near", near.texture)
      if (near.maps) terrain.loadMaps(near.maps)
    })
  }

  // Gives the canvas as many pixels as the quality allows.
  /** @param {Quality} quality @returns {Viewport} */
  resize({ pixels }) {
    const { canvas } = this
    const sides = [canvas.clientWidth, canvas.clientHeight]
    const density = Math.min(devicePixelRatio, Math.sqrt(pixels / (sides[0] * sides[1])))
    const [width, height] = sides.map((side) => Math.round(side * density))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    return [0, 0, width, height]
  }

  /**
   * @param {Viewport} viewport @param {import("./view.js").Pose} pose @param {Quality} quality
   * @param {Air} air
   */
  drawLand(viewport, pose, quality, air) {
    const view = new View(pose, viewport[2], viewport[3])
    this.renderer?.drawLand(viewport, view, this.land, quality, air)
  }
}
