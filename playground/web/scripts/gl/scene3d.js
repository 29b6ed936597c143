// The 3D view. It asks for a WebGL context only when first shown, and draws only after a change.

import { watchGestures } from "../dom/gestures.js"
import { find } from "../dom/query.js"
import { Walk } from "../walk/walk.js"
import { Land } from "./land.js"
import { Orbit } from "./orbit.js"
import { AERIAL, Governor, LEVELS, ROUGH } from "./quality.js"
import { Renderer } from "./renderer.js"
import { View } from "./view.js"

/**
 * @typedef {object} Host What the view asks of the page that holds it.
 * @property {() => void} onDraw @property {AbortSignal} [signal] It ends the page's listeners.
 * @property {(box: Box | null) => void} [onFocus] The part that needs finer land.
 * @property {(middle: Point, size: number) => void} [onRoam] Other endless land.
 * @property {(isOn: boolean) => void} onWalk Start or stop walking.
 * @property {(place: [entrance: number, floor: number] | null) => void} [onEnter] A dungeon's floor.
 */

// In milliseconds: how long the camera rests before finer land is asked for, and a finer frame drawn.
const [REST, LONG_REST] = [250, 500]
// In pixels: the side of the tiles in which a snapshot is drawn.
const TILE = 2048

export class Scene3D {
  /** @type {Renderer | null | undefined} Undefined until it is needed, and null without WebGL2. */
  renderer = undefined
  land = new Land()
  governor = new Governor(true)
  /** @type {Map<string, (renderer: Renderer) => void>} Each layer's last upload, for a new context. */
  uploads = new Map()
  /** @type {Box | null} The last that was reported. */
  focus = null
  restTimer = 0
  finishTimer = 0
  isDrawRequested = false
  // When the last frame was drawn, if the next follows it at once.
  drawnAt = 0
  /** @type {Projection & { camera?: View }} As last drawn. */
  view = { project: () => null }

  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    const canvas = find(root, "canvas.solid")
    this.canvas = canvas
    this.noWebGL = find(root, ".no-webgl")
    this.host = host
    this.orbit = new Orbit(canvas, () => {
      this.requestDraw()
      clearTimeout(this.restTimer)
      this.restTimer = setTimeout(() => this.walk.isOn || this.report(), REST)
    })
    this.walk = new Walk(root, this)
    watchGestures(canvas, {
      drag: (...drag) => this.camera.drag(...drag),
      zoom: (...zoom) => this.camera.zoom(...zoom),
    })
    canvas.ondblclick = ({ offsetX, offsetY }) => {
      const spot = this.view.camera && this.land.pick(this.view.camera, [offsetX, offsetY])
      if (spot) this.walk.dropAt(spot)
    }
    new ResizeObserver(() => this.requestDraw()).observe(canvas)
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

  get camera() {
    return this.walk.isOn ? this.walk : this.orbit
  }

  // Tells the host what land the camera needs.
  report() {
    const [{ focus }, { roaming, origin }] = [this.camera, this.orbit]
    if (roaming && !this.walk.isOn) this.host.onRoam?.(...roaming)
    const box = /** @type {Box | null} */ (
      focus?.map((at, side) => at + (origin?.[side % 2] ?? 0)) ?? null
    )
    if (String(box) !== String(this.focus)) this.host.onFocus?.(box)
    this.focus = box
  }

  /** @param {string} name @param {(renderer: Renderer) => void} upload */
  load(name, upload) {
    if (this.renderer === undefined) {
      const gl = this.canvas.getContext("webgl2", { alpha: false, antialias: false })
      this.renderer = gl && new Renderer(gl)
      this.noWebGL.hidden = gl !== null
      this.governor = new Governor(this.hasGpu)
    }
    this.uploads.set(name, upload)
    if (this.renderer) upload(this.renderer)
    this.requestDraw()
  }

  /** @param {Models3D} layer */
  showModels(layer) {
    this.load("models", ({ models }) => {
      models.load(layer)
      models.bakeBillboards()
    })
  }

  /** @param {Models3D} layer */
  showPieces(layer) {
    this.load("pieces", ({ pieces }) => pieces.load(layer))
  }

  /** @param {Materials3D} materials */
  showMaterials(materials) {
    this.land.materials = materials
    this.load("materials", ({ terrain }) => terrain.loadMaterials(materials))
  }

  /** @param {Shape3D} shape */
  showShape(shape) {
    const before = this.land.shape
    this.land.setShape(shape)
    this.load("shape", ({ terrain }) => terrain.loadMesh("whole", shape.mesh))
    this.orbit.follow(shape.extent, shape.heights[1], shape.origin)
    this.walk.follow(before, shape)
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
    if (near) this.walk.outdoors.follow(near)
  }

