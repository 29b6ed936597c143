// The map's pictures lie on plain canvases under Bokeh's plots, so a new one repaints no plot.

import { create } from "../dom/query.js"

const FADE_MILLISECONDS = 120

/** @param {Page} page @param {Camera} camera */
export function watchPictures(page, camera) {
  for (const canvas of page.findAll("canvas[data-map]")) {
    const name = canvas.dataset.map ?? ""
    /** @type {Box | null} Where it lies on the map. */
    let box = null
    // In pixels. A canvas that is handed a bitmap keeps its own width and height.
    let size = { width: 0, height: 0 }
    const fading = create("canvas", { className: "fading" })
    const place = () => {
      for (const each of [canvas, fading]) if (box) placeOnMap(each, box, camera)
    }
    camera.watch(place)
    page.inbox.decoders[name] = decode
    page.inbox.onMarkedLayer(name, (/** @type {Awaited<ReturnType<decode>>} */ picture) => {
      // Only the gullies follow a sharp frame. Any other frame must not be hidden by a fade.
      fading.remove()
      if (picture && !canvas.hidden && name === "land" && page.plots.dataset.detail === "sharp")
        if (String(picture.box) === String(box)) fadeOut(canvas, Object.assign(fading, size))
      canvas.hidden = !picture
      if (picture) size = { width: picture.bitmap.width, height: picture.bitmap.height }
      canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture?.bitmap ?? null)
      if (!picture || String(picture.box) === String(box)) return
      box = picture.box
      place()
    })
  }
}

// Lays a copy of the picture over the canvas, which fades to show the next.
/** @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} copy */
function fadeOut(canvas, copy) {
  copy.getContext("2d")?.drawImage(canvas, 0, 0)
  canvas.after(copy)
  copy.animate({ opacity: [1, 0] }, FADE_MILLISECONDS).onfinish = () => copy.remove()
}

/** @param {HTMLElement} element @param {Box} box @param {Camera} camera */
export function placeOnMap(element, box, camera) {
  const [[west, north, east, south], [left, top, right, bottom]] = [box, camera.box]
  const across = (/** @type {number} */ metres) => `${(100 * metres) / (right - left)}%`
  const down = (/** @type {number} */ metres) => `${(100 * metres) / (bottom - top)}%`
  Object.assign(element.style, {
    left: across(west - left),
    top: down(north - top),
    width: across(east - west),
    height: down(south - north),
  })
}

// The browser makes the bitmap on another thread.
/** @param {Picture | null} picture */
async function decode(picture) {
  if (!picture) return null
  const source = "jpeg" in picture ? new Blob([picture.jpeg]) : asImageData(picture.pixels)
  return { box: picture.box, bitmap: await createImageBitmap(source) }
}

/** @param {Pixels} pixels */
function asImageData({ buffer, byteOffset, length, shape }) {
  return new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), shape[1])
}
