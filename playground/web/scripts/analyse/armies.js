// Draws one moment of a match on a canvas over the map, flat or in 3D.

/** @import { Film } from "./replay.js" */

const INK = "#1d2330"
// In pixels: a unit's radius, and how far those on one spot are spread to be told apart.
const [RADIUS, SPREAD] = [3.6, 4.2]
const GOLDEN_ANGLE = 2.39996
const CORNERS = { foot: 12, scout: 3, gun: 4 }
const RING = Array.from({ length: 24 }, (_, step) => (step * Math.PI) / 12)

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {(at: number[]) => number[] | null} project From metres east and south to pixels.
 * @param {Film} film
 * @returns The living units that are in view, each with its `pixel`.
 */
export function drawArmies(pen, project, film, moment) {
  const { players, posts, cells } = film.match
  const colourOf = (player) => players[player]?.colour ?? "#ffffff"
  if (cells) drawCells(pen, project, cells, moment.noons, colourOf)
  film.holdersAt(moment).forEach((holder, post) => {
    drawPost(pen, project, posts[post], cells ? 0 : film.match.radius, colourOf(holder))
  })

  const units = film.unitsAt(moment).map((unit, number) => {
    const [pixel, away] = [project(unit.at), SPREAD * Math.sqrt(number % 8)]
    const turn = GOLDEN_ANGLE * number
    return {
      ...unit,
      pixel: pixel && [pixel[0] + away * Math.cos(turn), pixel[1] + away * Math.sin(turn)],
    }
  })
  const shown = units.filter(({ health, pixel }) => health && pixel)
  for (const unit of shown) drawShot(pen, unit, units[unit.target], moment.share, film.match.period)
  for (const unit of shown) drawUnit(pen, unit, colourOf(unit.player))
  return shown
}

function trace(pen, pixels) {
  pen.beginPath()
  if (pixels.every(Boolean)) for (const [x, y] of pixels) pen.lineTo(x, y)
  pen.closePath()
}

function drawCells(pen, project, { owners, columns, rows }, noons, colourOf) {
  const [across, down] = [columns.length - 1, rows.length - 1]
  owners.subarray(noons * across * down, (noons + 1) * across * down).forEach((owner, cell) => {
    if (owner < 0) return
    const [[left, right], [top, bottom]] = [columns.slice(cell % across), rows.slice(cell / across)]
    trace(
      pen,
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ].map(project),
    )
    pen.fillStyle = `${colourOf(owner)}55`
    pen.fill()
  })
}

function drawPost(pen, project, { at, is_start }, radius, colour) {
  const rim = RING.map((turn) => [at[0] + radius * Math.cos(turn), at[1] + radius * Math.sin(turn)])
  trace(pen, rim.map(project))
  Object.assign(pen, { fillStyle: `${colour}48`, strokeStyle: colour, lineWidth: 1.5 })
  pen.fill()
  pen.stroke()
  const foot = project(at)
  if (!foot) return
  // A start's pennant stands clear of its marker.
  const [x, top] = [foot[0], foot[1] - (is_start ? 34 : 22)]
  trace(pen, [foot, [x, top], [x + 14, top + 5], [x, top + 10]])
  Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: 1.3 })
  pen.fill()
  pen.stroke()
}

// A tracer that flies to its target in the course of the tick.
function drawShot(pen, { pixel, at }, target, share, period) {
  if (!target?.pixel || (period && Math.abs(target.at[0] - at[0]) > period / 2)) return
  const along = (part) => pixel.map((from, axis) => from + (target.pixel[axis] - from) * part)
  trace(pen, [along(0.6 * share), along(0.4 + 0.6 * share)])
  Object.assign(pen, { strokeStyle: "#fff3b0", lineWidth: 1.3 })
  pen.stroke()
}

// It shrinks as it is hurt.
function drawUnit(pen, { pixel, kind, health }, colour) {
  const [x, y] = pixel
  const corners = CORNERS[kind]
  const radius = RADIUS * (1 + 1.2 / corners) * (0.6 + health / 250)
  const turns = Array.from({ length: corners }, (_, at) => (Math.PI * (2 * at + 1)) / corners)
  trace(
    pen,
    turns.map((turn) => [x + radius * Math.sin(turn), y + radius * Math.cos(turn)]),
  )
  Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: 2.2, lineJoin: "round" })
  pen.stroke()
  pen.fill()
}
