// The exported page: the app's own views, fed from the file and not from Python.

import { drawKey, drawLegend, drawScale } from "./dom/elements.js"
import { formValues } from "./dom/forms.js"
import { unpack } from "./dom/packed.js"
import { context2d, create, find } from "./dom/query.js"
import { withBitmaps } from "./gl/device.js"
import { NO_THINGS } from "./gl/lod.js"
import { Scene3D } from "./gl/scene3d.js"
import { flatView, Labels } from "./map/labels.js"
import { PanZoom } from "./map/pan_zoom.js"

/**
 * @typedef {object} Content What `exporters/targets/web_page.py` packs into the page.
 * @property {Record<string, Legend>} legends @property {Record<string, ColourKey>} keys
 * @property {Label[]} names @property {Label[]} pins
 * @property {Point} extent @property {Omit<Light3D, "texture">} light
 * @property {number[]} grid @property {{ svg: string, size: Point }[]} floors
 */

const form = find(document, "form")
/** @type {Record<string, string>} The 3D view's parts are unpacked only when it is first shown. */
const parts = JSON.parse(find(document, "#content").textContent)
/** @type {Content} */
const content = await unpack(parts.flat)
const { extent } = content
/** @type {ReturnType<typeof loadScene> | null} */
let loading = null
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
const [in3d, onFoot] = [find(form, "input[name=in_3d]"), find(form, "input[name=on_foot]")]
const scene3d = new Scene3D(form, {
  onDraw: () => labels.place(),
  onWalk: (isOn) => {
    onFoot.checked = isOn
    show()
  },
  onEnter: async (place) => {
    const found = (await loading)?.walks.find(
      ({ entrance, floor }) => String([entrance, floor]) === String(place),
    )
    scene3d.walk.doors.showFloor(found ?? null)
  },
})
flat.camera.watch(() => {
  labels.place()
  drawScale(find(form, ".scale"), flat.camera.pixel)
})
find(form, ".fit").onclick = () => {
  if (onFoot.checked) scene3d.walk.leave()
  flat.camera.fit()
  scene3d.orbit.fit()
}
in3d.onchange = () => {
  onFoot.checked &&= in3d.checked
}
onFoot.onchange = () => {
  if (!in3d.checked && !flat.camera.isFitted) scene3d.orbit.lookAt(flat.camera.box)
  in3d.checked ||= onFoot.checked
}
form.onchange = show
// It may have been pressed while the page was unpacking.
in3d.checked ||= onFoot.checked
show()

async function show() {
  if (in3d.checked) loading ??= loadScene()
  const scene = await loading
  const choices = formValues(form)
  const isUnderground = choices.subject !== null
  form.classList.toggle("underground", isUnderground)
  form.classList.toggle("in-3d", Boolean(choices.in_3d) && !isUnderground)
  if (isUnderground) showFloor(Number(choices.subject))
  else showLand(choices, scene)
  const isOnFoot = onFoot.checked && !isUnderground
  form.classList.toggle("on-foot", isOnFoot)
  scene3d.walk.turn(isOnFoot)
}

/** @param {number} number */
function showFloor(number) {
  const image = create("img", { src: floors[number], alt: "" })
  flat.show([image], content.floors[number].size, number)
}

/** @param {Form} choices @param {Awaited<typeof loading>} scene */
function showLand({ in_3d, things, names, pins, grid, ...choices }, scene) {
  const [view, overlay] = [String(choices.view), String(choices.overlay ?? "")]
  const over = overlay ? [pictures[overlay]] : []
  const ground = things ? (in_3d ? "shadowed" : "ground") : "bare"
  if (in_3d && scene) {
    // Trees and houses would hide a legend's colours, or an overlay.
    const isNatural = view === "ground" && !overlay
    const isShown = isNatural && things
    const under = pictures[view === "ground" ? (isShown ? ground : "bare") : view]
    const [{ land, maps }, texture] = [scene, asTexture([under, ...over])]
    const close = {
      things: isShown ? land.things : NO_THINGS,
      maps: isNatural ? maps : undefined,
    }
    scene3d.showShape({ ...land, is_natural: isNatural, things: NO_THINGS })
    scene3d.showLight({ ...content.light, texture, grid: grid ? content.grid : null })
    scene3d.showNear({ ...land, ...close, box: [0, 0, ...extent], texture })
  } else {
    if (grid) over.push(pictures.grid)
    flat.show([pictures[view === "ground" ? ground : view], ...over], extent, "land")
  }
  labels.show([...(pins ? content.pins : []), ...(names ? content.names : [])])
  drawLegend(find(form, ".legend"), content.legends[view])
  drawKey(find(form, ".key"), content.keys[overlay] ?? [])
}

// The alpha holds the land's shadows, which fall on trees and houses too.
/** @param {HTMLImageElement[]} images @returns {Pixels} */
function asTexture(images) {
  const { naturalWidth: columns, naturalHeight: rows } = pictures.bare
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

async function loadScene() {
  scene3d.showModels(await withBitmaps(await unpack(parts.models)))
  scene3d.showPieces(await withBitmaps(await unpack(parts.pieces)))
  scene3d.showMaterials(await withBitmaps(await unpack(parts.materials)))
  // The smaller maps are stretched to the size of the first.
  const layers = Object.values((await withBitmaps(await unpack(parts.maps))).pictures)
  const [{ width, height }] = layers
  const context = context2d(create("canvas", { width, height: height * layers.length }))
  for (const [at, layer] of layers.entries())
    context.drawImage(layer, 0, at * height, width, height)
  return {
    land: /** @type {Shape3D & Pick<Near3D, "speeds" | "entrances">} */ (await unpack(parts.land)),
    maps: { strip: await createImageBitmap(context.canvas), layers: layers.length },
    walks: /** @type {Floor3D[]} */ (await unpack(parts.walks)),
  }
}
