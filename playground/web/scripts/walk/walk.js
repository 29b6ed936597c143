// The 3D view on foot: the walker as its camera, and the land that it needs.

import { find } from "../dom/query.js"
import { CLOSE } from "../gl/orbit.js"
import { basisOf } from "../gl/view.js"
import { Doors } from "./doors.js"
import { hasRoom, openCellsNear, speedIn } from "./ground.js"
import { Input } from "./input.js"
import { Outdoors } from "./places.js"
import { showStatus } from "./status.js"
import { DEGREE, EYES, Walker } from "./walker.js"

/** @import { Indoors } from "./places.js" */
/** @import { Scene3D } from "../gl/scene3d.js" */

// As a share of the finer land's side: how far the walker strays before new land is asked for.
const STRAY = 0.12
// In seconds.
const [LONGEST_FRAME, LONGEST_STEP] = [0.3, 0.05]
const RADIANS_A_PIXEL = 0.004

export class Walk {
  isOn = false
  walker = new Walker()
  /** @type {Indoors | null} */
  indoors = null
  /** @type {Box | null} The land that it needs. */
  focus = null
  /** @type {number[] | null} The stance in which it is to begin, if not the middle of the view. */
  wanted = null
  // True from a drop until the travel model has said whether one can stand there.
  isLanding = false
  doors = new Doors(this)

  /** @param {HTMLElement} root @param {Scene3D} scene */
  constructor(root, scene) {
    this.scene = scene
    this.outdoors = new Outdoors(scene, () => {
      this.doors.followEntrance()
      this.land()
    })
    this.input = new Input(root, this, scene.host.signal)
    this.status = find(root, ".on-foot-controls output")
    this.hint = find(root, ".on-foot-controls .hint")
    this.flying = find(root, ".on-foot-controls button.fly")
    this.flying.onclick = () => this.toggleFlying()
  }

  get place() {
    return this.indoors ?? this.outdoors
  }

  get haze() {
    return 0.5 / Math.max(this.scene.orbit.size, 1400)
  }

  moved() {
    this.scene.requestDraw()
  }

  leave() {
    this.scene.host.onWalk(false)
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    const { scene, walker } = this
    if (isOn === this.isOn) return
    if (this.indoors) this.doors.comeOut()
    this.isOn = isOn
    this.input.held.clear()
    if (isOn) {
      Object.assign(walker, { yaw: scene.orbit.yaw, pitch: 0.05 })
      this.begin()
      scene.canvas.focus({ preventScroll: true })
    } else {
      scene.orbit.hover(walker.spot, walker.yaw)
    }
  }

  // It may have to wait for the land, if the view was flat.
  begin() {
    if (!this.scene.land.shape) return
    this.setFlying(false)
    const { target, origin = [0, 0] } = this.scene.orbit
    const [x, y, yaw, pitch, ...below] = this.wanted ?? []
    if (this.wanted)
      Object.assign(this.walker, { yaw: 0, pitch: 0 }).look(yaw * DEGREE, pitch * DEGREE)
    const spot = this.wanted ? [x - origin[0], y - origin[1]] : this.scene.land.ashore(target)
    this.wanted = null
    this.putDown([spot[0], spot[1]])
    this.doors.resume(below)
  }

  /** @param {Point} spot On the land. */
  putDown(spot) {
    Object.assign(this, { indoors: null, focus: null, isLanding: true })
    this.doors.mayPass = false
    this.walker.standAt(spot, this.outdoors)
    this.land()
    this.moved()
  }

  // Its x and y on the land, and its heading and tilt in degrees. In a dungeon those are at the
  // entrance, and the doors' own stance follows them.
  get stance() {
    if (!this.isOn) return null
    const { spot, yaw } = this.indoors ? this.doors.exit : this.walker
    return this.wanted ?? [...this.stanceAt(spot, yaw, this.walker.pitch), ...this.doors.stance]
  }

  /** @param {Point} spot @param {number} yaw @param {number} pitch */
  stanceAt([x, y], yaw, pitch) {
    const [west, north] = this.scene.orbit.origin ?? [0, 0]
    return [x + west, y + north, (yaw / DEGREE) % 360, pitch / DEGREE]
  }

  /** @param {number[]} stance */
  resume(stance) {
    this.wanted = stance
    if (this.isOn) this.begin()
    else this.scene.host.onWalk(true)
  }

  /** @param {Point} spot */
  dropAt(spot) {
    this.resume(this.stanceAt(spot, (this.isOn ? this.walker : this.scene.orbit).yaw, 0.05))
  }

  // One that was dropped in the sea, on a ledge or in a wall goes to the nearest open ground.
  land() {
    const { walker, outdoors } = this
    const [{ land }, { speeds }] = [this.scene, outdoors]
    const spot = land.inNear(walker.spot)
    if (this.indoors || !(this.isLanding && speeds && land.fine?.holds(...spot))) return
    if (speedIn(speeds, ...spot) === null) return
    this.isLanding = false
    const isOpen = (/** @type {Point} */ at) =>
      hasRoom(speeds, at) && outdoors.footingAt(at, -Infinity) !== null
    const open = isOpen(spot) ? spot : openCellsNear(speeds, spot).find(isOpen)
    walker.standAt(this.onMap(open ?? spot), outdoors)
  }

