// The 3D view: its cameras, and when and how finely it is drawn. It draws only after a change.

import { watchGestures } from "../dom/gestures.js"
import { find } from "../dom/query.js"
import { Walk } from "../walk/walk.js"
import { LandCanvas } from "./land_canvas.js"
import { Orbit } from "./orbit.js"
import { AERIAL, Governor, LEVELS, ROUGH } from "./quality.js"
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

export class Scene3D extends LandCanvas {
  governor = new Governor(true)
  /** @type {LandCanvas | null} Another map, which is seen from the same place. */
  beside = null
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
    super(canvas)
    this.onChange = () => this.requestDraw()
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

  connect() {
    super.connect()
    this.noWebGL.hidden = this.renderer !== null
    this.governor = new Governor(this.hasGpu)
  }

  /** @param {LandCanvas} other */
  compareWith(other) {
    this.beside = other
    other.onChange = this.onChange
  }

  /** @param {Models3D} layer */
  showPieces(layer) {
    this.load("pieces", ({ pieces }) => pieces.load(layer))
  }

  /** @param {Shape3D} shape */
  showShape(shape) {
    const before = this.land.shape
    super.showShape(shape)
    this.orbit.follow(shape.extent, shape.heights[1], shape.origin)
    this.walk.follow(before, shape)
  }

  /** @param {Near3D | null} near */
  showNear(near) {
    super.showNear(near)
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
    const [{ canvas, renderer, beside }, quality] = [this, this.qualityAt(level)]
    if (!renderer || !canvas.clientWidth) return
    this.render(this.resize(quality), quality)
    if (beside?.isReady && beside.canvas.clientWidth)
      beside.drawLand(beside.resize(quality), this.camera.pose(beside.land), quality, this.air)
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

  // A snapshot's tiles must show the same moment.
  get air() {
    return { time: (this.drawnAt / 1000) % 3600, haze: this.camera.haze, isOnFoot: this.walk.isOn }
  }

  /** @param {import("./renderer.js").Viewport} viewport @param {import("./quality.js").Quality} quality */
  render(viewport, quality) {
    const { renderer, land, walk, canvas } = this
    const { indoors } = walk
    if (indoors) {
      const view = new View(walk.poseIndoors(), viewport[2], viewport[3])
      renderer?.drawFloor(
        viewport,
        view,
        indoors.floor.things,
        indoors.torchesNear(view.eye),
        quality,
      )
      this.view = { project: () => null }
      return
    }
    const pose = this.camera.pose(land)
    this.drawLand(viewport, pose, quality, this.air)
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
