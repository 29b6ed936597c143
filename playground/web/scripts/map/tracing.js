// A sketch over the map, for tracing. It is not part of the recipe, but it survives a reload.

import { context2d, create } from "../dom/query.js"
import { placeOnMap } from "./pictures.js"

// In pixels. A larger one might not fit in the tab's storage.
const LONGEST_SIDE = 1600

/** @param {Page} page @param {Camera} camera */
export function watchTracing(page, camera) {
  const [image, remove] = [page.find("img.tracing"), page.find(".untrace")]
  const input = page.find("input[name=tracing]")
  /** @type {{ playgroundTracing?: string } | Storage} A notebook may hold several apps. */
  const storage = page.component.owns_page ? sessionStorage : {}
  const place = () => camera.bounds && !image.hidden && placeOnMap(image, camera.bounds, camera)
  const show = (/** @type {string} */ url) => {
    image.hidden = remove.hidden = !url
    if (url) image.src = url
    place()
    storage.playgroundTracing = url
  }
  input.onchange = async () => {
    const file = input.files?.[0]
    if (!file) return
    input.value = ""
    const bitmap = await createImageBitmap(file).catch(() => null)
    if (bitmap) show(asUrl(bitmap))
    else page.notice.say({ text: page.phrase("no-sketch", { name: file.name }), problem: true })
  }
  remove.onclick = () => show("")
  camera.watch(place)
  show(storage.playgroundTracing ?? "")
  page.inbox.onLayer("map-bounds", place)
}

// A JPEG has no transparency, so the sketch is drawn over white.
/** @param {ImageBitmap} bitmap */
function asUrl(bitmap) {
  const scale = Math.min(LONGEST_SIDE / Math.max(bitmap.width, bitmap.height), 1)
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale))
  const canvas = create("canvas", { width, height })
  const context = context2d(canvas)
  context.fillStyle = "white"
  context.fillRect(0, 0, width, height)
  context.drawImage(bitmap, 0, 0, width, height)
  return canvas.toDataURL("image/jpeg", 0.85)
}
