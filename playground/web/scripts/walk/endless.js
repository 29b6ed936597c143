// Walking in the exported page of endless land, whose worker makes what lies round the walker.

import { withBitmaps } from "../gl/device.js"
import { Scene3D } from "../gl/scene3d.js"

/** @typedef {{ models: Models3D, materials: Materials3D, light: Omit<Light3D, "texture"> }} Looks */

export class EndlessWalk {
  // Only the answer to the last request is shown.
  requests = 0
  seed = 0

  /**
   * @param {HTMLElement} root @param {Worker} worker @param {Looks} looks
   * @param {(isOn: boolean) => void} onWalk
   */
  constructor(root, worker, looks, onWalk) {
    this.worker = worker
    this.looks = looks
    this.scene = new Scene3D(root, { onDraw() {}, onWalk, onFocus: (box) => box && this.show(box) })
  }

  /** @param {number} seed @param {number[]} spot */
  async start(seed, [x, y]) {
    const { scene, looks } = this
    this.seed = seed
    if (!scene.uploads.size) {
      scene.showModels(await withBitmaps(looks.models))
      scene.showMaterials(await withBitmaps(looks.materials))
    }
    if (!(await this.show([x - 1, y - 1, x + 1, y + 1]))) return
    scene.focus = null
    scene.walk.resume([x, y, scene.walk.stance?.[2] ?? 0, 3])
    scene.walk.turn(true)
  }

  // Returns where the walker was.
  stop() {
    const { stance } = this.scene.walk
    this.requests++
    this.scene.walk.turn(false)
    return stance
  }

  /** @param {Box} focus */
  async show(focus) {
    const { scene, seed } = this
    const { port1, port2 } = new MessageChannel()
    const request = ++this.requests
    this.worker.postMessage({ seed, focus }, [port2])
    const { data } = await new Promise((resolve) => {
      port1.onmessage = resolve
    })
    if (request !== this.requests) return false
    const { shape, texture, near } = withShapes(data)
    scene.showShape(shape)
    scene.showLight({ ...this.looks.light, texture })
    scene.showNear(near)
    return true
  }
}

// A message drops an array's own properties, so each comes beside its shape.
/** @param {Record<string, never>} tree @returns {{ shape: Shape3D, texture: Pixels, near: Near3D }} */
function withShapes(tree) {
  if ("array" in tree) return Object.assign(tree.array, { shape: tree.shape })
  const isBranch = (/** @type {unknown} */ value) => value?.constructor === Object
  const entries = Object.entries(tree).map(([name, value]) => [
    name,
    isBranch(value) ? withShapes(value) : value,
  ])
  return Object.fromEntries(entries)
}
