// The main map, which is either flat or in 3D, and the labels over it.

import { Scene3D } from "../gl/scene3d.js"
import { flatView, Labels } from "./labels.js"

/** @import { Viewports } from "./viewports.js" */

export class MapView {
  /** @type {(() => void)[]} Called when the view has moved. */
  listeners = []
  // True while the 3D view of endless land moves the flat one.
  isRoaming = false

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
    this.scene3d = new Scene3D(
      page.root,
      moved,
      (value) => connection.send({ kind: "set", name: "focus", value, final: true }),
      (middle, size) => {
        const { camera } = this
        this.isRoaming = true
        if (this.is3d) camera.moveTo(middle, size / Math.max(camera.width, camera.height))
        this.isRoaming = false
      },
    )
    const { orbit } = this.scene3d
    const follow = () => this.is3d && orbit.origin && orbit.lookAt(this.camera.box)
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
      this.camera.fit()
      viewports.report()
      this.scene3d.orbit.fit()
      follow()
    }
    inbox.onLayer("labels", (labels) => this.labels.show(labels))
    inbox.onLayer("3d-models", (models) => {
      this.scene3d.showModels(models)
      viewports.hasGpu = this.scene3d.renderer?.hasGpu ?? false
      if (!viewports.hasGpu) viewports.report()
    })
    inbox.onLayer("3d-shape", (shape) => {
      const wasMap = !orbit.origin
      this.scene3d.showShape(shape)
      if (wasMap) follow()
    })
    inbox.onLayer("3d-light", (light) => this.scene3d.showLight(light))
    inbox.onLayer("3d-near", (near) => this.scene3d.showNear(near))
    inbox.onLayer("in-3d", (isOn) => {
      // The 3D view opens on the part that the flat map was zoomed to.
      if (isOn && !this.is3d && (orbit.origin || !this.camera.isFitted))
        orbit.lookAt(this.camera.box)
      page.setMode("in-3d", isOn)
    })
  }

  get is3d() {
    return this.page.plots.classList.contains("in-3d")
  }

  /** @type {ProjectGround} */
  project = (at) => (this.is3d ? this.scene3d.onGround(...at) : this.camera.inPixels(at))
}
