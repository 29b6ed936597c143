// Draws chunks for the exported page, off its main thread. The library makes all that they show.

import { Land, SIDE } from "../land.mjs"
import { Surroundings } from "./surroundings.mjs"

const CELLS = SIDE - 1
// The coarsest level whose trees are drawn one by one, and the woods' colour beyond it.
const [LAST_CROWNS, CANOPY] = [1, [50, 94, 56]]
// In metres: water this deep has the darkest colour.
const DEEP = 170
// In samples: how far a crown, its shadow or a river may reach out of its chunk.
const MARGIN = 24
// The level of a walker's horizon, its cells across, and the steps in which it follows the walker.
const [HORIZON, FAR_CELLS, FAR_STEP] = [3, 512, 64]
// The most cells across the land near a walker.
const NEAR_CELLS = 400

let [given, land, landSeed, surroundings] = [null, null, null, null]

self.onmessage = async ({ data, ports }) => {
  if (data.wasm) {
    given = data
    return
  }
  const { seed, column, row, level } = data
  if (seed !== landSeed)
    [land, landSeed] = [await Land.open(given.wasm, given.settings, seed), seed]
  if (data.focus) {
    ports[0].postMessage(around(data.focus))
    return
  }
  if (data.middle) {
    ports[0].postMessage(land.findStart(...data.middle))
    return
  }
  const chunk = land.chunk(column, row, level)
  const ground = await createImageBitmap(groundOf({ ...chunk, side: SIDE }, level))
  const things = thingsOf(chunk, level)
  postMessage({ ...data, ground, things, margin: MARGIN / CELLS }, [ground, things])
}

// The far land, its lit picture, and the near land, as the 3D view takes them.
function around([left, top, right, bottom]) {
  if (surroundings?.land !== land) surroundings = new Surroundings(land, given)
  const [middle, coarse] = [[(left + right) / 2, (top + bottom) / 2], given.spacing * 2 ** HORIZON]
  const first = middle.map((at) => FAR_STEP * Math.round(at / coarse / FAR_STEP) - FAR_CELLS / 2)
  const origin = first.map((at) => at * coarse)
  const far = surroundings.region(first, FAR_CELLS, HORIZON, origin)
  const level = Math.max(Math.ceil(Math.log2((right - left) / given.spacing / NEAR_CELLS)), 0)
  const spacing = given.spacing * 2 ** level
  const corner = [left, top].map((at) => Math.floor(at / spacing))
  const near = surroundings.region(
    corner,
    Math.max(Math.ceil((right - left) / spacing), 8),
    level,
    origin,
  )
  const lit = (region, own) => {
    const { data, width } = groundOf(region, own)
    return { array: new Uint8Array(data.buffer), shape: [width, width, 4] }
  }
  const whole = { mesh: surroundings.meshOf(far), things: new Float32Array(), heights: [0, 0] }
  return {
    shape: { ...whole, origin, extent: far.box.slice(2), is_natural: true },
    texture: lit(far, HORIZON),
    near: {
      box: near.box,
      mesh: surroundings.meshOf(near),
      texture: lit(near, level),
      things: surroundings.thingsOf(near),
      maps: surroundings.mapsOf(near),
      speeds: surroundings.speedsOf(near),
      entrances: [],
    },
  }
}

// A pixel lies between four samples, so that none needs a neighbouring chunk.
function groundOf({ heights, water, colours, spacing, side }, level) {
  const cells = side - 1
  const image = new ImageData(cells, cells)
  const [[east, south, up], direct, ambient] = given.sun
  // From afar, slopes would be averaged away.
  const steepness = (1 + 0.28 * Math.max(level - 2, 0) ** 1.2) / (2 * spacing)
  for (let pixel = 0; pixel < cells * cells; pixel++) {
    const first = pixel + Math.floor(pixel / cells)
    const corners = [first, first + 1, first + side, first + side + 1]
    let [wet, depth] = [0, 0]
    for (const at of corners) {
      wet += water[at] > heights[at] ? 0.25 : 0
      depth = Math.max(depth, water[at] - heights[at])
    }
    const [a, b, c, d] = corners.map((at) => heights[at])
    const [across, down] = [b + d - a - c, c + d - a - b].map(
      (rise) => rise * steepness * (1 - wet),
    )
    const upright = 1 / Math.hypot(1, across, down)
    const facing = Math.max((up - across * east - down * south) * upright, 0)
    const woods = colours[4 * first + 3] / 255
    const hidden = 0.73 * (level > LAST_CROWNS ? Math.sqrt(woods) : woods / 4)
    const shade = Math.min(depth / Math.sqrt(DEEP * (depth + 1)), 1)
    const blue = given.sea[Math.round(shade * (given.sea.length - 1))]
    for (let channel = 0; channel < 3; channel++) {
      const soil = (colours[4 * first + channel] + colours[4 * corners[3] + channel]) / 2
      const dry = soil + (CANOPY[channel] - soil) * hidden
      const light = (0.8 + 0.2 * upright) * ambient[channel] + facing * direct[channel]
      image.data[4 * pixel + channel] = (dry + (blue[channel] - dry) * wet) * light
    }
    image.data[4 * pixel + 3] = 255
  }
  return image
}

// They have a picture of their own, which overlaps the neighbours' ground.
function thingsOf({ objects, entrances, rivers, spacing }, level) {
  const sharpness = level > LAST_CROWNS ? 1 : 3 - level
  const side = (CELLS + 2 * MARGIN) * sharpness
  const canvas = new OffscreenCanvas(side, side)
  const pen = canvas.getContext("2d", { willReadFrequently: true })
  pen.setTransform(
    sharpness / spacing,
    0,
    0,
    sharpness / spacing,
    MARGIN * sharpness,
    MARGIN * sharpness,
  )
  const disc = (x, y, radius, colour) => {
    pen.fillStyle = colour
    pen.beginPath()
    pen.arc(x, y, radius, 0, 2 * Math.PI)
    pen.fill()
  }
  if (level) drawRivers(pen, rivers, spacing)
  const standing = level > LAST_CROWNS ? [] : objects
  for (const { x, y, width, height } of standing)
    disc(x + 0.3 * height, y + 0.3 * height, 0.45 * width, "#10201848")
  for (const { x, y, width, kind } of standing) {
    disc(x, y, width / 2, given.colours[kind])
    if (!level) disc(x - width / 8, y - width / 8, width / 4, "#ffffc828")
  }
  for (const { x, y } of entrances) {
    disc(x, y, 7 * spacing, "white")
    disc(x, y, 5.5 * spacing, given.entrance)
  }
  return canvas.transferToImageBitmap()
}

// From afar they are narrower than a sample, and are drawn wider.
function drawRivers(pen, rivers, spacing) {
  Object.assign(pen, { strokeStyle: "#4f9fc0", lineCap: "round" })
  for (let at = 0; at < rivers.length; at += 8) {
    const half = rivers[at + 3] / spacing
    pen.lineWidth = 2 * spacing * Math.max(half, 0.7 * half ** 0.3)
    pen.beginPath()
    pen.moveTo(rivers[at], rivers[at + 1])
    pen.lineTo(rivers[at + 4], rivers[at + 5])
    pen.stroke()
  }
}
