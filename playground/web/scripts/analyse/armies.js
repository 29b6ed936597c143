// Draws one moment of a match on a canvas over the map, flat or in 3D.

/** @import { Moment, Replay, ShownUnit } from "./replay.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const INK = "#1d2330"
// In pixels: a unit's radius, and how far those on one spot are spread to be told apart.
const [RADIUS, SPREAD] = [3.6, 4.2]
const GOLDEN_ANGLE = 2.39996
/** @type {Record<string, number>} */
const CORNERS = { foot: 12, scout: 3, gun: 4 }
const RING = Array.from({ length: 24 }, (_, step) => (step * Math.PI) / 12)

/**
 * Returns the living units that are in view.
 * @param {Context} context @param {ProjectGround} project @param {Replay} replay
 * @param {Moment} moment
 */
export function drawArmies(context, project, replay, moment) {
  const { colours, posts, cells } = replay.match
  const colourOf = (/** @type {number} */ player) => colours[player] ?? "#ffffff"
  if (cells) drawCells(context, project, cells, moment.noons, colourOf)
  replay.holdersAt(moment).forEach((holder, post) => {
    drawPost(context, project, posts[post], cells ? 0 : replay.match.radius, colourOf(holder))
  })

  const units = replay.unitsAt(moment).map((unit, number) => {
    const [pixel, away] = [project(unit.at), SPREAD * Math.sqrt(number % 8)]
    return pixel && { ...unit, pixel: polar(pixel, away, GOLDEN_ANGLE * number) }
  })
  const shown = units.flatMap((unit) => (unit?.health ? [unit] : []))
  for (const unit of shown)
    drawShot(context, unit, units[unit.target], moment.share, replay.match.period)
  for (const unit of shown) drawUnit(context, unit, colourOf(unit.player))
  return shown
}

/** @param {Point} centre @param {number} radius @param {number} angle @returns {Point} */
function polar([x, y], radius, angle) {
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]
}

// Starts a closed path, which is empty if any corner is behind the camera.
/** @param {Context} context @param {(Point | null)[]} pixels */
function trace(context, pixels) {
  context.beginPath()
  if (pixels.every((pixel) => pixel !== null)) for (const [x, y] of pixels) context.lineTo(x, y)
  context.closePath()
}

/**
 * @param {Context} context @param {ProjectGround} project
 * @param {NonNullable<Match["cells"]>} cells @param {number} noons
 * @param {(player: number) => string} colourOf
 */
function drawCells(context, project, { owners, columns, rows }, noons, colourOf) {
  const [across, down] = [columns.length - 1, rows.length - 1]
  owners.subarray(noons * across * down, (noons + 1) * across * down).forEach((owner, cell) => {
    if (owner < 0) return
    const [[left, right], [top, bottom]] = [columns.slice(cell % across), rows.slice(cell / across)]
    const north = [project([left, top]), project([right, top])]
    trace(context, [...north, project([right, bottom]), project([left, bottom])])
    context.fillStyle = `${colourOf(owner)}55`
    context.fill()
  })
}

/**
 * @param {Context} context @param {ProjectGround} project @param {Match["posts"][number]} post
 * @param {number} radius @param {string} colour
 */
function drawPost(context, project, { at, is_start }, radius, colour) {
  const rim = RING.map((turn) => polar(at, radius, turn))
  trace(context, rim.map(project))
  Object.assign(context, { fillStyle: `${colour}48`, strokeStyle: colour, lineWidth: 1.5 })
  context.fill()
  context.stroke()
  const foot = project(at)
  if (!foot) return
  // A start's pennant stands clear of its marker.
  const [x, top] = [foot[0], foot[1] - (is_start ? 34 : 22)]
  trace(context, [foot, [x, top], [x + 14, top + 5], [x, top + 10]])
  Object.assign(context, { fillStyle: colour, strokeStyle: INK, lineWidth: 1.3 })
  context.fill()
  context.stroke()
}

/**
 * A tracer that flies to its target in the course of the tick.
 * @param {Context} context @param {ShownUnit} unit @param {ShownUnit | null | undefined} target
 * @param {number} share @param {number} period
 */
function drawShot(context, { pixel, at }, target, share, period) {
  if (!target || (period && Math.abs(target.at[0] - at[0]) > period / 2)) return
  const [[x, y], [toX, toY]] = [pixel, target.pixel]
  /** @type {(part: number) => Point} */
  const along = (part) => [x + (toX - x) * part, y + (toY - y) * part]
  trace(context, [along(0.6 * share), along(0.4 + 0.6 * share)])
  Object.assign(context, { strokeStyle: "#fff3b0", lineWidth: 1.3 })
  context.stroke()
}

// A unit shrinks as it loses health.
/** @param {Context} context @param {ShownUnit} unit @param {string} colour */
function drawUnit(context, { pixel, kind, health }, colour) {
  const [x, y] = pixel
  const corners = CORNERS[kind]
  const radius = RADIUS * (1 + 1.2 / corners) * (0.6 + health / 250)
  const turns = Array.from({ length: corners }, (_, at) => (Math.PI * (2 * at + 1)) / corners)
  trace(
    context,
    turns.map((turn) => [x + radius * Math.sin(turn), y + radius * Math.cos(turn)]),
  )
  Object.assign(context, {
    fillStyle: colour,
    strokeStyle: "white",
    lineWidth: 2.2,
    lineJoin: "round",
  })
  context.stroke()
  context.fill()
}
