// The main map, which is either flat or in 3D, and the labels over it.

import { withBitmaps } from "../gl/device.js"
import { LandCanvas } from "../gl/land_canvas.js"
import { Scene3D } from "../gl/scene3d.js"
import { walkerMarks } from "../walk/marks.js"
import { flatView, Labels } from "./labels.js"

/** @import { Viewports } from "./viewports.js" */

// In milliseconds.
const STANDING = 300

export class MapView {
  /** @type {(() => void)[]} Called when the view has moved. */
  listeners = []
  // True while the 3D view of endless land moves the flat one.
  isRoaming = false
  stanceTimer = 0

  /** @param {Page} page @param {Controls} controls @param {Viewports} viewports */
  constructor(page, controls, viewports) {
    const { inbox, connection } = page
    const moved = () => {
      this.labels.place()
      for (const listener of this.listeners) listener()
    }
    this.page = page
    this.camera = viewports.map
    this.camera.watch(moved)
    /** @param {string} name @returns {(value: unknown) => void} */
    const setter = (name) => (value) => connection.send({ kind: "set", name, value, final: true })
    this.scene3d = new Scene3D(page.root, {
      signal: page.signal,
      onDraw: () => {
        moved()
        markWalker()
        this.noteStance(viewports.places)
      },
      onFocus: setter("focus"),
      onWalk: setter("on_foot"),
      onEnter: setter("underground"),
      onRoam: (middle, size) => {
        const { camera } = this
        this.isRoaming = true
        if (this.is3d) camera.moveTo(middle, size / Math.max(camera.width, camera.height))
        this.isRoaming = false
      },
    })
    const { orbit, walk } = this.scene3d
    const markWalker = walkerMarks(page, viewports, walk)
    const follow = () => this.is3d && !walk.isOn && orbit.origin && orbit.lookAt(this.camera.box)
    this.camera.watch(() => this.isRoaming || queueMicrotask(follow))
    this.labels = new Labels(
      page.find(".labels"),
      () => (this.is3d ? this.scene3d.view : flatView(this.camera)),
      (place, number, name) => connection.send({ kind: "rename", place, number, name }),
    )
    for (const name of ["tool", "edit"]) {
      controls.watch(name, () => {
        const { tool, edit } = controls.values
        this.labels.allowRenaming(tool === "edit" && edit === "rename")
      })
    }
    page.find(".fit").onclick = () => {
      walk.turn(false)
      walk.leave()
      this.camera.fit()
      viewports.report()
      this.scene3d.orbit.fit()
      follow()
    }
    inbox.onLayer("labels", (labels) => this.labels.show(labels))
    // This comes before the shape itself, which gives the orbit its origin.
    inbox.onLayer("3d-shape", () => orbit.origin || queueMicrotask(follow))
    const pinned = new LandCanvas(page.find("canvas.solid-pinned"))
    this.scene3d.compareWith(pinned)
    feed(inbox, "", this.scene3d)
    feed(inbox, "pinned-", pinned)
    inbox.decoders["3d-pieces"] = withBitmaps
    inbox.onLayer("3d-pieces", (pieces) => this.scene3d.showPieces(pieces))
    inbox.onLayer("3d-floor", (floor) => {
      if (floor && "refusal" in floor) page.notice.say({ text: floor.refusal, problem: true })
      walk.doors.showFloor(floor)
    })
    inbox.onLayer("on-foot", (isOn) => {
      page.setMode("on-foot", isOn)
      // After the rest of the frame, whose land it may need.
      queueMicrotask(() => {
        walk.turn(isOn)
        markWalker()
        this.noteStance(viewports.places)
      })
    })
    inbox.on("frame", ({ serial, is_last }) => {
      const { places } = viewports
      if (!(places.isStanceWanted && places.stance && is_last && serial === connection.serial))
        return
      places.isStanceWanted = false
      walk.resume(places.stance)
    })
    inbox.onLayer("3d-models", () => {
      viewports.hasGpu = this.scene3d.hasGpu
      if (!viewports.hasGpu) viewports.report()
    })
    inbox.onLayer("in-3d", (isOn) => {
      // The 3D view opens on the part that the flat map was zoomed to.
      if (isOn && !this.is3d && (orbit.origin || !this.camera.isFitted))
        orbit.lookAt(this.camera.box)
      page.setMode("in-3d", isOn)
    })
  }

  // The link follows the walker only once it stops, since writing an address holds up a frame.
  /** @param {Viewports["places"]} places */
  noteStance(places) {
    const { stance } = this.scene3d.walk
    if (places.isStanceWanted || String(stance) === String(places.stance)) return
    places.stance = stance
    clearTimeout(this.stanceTimer)
    this.stanceTimer = setTimeout(() => places.onChange(), STANDING)
  }

  get is3d() {
    return this.page.plots.classList.contains("in-3d")
  }

  /** @type {ProjectGround} */
  project = (at) => (this.is3d ? this.scene3d.onGround(...at) : this.camera.inPixels(at))
}

/** @param {Page["inbox"]} inbox @param {"" | "pinned-"} prefix @param {LandCanvas} canvas */
function feed(inbox, prefix, canvas) {
  for (const name of ["3d-models", "3d-materials"]) inbox.decoders[prefix + name] = withBitmaps
  inbox.onLayer(`${prefix}3d-models`, (models) => canvas.showModels(models))
  inbox.onLayer(`${prefix}3d-materials`, (materials) => canvas.showMaterials(materials))
  inbox.onLayer(`${prefix}3d-shape`, (shape) => canvas.showShape(shape))
  inbox.onLayer(`${prefix}3d-light`, (light) => canvas.showLight(light))
  inbox.onLayer(`${prefix}3d-near`, (near) => canvas.showNear(near))
}
