// The 3D view. It asks for a WebGL context only when first shown, and draws only after a change.

import { find } from "../dom/query.js"
import { Orbit } from "./orbit.js"
import { Renderer } from "./renderer.js"

// In milliseconds: how long the camera rests before finer land is asked for.
const REST = 250
// In pixels: the side of the tiles in which a snapshot is drawn.
const TILE = 2048
// With no graphics card, a draft is drawn in so many pixels and stretched.
const ROUGH_PIXELS = 300 ** 2
// The fractions of a line of sight at which land is looked for. They stop short of its end, or a
// label would hide behind its own hill.
const SIGHT_SAMPLES = Array.from({ length: 30 }, (_, step) => (step + 1) / 32)

export class Scene3D {
  /** @type {Renderer | null | undefined} Undefined until it is needed, and null without WebGL2. */
  renderer = undefined
  /** @type {Layers["3d-models"]} */
  models = []
  /** @type {Shape3D | null} */
  shape = null
  /** @type {Light3D | null} */
  light = null
  /** @type {Layers["3d-near"]} */
  near = null
  /** @type {Box | null} The last that was reported. */
  focus = null
  restTimer = 0
  isDrawRequested = false
  /** @type {Projection} As last drawn. */
  view = { project: () => null }

  /**
   * @param {HTMLElement} root @param {() => void} onDraw
   * @param {(box: Box | null) => void} [onFocus] Called with the part that needs finer land.
   * @param {(middle: Point, size: number) => void} [onRoam] Called for other endless land.
   */
  constructor(root, onDraw, onFocus, onRoam) {
    const canvas = find(root, "canvas.solid")
    this.canvas = canvas
    this.noWebGL = find(root, ".no-webgl")
    this.onDraw = onDraw
    this.orbit = new Orbit(canvas, () => {
      this.requestDraw()
      clearTimeout(this.restTimer)
      this.restTimer = setTimeout(() => {
        const { focus, roaming } = this.orbit
        if (roaming) onRoam?.(...roaming)
        if (String(focus) !== String(this.focus)) onFocus?.(focus)
        this.focus = focus
      }, REST)
    })
    new ResizeObserver(() => this.requestDraw()).observe(canvas)
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault())
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = undefined
      this.showModels(this.models)
      if (this.shape) this.showShape(this.shape)
      if (this.light) this.showLight(this.light)
      this.showNear(this.near)
    })
  }

  get isReady() {
    return Boolean(this.renderer && this.shape && this.light)
  }

  start() {
    if (this.renderer === undefined) {
      const gl = this.canvas.getContext("webgl2", { alpha: false })
      this.renderer = gl && new Renderer(gl)
      this.noWebGL.hidden = gl !== null
    }
    return this.renderer
  }

  /** @param {Layers["3d-models"]} models */
  showModels(models) {
    this.models = models
    this.start()?.loadModels(models)
  }

  /** @param {Shape3D} shape */
  showShape(shape) {
    this.start()?.loadShape(shape)
    if (!this.renderer) return
    this.shape = shape
    this.orbit.follow(shape.extent, shape.heights[1], shape.origin)
    this.requestDraw()
  }

  /** @param {Light3D} light */
  showLight(light) {
    this.light = light
    this.start()?.loadLight(light)
    this.requestDraw()
  }

  /** @param {Layers["3d-near"]} near */
  showNear(near) {
    this.near = near
    if (near) this.renderer?.loadNear(near)
    this.requestDraw()
  }

  requestDraw() {
    if (this.isDrawRequested || !this.isReady) return
    this.isDrawRequested = true
    requestAnimationFrame(() => {
      this.isDrawRequested = false
      if (this.canvas.clientWidth) this.draw()
    })
  }

  // The pixel of a point on the ground, if it is ahead of the camera.
  /** @param {number} x @param {number} y */
  onGround(x, y) {
    return this.shape && this.view.project([x, y, groundAt(this.shape, x, y)])
  }

  draw() {
    const { canvas } = this
    const sides = [canvas.clientWidth, canvas.clientHeight]
    const most = this.shape?.is_rough ? ROUGH_PIXELS : Infinity
    const density = Math.min(devicePixelRatio, Math.sqrt(most / (sides[0] * sides[1])))
    const [width, height] = sides.map((side) => Math.round(side * density))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.view = this.render([0, 0, width, height], density)
    this.onDraw()
  }

  // The view as a PNG, `size` pixels along its longer side. That may be more than a WebGL canvas
  // can hold, so it is drawn in tiles.
  /** @param {number} size */
  snapshot(size) {
    const { canvas } = this
    const sides = [canvas.clientWidth, canvas.clientHeight]
    const most = Math.min(size, this.renderer?.largestViewport ?? size)
    const [width, height] = sides.map((side) => Math.ceil((most * side) / Math.max(...sides)))
    const whole = new OffscreenCanvas(width, height)
    Object.assign(canvas, { width: TILE, height: TILE })
    for (let top = 0; top < height; top += TILE) {
      for (let left = 0; left < width; left += TILE) {
        this.render([-left, top + TILE - height, width, height])
        whole.getContext("2d")?.drawImage(canvas, left, top)
      }
    }
    this.draw()
    return whole.convertToBlob()
  }

  /** @param {import("./renderer.js").Viewport} viewport @returns {Projection} */
  render(viewport, density = devicePixelRatio) {
    const { renderer, shape, light, orbit } = this
    if (!renderer || !shape || !light) return this.view
    const [, , width, height] = viewport
    const { basis, eye } = orbit.pose((x, y) => groundAt(shape, x, y))
    const scale = 2.4 * Math.min(width, 1.1 * height)
    const planes = [orbit.distance / 30, orbit.distance + 2 * orbit.size]
    const projection = [scale / width, scale / height, ...planes]
    // Finer land that was made for another map or hour is left out until it is replaced.
    const near = this.near?.version === light.version ? this.near : null
    renderer.draw(viewport, { basis, eye, projection }, shape, light, near)
    return {
      project(at) {
        const [right, up, ahead] = [0, 3, 6].map((first) =>
          at.reduce((sum, value, axis) => sum + (value - eye[axis]) * basis[first + axis], 0),
        )
        const [x, y] = [width + (scale * right) / ahead, height - (scale * up) / ahead]
        return ahead > 0 ? [x / 2 / density, y / 2 / density] : null
      },
      hides: (at) =>
        SIGHT_SAMPLES.some((share) => {
          const [x, y, z] = eye.map((from, axis) => from + (at[axis] - from) * share)
          const isOverMap = x > 0 && y > 0 && x < shape.extent[0] && y < shape.extent[1]
          return isOverMap && z < groundAt(shape, x, y)
        }),
    }
  }
}

// The height of the nearest vertex.
/** @param {Shape3D} shape @param {number} x @param {number} y */
function groundAt({ mesh, extent }, x, y) {
  const [rows, columns] = mesh.shape
  const row = Math.round(Math.min(Math.max(y / extent[1], 0), 1) * (rows - 1))
  const column = Math.round(Math.min(Math.max(x / extent[0], 0), 1) * (columns - 1))
  return mesh[2 * (row * columns + column)]
}
