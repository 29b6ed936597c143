// The exported page: the app's own views, fed from the file and not from Python.

import { drawKey, drawLegend } from "./dom/elements.js"
import { formValues } from "./dom/forms.js"
import { Scene3D } from "./gl/scene3d.js"
import { flatView, Labels } from "./map/labels.js"
import { Flat } from "./map/pan_zoom.js"

const TEXTURE = 2048
const LONGEST_SCALE = 160
const NOTHING = new Float32Array()
const UNDRESSED = { figures: NOTHING, walls: NOTHING, roofs: NOTHING, blocks: NOTHING }

/** @returns {any} */
const find = (selector) => document.querySelector(selector)
const form = find("form")
const content = await unpack(find("#content").textContent)
const { extent } = content.shape
const pictures = await Promise.all(
  Object.entries(content.pictures).map(async ([name, url]) => [name, await loadImage(url)]),
).then(Object.fromEntries)
const floors = content.floors.map(({ svg }) =>
  URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
)

const flat = new Flat(find(".flat"))
const labels = new Labels({ find }, () =>
  form.classList.contains("in-3d") ? scene3d.view : flatView(flat.camera),
)
const scene3d = new Scene3D(find("canvas.solid"), {
  onMissing() {
    find(".no-webgl").hidden = false
  },
  onDraw: labels.place,
})
flat.camera.watch(() => {
  labels.place()
  drawScale(find(".scale"), flat.camera.pixel)
})
find(".fit").onclick = () => {
  flat.camera.fit()
  scene3d.orbit.fit()
}
form.onchange = show
show()

function show() {
  const choices = formValues(form)
  const isUnderground = choices.subject !== null
  form.classList.toggle("underground", isUnderground)
  form.classList.toggle("in-3d", choices.in_3d && !isUnderground)
  if (isUnderground) showFloor(choices.subject)
  else showLand(choices)
}

function showFloor(number) {
  const image = Object.assign(new Image(), { src: floors[number], alt: "" })
  flat.show([image], content.floors[number].size, number)
}

function showLand({ view, overlay, in_3d, things, names, pins, grid }) {
  const over = [overlay, grid && "grid"].filter(Boolean).map((name) => pictures[name])
  const ground = things ? (in_3d ? "shadowed" : "ground") : "bare"
  if (in_3d) {
    // Trees and houses would hide a legend's colours, or an overlay.
    const isDressed = view === "ground" && !overlay
    const isShown = isDressed && things
    const under = pictures[view === "ground" ? (isShown ? ground : "bare") : view]
    scene3d.showShape({ ...content.shape, is_dressed: isDressed, ...(!isShown && UNDRESSED) })
    scene3d.showLight({ ...content.light, texture: asTexture([under, ...over]) })
  } else {
    flat.show([pictures[view === "ground" ? ground : view], ...over], extent, "land")
  }
  labels.show([...(pins ? content.pins : []), ...(names ? content.names : [])])
  drawLegend(find(".legend"), content.legends[view])
  drawKey(find(".key"), content.keys[overlay] ?? [])
}

// Its alpha tells what stands on the ground whether the land shades it.
function asTexture(images) {
  const [columns, rows] = extent.map((side) => Math.ceil((TEXTURE * side) / Math.max(...extent)))
  const context = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true })
  const pixelsOf = (layers) => {
    for (const image of layers) context.drawImage(image, 0, 0, columns, rows)
    return new Uint8Array(context.getImageData(0, 0, columns, rows).data.buffer)
  }
  const [sunlight, pixels] = [pixelsOf([pictures.sunlight]), pixelsOf(images)]
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = sunlight[at]
  return Object.assign(pixels, { shape: [rows, columns] })
}

function drawScale(element, pixel) {
  const most = LONGEST_SCALE * pixel
  const power = 10 ** Math.floor(Math.log10(most))
  const metres = power * [5, 2, 1].find((factor) => factor * power <= most)
  element.style.width = `${metres / pixel}px`
  element.textContent =
    metres >= 1000 ? `${(metres / 1000).toLocaleString()} km` : `${metres.toLocaleString()} m`
}

async function loadImage(src) {
  const image = Object.assign(new Image(), { src, alt: "" })
  await image.decode()
  return image
}

async function unpack(text) {
  const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"))
  return JSON.parse(await new Response(stream).text(), (_name, value) =>
    typeof value?.floats === "string"
      ? Object.assign(new Float32Array(bytesOf(value.floats).buffer), { shape: value.shape })
      : value,
  )
}

function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
}