  // Endless land has no edges, and a wrapped map only two.
  /** @param {Point} spot */
  onMap(spot) {
    const { land, orbit } = this.scene
    return land.whole && !orbit.origin ? orbit.onMap(land.whole.wrapped(spot)) : spot
  }

  // It keeps its place when endless land moves its origin, and its tile when a map is rescaled.
  /** @param {Shape3D | null} before @param {Shape3D} after */
  follow(before, after) {
    if (!this.isOn) return
    if (!before) return this.begin()
    if (!before.origin !== !after.origin) {
      // A map and endless land have no place in common.
      Object.assign(this, { isOn: false, indoors: null })
      return this.leave()
    }
    const [from, to] = [before.origin, after.origin]
    if (String(from ?? before.extent) === String(to ?? after.extent)) return
    /** @param {number} at @param {number} side */
    const moved = (at, side) =>
      from && to
        ? at + from[side % 2] - to[side % 2]
        : (at * after.extent[side % 2]) / before.extent[side % 2]
    const outside = this.indoors ? this.doors.exit : this.walker
    outside.spot = [moved(outside.spot[0], 0), moved(outside.spot[1], 1)]
    this.focus = from && this.focus ? /** @type {Box} */ (this.focus.map(moved)) : null
    Object.assign(this.outdoors, { speeds: null, entrances: [] })
  }

  toggleFlying() {
    this.setFlying(!this.walker.isFlying && !this.indoors)
    if (this.walker.isFlying) this.walker.feet += 2
    else if (!this.indoors) this.dropAt(this.walker.spot)
    this.moved()
  }

  /** @param {boolean} isFlying */
  setFlying(isFlying) {
    this.walker.isFlying = isFlying
    this.flying.ariaPressed = String(isFlying)
  }

  /** @param {number} across @param {number} down */
  drag(across, down) {
    this.walker.look(across * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL)
    this.moved()
  }

  // The wheel, or a pinch, raises or lowers a flyer.
  /** @param {number} factor @param {Point} [_at] */
  zoom(factor, _at) {
    const { walker } = this
    if (walker.isFlying)
      walker.feet += (1 / factor - 1) * (8 + walker.feet - this.scene.land.at(...walker.spot))
    this.moved()
  }

  // Returns whether the next frame is needed.
  /** @param {number} seconds */
  advance(seconds) {
    const { walker, indoors, scene } = this
    if (!this.isOn || !scene.land.shape) return false
    // In short steps, so that a slow frame does not carry it past a key or a doorway.
    const time = Math.min(seconds, LONGEST_FRAME)
    const steps = Math.max(Math.ceil(time / LONGEST_STEP), 1)
    let isMoving = false
    for (let step = 0; step < steps; step++) {
      isMoving = walker.advance(this.input.intent, time / steps, this.place)
      if (!indoors) walker.spot = this.onMap(walker.spot)
      indoors?.reach(walker.spot)
      this.doors.passThrough()
    }
    if (!indoors) this.keepLandNear()
    showStatus(this.status, this)
    this.flying.hidden = Boolean(indoors)
    this.hint.hidden ||= Boolean(this.input.intent.ahead)
    return isMoving
  }

  keepLandNear() {
    const { walker, focus } = this
    const [x, y] = walker.spot
    // From higher up it sees farther, and needs less detail.
    const height = walker.feet - this.scene.land.at(x, y)
    const side = CLOSE * 2 ** Math.max(Math.ceil(Math.log2(Math.max(height, 1) / 110)), 0)
    const strayed = focus
      ? Math.hypot(x - (focus[0] + focus[2]) / 2, y - (focus[1] + focus[3]) / 2)
      : Infinity
    if (focus && strayed < STRAY * side && Math.abs(focus[2] - focus[0] - side) < 1) return
    this.focus = [x - side / 2, y - side / 2, x + side / 2, y + side / 2]
    this.scene.report()
  }

  // On another map's land it is as high above the ground. From a dungeon, it is at the entrance.
  /** @param {import("../gl/land.js").Land} land */
  pose(land) {
    const { spot, yaw } = this.indoors ? this.doors.exit : this.walker
    const own = this.indoors ? EYES : this.walker.eyes - this.scene.land.at(...spot)
    const height = land === this.scene.land ? own : Math.max(own, EYES)
    return this.poseAt(spot, land.at(...spot) + height, yaw, Math.max(height - EYES, 0))
  }

  poseIndoors() {
    return this.poseAt(this.walker.spot, this.walker.eyes, this.walker.yaw, 0)
  }

  /**
   * @param {Point} spot @param {number} level @param {number} yaw
   * @param {number} height Of its feet above the ground. @returns {import("../gl/view.js").Pose}
   */
  poseAt([x, y], level, yaw, height) {
    const planes = [0.15 + height / 50, 2 * (this.scene.orbit.size + height) + 100]
    return { basis: basisOf(yaw, this.walker.pitch), eye: [x, level, y], planes, zoom: 1.45 }
  }
}
