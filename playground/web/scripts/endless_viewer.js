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
 * @property {number} reach In metres from the origin: where the land ends.
 */

const MOST_WORKERS = 3

const form = find(document, "form")
const [seed, { camera }] = [find(form, "input[name=seed]"), new PanZoom(find(form, ".flat"))]
/** @type {Content} */
const content = JSON.parse(find(document, "#content").textContent)
const [wasm, settings] = [content.wasm, content.settings].map(bytesOf)
const given = { ...content.looks, wasm, settings, spacing: content.spacing }
const workers = Array.from(
  { length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) },
  () => {
    const worker = new Worker(content.worker, { type: "module" })
    worker.postMessage(given)
    return worker
  },
)
const tiles = new Tiles(context2d(find(form, "canvas")), camera, workers, content.spacing)

function middle() {
  const [left, top, right, bottom] = camera.box
  return [(left + right) / 2, (top + bottom) / 2]
}

function stayOnTheLand() {
  if (!middle().some((at) => Math.abs(at) >= content.reach)) return
  const most = content.reach - camera.pixel
  const [x, y] = middle().map((at) => Math.min(Math.max(at, -most), most))
  camera.moveTo([x, y], camera.pixel)
}

// Another seed may have only sea here.
function showSeed() {
  const [{ port1, port2 }, chosen] = [new MessageChannel(), seed.valueAsNumber]
  port1.onmessage = ({ data }) => chosen === tiles.seed && camera.include(data)
  workers[0].postMessage({ seed: chosen, middle: middle() }, [port2])
  tiles.show(chosen)
}

camera.watch(() => {
  queueMicrotask(stayOnTheLand)
  const [x, y] = middle().map((at) => Math.round(at).toLocaleString())
  find(form, ".summary").textContent = `x ${x} m, y ${y} m`
  drawScale(find(form, ".scale"), camera.pixel)
})
camera.follow(content.home)
find(form, ".fit").onclick = () => camera.fit()
form.onsubmit = () => false
seed.onchange = () => seed.reportValidity() && showSeed()
tiles.show(seed.valueAsNumber)
