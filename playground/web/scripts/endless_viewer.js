// The exported page of endless land, which makes that land itself.

import { bytesOf } from "./dom/base64.js"
import { drawScale } from "./dom/elements.js"
import { context2d, find } from "./dom/query.js"
import { PanZoom } from "./map/pan_zoom.js"
import { Tiles } from "./map/tiles.js"

/**
 * @typedef {object} Content What `exporters/native/page.py` puts in the page.
 * @property {string} wasm @property {string} settings @property {string} worker
 * @property {object} looks @property {Bounds} home @property {number} spacing
 */

const MOST_WORKERS = 3

const form = find(document, "form")
const [seed, { camera }] = [find(form, "input[name=seed]"), new PanZoom(find(form, ".flat"))]
/** @type {Content} */
const content = JSON.parse(find(document, "#content").textContent)
const given = { ...content.looks, wasm: bytesOf(content.wasm), settings: bytesOf(content.settings) }
const workers = Array.from(
  { length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) },
  () => {
    const worker = new Worker(content.worker, { type: "module" })
    worker.postMessage(given)
    return worker
  },
)
const tiles = new Tiles(context2d(find(form, "canvas")), camera, workers, content.spacing)

camera.watch(() => {
  const [left, top, right, bottom] = camera.box
  const [x, y] = [left + right, top + bottom].map((sum) => Math.round(sum / 2).toLocaleString())
  find(form, ".summary").textContent = `x ${x} m, y ${y} m`
  drawScale(find(form, ".scale"), camera.pixel)
})
camera.follow(content.home)
find(form, ".fit").onclick = () => camera.fit()
form.onsubmit = () => false
seed.onchange = () => seed.reportValidity() && tiles.show(seed.valueAsNumber)
tiles.show(seed.valueAsNumber)
