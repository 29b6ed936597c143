// The map's pictures lie on plain canvases under Bokeh's plots, so a new one repaints no plot.

/** @import { Camera } from "./camera.js" */
/** @import { Box, Layers, Picture } from "../messages" */
/** @import { Page } from "../shell/page.js" */

export class Pictures {
  /** @type {Map<HTMLCanvasElement, Box>} Where each lies on the map. */
  boxes = new Map()

  /**
   * @param {Page} page
   * @param {Camera} camera
   */
  constructor(page, camera) {
    this.camera = camera
    this.canvases = new Map(page.findAll("[data-map]").map((each) => [each.dataset.map, each]))
    camera.watch(() => {
      for (const canvas of this.boxes.keys()) this.place(canvas)
    })
  }

  /** What shows each layer, once it is decoded. */
  get showers() {
    return Object.fromEntries(
      [...this.canvases].map(([name, canvas]) => [name, (picture) => this.show(canvas, picture)]),
    )
  }

  /**
   * The same layers, with each picture as a bitmap. The browser decodes them on other threads.
   * @param {Layers} layers
   */
  async decoded(layers) {
    const entries = Object.entries(layers).map(async ([name, content]) => [
      name,
      content && this.canvases.has(name) ? await decode(/** @type {Picture} */ (content)) : content,
    ])
    return Object.fromEntries(await Promise.all(entries))
  }

  show(canvas, picture) {
    canvas.toggleAttribute("hidden", !picture)
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture?.bitmap ?? null)
    if (!picture || String(picture.box) === String(this.boxes.get(canvas))) return
    this.boxes.set(canvas, picture.box)
    this.place(canvas)
  }

  place(canvas) {
    placeOnMap(canvas, this.boxes.get(canvas), this.camera)
  }
}

/** @param {Camera} camera */
export function placeOnMap(element, box, camera) {
  const [[west, north, east, south], [left, top, right, bottom]] = [box, camera.box]
  const across = (metres) => `${(100 * metres) / (right - left)}%`
  const down = (metres) => `${(100 * metres) / (bottom - top)}%`
  Object.assign(element.style, {
    left: across(west - left),
    top: down(north - top),
    width: across(east - west),
    height: down(south - north),
  })
}

/** @param {Picture} picture */
async function decode({ box, jpeg, pixels }) {
  const source = jpeg
    ? new Blob([jpeg])
    : new ImageData(
        new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length),
        pixels.shape[1],
      )
  return { box, bitmap: await createImageBitmap(source) }
}
