// A sketch that shows through the map, for tracing. It is no part of the recipe, but outlasts a reload.

import { placeOnMap } from "./pictures.js"

/** @import { Camera } from "./camera.js" */
/** @import { Page } from "../shell/page.js" */

// In pixels. A larger one might not fit in the tab's storage.
const LONGEST_SIDE = 1600

/**
 * Gives a function to call when the map's bounds change.
 * @param {Page} page
 * @param {Camera} camera
 * @param {Storage | Record<string, string>} storage
 */
export function watchTracing(page, camera, storage) {
  const [image, input, remove] = [".tracing", "[name=tracing]", ".untrace"].map((each) =>
    page.find(each),
  )
  const place = () => camera.bounds && !image.hidden && placeOnMap(image, camera.bounds, camera)
  const show = (url) => {
    image.hidden = remove.hidden = !url
    if (url) image.src = url
    place()
    storage.playgroundTracing = url
  }
  input.onchange = async () => {
    const [file] = input.files
    input.value = ""
    const bitmap = await createImageBitmap(file).catch(() => null)
    if (bitmap) show(asUrl(bitmap))
    else page.notice.say({ text: page.phrase("no-sketch", { name: file.name }), problem: true })
  }
  remove.onclick = () => show("")
  camera.watch(place)
  show(storage.playgroundTracing ?? "")
  return place
}

// On white, as a clear sketch's lines were drawn.
function asUrl(bitmap) {
  const scale = Math.min(LONGEST_SIDE / Math.max(bitmap.width, bitmap.height), 1)
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale))
  const canvas = Object.assign(document.createElement("canvas"), { width, height })
  const context = canvas.getContext("2d")
  context.fillStyle = "white"
  context.fillRect(0, 0, width, height)
  context.drawImage(bitmap, 0, 0, width, height)
  return canvas.toDataURL("image/jpeg", 0.85)
}
