// The exported page of endless land, which makes that land itself.

import { drawScale } from "./dom/elements.js"
import { unpack } from "./dom/packed.js"
import { context2d, find } from "./dom/query.js"
import { PanZoom } from "./map/pan_zoom.js"
import { Tiles } from "./map/tiles.js"
import { EndlessWalk } from "./walk/endless.js"

/**
 * @typedef {object} Content What `exporters/native/page.py` puts in the page.
 * @property {Uint8Array} wasm @property {Uint8Array} settings @property {string} worker
 * @property {object} looks @property {Bounds} home @property {number} spacing
 * @property {import("./walk/endless.js").Looks} solid
 * @property {number} reach In metres from the origin: where the land ends.
 */

const MOST_WORKERS = 3
// In milliseconds: how long the view rests before the address follows it.
const REST = 400
// In samples: if there is any land in the chunk round a walker, a start is nearer than this.
const FAR = 256

const form = find(document, "form")
const [seed, { camera }] = [find(form, "input[name=seed]"), new PanZoom(find(form, ".flat"))]
/** @type {Content} */
const content = await unpack(find(document, "#content").textContent)
const [wasm, settings] = [content.wasm, content.settings].map((bytes) => bytes.slice())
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

const onFoot = find(form, "input[name=on_foot]")
const walk = new EndlessWalk(form, workers[0], content.solid, (isOn) => isOn || showOnFoot(false))

// The flat map follows the walker.
/** @param {boolean} isOn */
function showOnFoot(isOn) {
  const stance = walk.stop()
  onFoot.checked = isOn
  if (stance) camera.moveTo([stance[0], stance[1]], camera.pixel)
  if (isOn) {
    walk.start(seed.valueAsNumber, stance ?? middle())
    leaveOpenSea()
  }
  for (const mode of ["in-3d", "on-foot"]) form.classList.toggle(mode, isOn)
}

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

/** @param {(start: Point) => void} use Gets the open land that is nearest the view's middle. */
function findStart(use) {
  const [{ port1, port2 }, chosen] = [new MessageChannel(), seed.valueAsNumber]
  port1.onmessage = ({ data }) => chosen === tiles.seed && use(data)
  workers[0].postMessage({ seed: chosen, middle: middle() }, [port2])
}

function leaveOpenSea() {
  const [x, y] = middle()
  findStart((start) => {
    if (!onFoot.checked || Math.hypot(start[0] - x, start[1] - y) < FAR * content.spacing) return
    walk.stop()
    walk.start(tiles.seed, start)
  })
}

// Another seed may have only sea here.
function showSeed() {
  findStart((start) => camera.include(start))
  tiles.show(seed.valueAsNumber)
  writeAddress()
  if (onFoot.checked) showOnFoot(true)
}

// The address holds the seed and the view, so that a reload keeps them.
function writeAddress() {
  const at = camera.isFitted
    ? ""
    : `&at=${[...middle().map(Math.round), camera.pixel.toPrecision(4)]}`
  history.replaceState(null, "", `#seed=${tiles.seed}${at}`)
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1))
  seed.value = given.get("seed") ?? seed.value
  if (!seed.checkValidity()) seed.value = seed.defaultValue
  const [x, y, pixel] = given.get("at")?.split(",").map(Number) ?? []
  if (!(pixel > 0 && Number.isFinite(x + y + pixel))) return
  camera.moveTo([x, y], pixel)
  camera.zoom(1)
}

let addressTimer = 0
camera.watch(() => {
  clearTimeout(addressTimer)
  addressTimer = setTimeout(writeAddress, REST)
  queueMicrotask(stayOnTheLand)
  const [x, y] = middle().map((at) => Math.round(at).toLocaleString())
  find(form, ".summary").textContent = `x ${x} m, y ${y} m`
  drawScale(find(form, ".scale"), camera.pixel)
})
camera.follow(content.home)
const { width, height } = find(form, ".flat").getBoundingClientRect()
camera.resize(width, height)
readAddress()
find(form, ".fit").onclick = () => {
  showOnFoot(false)
  camera.fit()
}
onFoot.onchange = () => showOnFoot(onFoot.checked)
form.onsubmit = () => false
seed.onchange = () => seed.reportValidity() && showSeed()
tiles.show(seed.valueAsNumber)
// It may have been pressed while the page was unpacking.
if (onFoot.checked) showOnFoot(true)
