// The map's pictures lie on plain canvases under Bokeh's plots, so a new one repaints no plot.

/** @param {Page} page @param {Camera} camera */
export function watchPictures(page, camera) {
  for (const canvas of page.findAll("canvas[data-map]")) {
    const name = canvas.dataset.map ?? ""
    /** @type {Box | null} Where it lies on the map. */
    let box = null
    const place = () => box && placeOnMap(canvas, box, camera)
    camera.watch(place)
    page.inbox.decoders[name] = decode
    page.inbox.onMarkedLayer(name, (/** @type {Awaited<ReturnType<decode>>} */ picture) => {
      canvas.hidden = !picture
      canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture?.bitmap ?? null)
      if (!picture || String(picture.box) === String(box)) return
      box = picture.box
      place()
    })
  }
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
