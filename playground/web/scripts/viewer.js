// The exported page: the app's own views, fed from the file and not from Python.

import { bytesOf } from "./dom/base64.js"
import { drawKey, drawLegend, drawScale } from "./dom/elements.js"
import { formValues } from "./dom/forms.js"
import { context2d, create, find } from "./dom/query.js"
import { Scene3D } from "./gl/scene3d.js"
import { flatView, Labels } from "./map/labels.js"
import { PanZoom } from "./map/pan_zoom.js"

/**
 * @typedef {object} Content What `exporters/targets/web_page.py` packs into the page.
 * @property {Record<string, Legend>} legends @property {Record<string, ColourKey>} keys
 * @property {Label[]} names @property {Label[]} pins
 * @property {Layers["3d-models"]} models
 * @property {Shape3D} shape @property {Omit<Light3D, "texture">} light
 * @property {{ svg: string, size: Point }[]} floors
 */

const TEXTURE = 2048
const NOTHING = new Float32Array()
const NO_INSTANCES = { figures: NOTHING, walls: NOTHING, roofs: NOTHING, blocks: NOTHING }

const form = find(document, "form")
const content = await unpack(find(document, "#content").textContent)
const { extent } = content.shape
/** @type {Record<string, string>} */
const urls = JSON.parse(find(document, "#pictures").textContent)
/** @type {Record<string, HTMLImageElement>} */
const pictures = await Promise.all(
  Object.entries(urls).map(async ([name, url]) => [name, await loadImage(url)]),
).then(Object.fromEntries)
const floors = content.floors.map(({ svg }) =>
  URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
)

const flat = new PanZoom(find(form, ".flat"))
const labels = new Labels(find(form, ".labels"), () =>
  form.classList.contains("in-3d") ? scene3d.view : flatView(flat.camera),
)
const scene3d = new Scene3D(form, () => labels.place())
flat.camera.watch(() => {
  labels.place()
  drawScale(find(form, ".scale"), flat.camera.pixel)
})
find(form, ".fit").onclick = () => {
  flat.camera.fit()
  scene3d.orbit.fit()
}
form.onchange = show
show()

function show() {
  const choices = formValues(form)
  const isUnderground = choices.subject !== null
  form.classList.toggle("underground", isUnderground)
  form.classList.toggle("in-3d", Boolean(choices.in_3d) && !isUnderground)
  if (isUnderground) showFloor(Number(choices.subject))
  else showLand(choices)
}

/** @param {number} number */
function showFloor(number) {
  const image = create("img", { src: floors[number], alt: "" })
  flat.show([image], content.floors[number].size, number)
}

/** @param {Form} choices */
function showLand({ in_3d, things, names, pins, grid, ...choices }) {
  const [view, overlay] = [String(choices.view), String(choices.overlay ?? "")]
  const over = [overlay, grid ? "grid" : ""].filter(Boolean).map((name) => pictures[name])
  const ground = things ? (in_3d ? "shadowed" : "ground") : "bare"
  if (in_3d) {
    // Trees and houses would hide a legend's colours, or an overlay.
    const isNatural = view === "ground" && !overlay
    const isShown = isNatural && things
    const under = pictures[view === "ground" ? (isShown ? ground : "bare") : view]
    if (!scene3d.models.length) scene3d.showModels(content.models)
    scene3d.showShape({ ...content.shape, is_natural: isNatural, ...(!isShown && NO_INSTANCES) })
    scene3d.showLight({ ...content.light, texture: asTexture([under, ...over]) })
  } else {
    flat.show([pictures[view === "ground" ? ground : view], ...over], extent, "land")
  }
  labels.show([...(pins ? content.pins : []), ...(names ? content.names : [])])
  drawLegend(find(form, ".legend"), content.legends[view])
  drawKey(find(form, ".key"), content.keys[overlay] ?? [])
}

// The alpha holds the land's shadows, which fall on trees and houses too.
/** @param {HTMLImageElement[]} images @returns {Pixels} */
function asTexture(images) {
  const [columns, rows] = extent.map((side) => Math.ceil((TEXTURE * side) / Math.max(...extent)))
  const canvas = create("canvas", { width: columns, height: rows })
  const context = context2d(canvas, { willReadFrequently: true })
  const pixelsOf = (/** @type {HTMLImageElement[]} */ layers) => {
    for (const image of layers) context.drawImage(image, 0, 0, columns, rows)
    return new Uint8Array(context.getImageData(0, 0, columns, rows).data.buffer)
  }
  const [sunlight, pixels] = [pixelsOf([pictures.sunlight]), pixelsOf(images)]
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = sunlight[at]
  return Object.assign(pixels, { shape: [rows, columns] })
}

/** @param {string} src */
async function loadImage(src) {
  const image = create("img", { src, alt: "" })
  await image.decode()
  return image
}

/** @param {string} text @returns {Promise<Content>} */
async function unpack(text) {
  const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"))
  return JSON.parse(await new Response(stream).text(), (_name, value) =>
    typeof value?.floats === "string"
      ? Object.assign(new Float32Array(bytesOf(value.floats).buffer), { shape: value.shape })
      : value,
  )
}