  requestDraw() {
    if (this.isDrawRequested || !this.isReady) return
    this.isDrawRequested = true
    requestAnimationFrame((now) => {
      this.isDrawRequested = false
      if (this.canvas.clientWidth) this.animate(now)
      if (!this.isDrawRequested) this.drawnAt = 0
    })
  }

  // With a graphics card the water and the grass keep moving. Without, only a walker does.
  /** @param {number} now */
  animate(now) {
    const elapsed = this.drawnAt && now - this.drawnAt
    if (elapsed && this.isClose && !document.hidden) this.governor.note(elapsed)
    this.drawnAt = now
    const isMoving = this.walk.advance(elapsed / 1000)
    const isStirring =
      this.hasGpu && this.isClose && !matchMedia("(prefers-reduced-motion)").matches
    this.draw(this.governor.level)
    clearTimeout(this.finishTimer)
    if (isMoving || isStirring) this.requestDraw()
    else if (this.isClose && !this.land.near?.is_draft)
      this.finishTimer = setTimeout(() => this.draw(this.governor.resting), LONG_REST)
  }

  get isClose() {
    return this.walk.isOn || (this.land.hasMaterials && this.orbit.isClose)
  }

  // The pixel of a point on the ground, if it is ahead of the camera.
  /** @param {number} x @param {number} y */
  onGround(x, y) {
    return this.view.project([x, y, this.land.at(x, y)])
  }

  /** @param {number} level */
  qualityAt(level) {
    if (this.isClose) return LEVELS[level]
    return this.land.shape?.is_rough ? ROUGH : AERIAL
  }

  /** @param {number} level */
  draw(level) {
    const { canvas, renderer } = this
    const [sides, quality] = [[canvas.clientWidth, canvas.clientHeight], this.qualityAt(level)]
    if (!renderer || !sides[0]) return
    const density = Math.min(devicePixelRatio, Math.sqrt(quality.pixels / (sides[0] * sides[1])))
    const [width, height] = sides.map((side) => Math.round(side * density))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.render([0, 0, width, height], quality)
    const { triangles, calls } = renderer.device
    const detail = level === this.governor.resting || !this.isClose ? "full" : "lowered"
    Object.assign(canvas.dataset, { triangles, calls, detail, level })
    this.host.onDraw()
  }

  // The view as a PNG, `size` pixels along its longer side. That may be more than a WebGL canvas
  // can hold, so it is drawn in tiles.
  /** @param {number} size */
  snapshot(size) {
    const { canvas } = this
    const sides = [canvas.clientWidth, canvas.clientHeight]
    const most = Math.min(size, this.renderer?.largestViewport ?? size)
    const [width, height] = sides.map((side) => Math.ceil((most * side) / Math.max(...sides)))
    const [whole, quality] = [new OffscreenCanvas(width, height), this.qualityAt(LEVELS.length - 1)]
    Object.assign(canvas, { width: TILE, height: TILE })
    for (let top = 0; top < height; top += TILE) {
      for (let left = 0; left < width; left += TILE) {
        this.render([-left, top + TILE - height, width, height], quality)
        whole.getContext("2d")?.drawImage(canvas, left, top)
      }
    }
    this.draw(this.governor.resting)
    return whole.convertToBlob()
  }

  /** @param {import("./renderer.js").Viewport} viewport @param {import("./quality.js").Quality} quality */
  render(viewport, quality) {
    const { renderer, land, walk, canvas } = this
    const pose = this.camera.pose(land)
    const view = new View(pose, viewport[2], viewport[3])
    if (walk.indoors) {
      const { floor } = walk.indoors
      renderer?.drawFloor(viewport, view, floor.things, walk.indoors.torchesNear(view.eye), quality)
      this.view = { project: () => null }
      return
    }
    // A snapshot's tiles must show the same moment.
    const air = { time: (this.drawnAt / 1000) % 3600, haze: this.camera.haze, isOnFoot: walk.isOn }
    renderer?.drawLand(viewport, view, land, quality, air)
    const camera = new View(pose, canvas.clientWidth, canvas.clientHeight)
    this.view = {
      camera,
      // From the air a pin shows through a hill, but on foot it would seem to stand on it.
      project: ([x, y, z]) =>
        walk.isOn && land.hides(camera, [x, z + 2, y]) ? null : camera.pixelOf([x, z, y]),
      hides: ([x, y, z]) => land.hides(camera, [x, z, y]),
    }
  }
}
