// Where a walker can go: the travel model's speeds, and the solid things on the ground.

import { ROW } from "../gl/lod.js"

/** @import { Model } from "../gl/models.js" */

// In metres: a walker's radius and height, and the highest that it steps up.
const [RADIUS, HEIGHT, STEP] = [0.3, 1.8, 0.6]
// In cells: a walker is not put down in less.
const LEAST_ROOM = 60

// In metres a second. It is null outside the grid.
/** @param {Speeds} speeds @param {number} x @param {number} y */
export function speedIn({ cells, corner, cell, step }, x, y) {
  const [rows, columns] = cells.shape
  const [column, row] = [Math.floor((x - corner[0]) / cell), Math.floor((y - corner[1]) / cell)]
  const isInside = column >= 0 && row >= 0 && column < columns && row < rows
  return isInside ? step * cells[row * columns + column] : null
}

// Whether the cells that can be reached from a spot are more than a pocket.
/** @param {Speeds} speeds @param {Point} spot */
export function hasRoom({ cells, corner, cell }, [x, y]) {
  const [, columns] = cells.shape
  const first = Math.floor((y - corner[1]) / cell) * columns + Math.floor((x - corner[0]) / cell)
  const reached = new Set(cells[first] ? [first] : [])
  for (const at of reached) {
    if (reached.size >= LEAST_ROOM) return true
    const beside = [at % columns ? at - 1 : -1, (at + 1) % columns ? at + 1 : -1]
    for (const next of [...beside, at - columns, at + columns]) if (cells[next]) reached.add(next)
  }
  return false
}

// The middles of the cells that can be crossed, nearest first.
/** @param {Speeds} speeds @param {Point} spot @returns {Point[]} */
export function openCellsNear({ cells, corner, cell }, [x, y], reach = 40) {
  const [rows, columns] = cells.shape
  const [column, row] = [Math.floor((x - corner[0]) / cell), Math.floor((y - corner[1]) / cell)]
  /** @type {Point[]} */
  const found = []
  for (let down = Math.max(row - reach, 0); down < Math.min(row + reach, rows); down++) {
    for (
      let across = Math.max(column - reach, 0);
      across < Math.min(column + reach, columns);
      across++
    ) {
      if (cells[down * columns + across])
        found.push([corner[0] + (across + 0.5) * cell, corner[1] + (down + 0.5) * cell])
    }
  }
  const away = (/** @type {Point} */ [east, south]) => Math.hypot(east - x, south - y)
  return found.sort((one, other) => away(one) - away(other))
}

// The level on which a walker would stand here, or null if a solid thing is in the way.
/**
 * @param {Float32Array} things @param {(Model | undefined)[]} table @param {Point} spot
 * @param {number} ground @param {number} feet Its level now.
 */
export function footing(things, table, [x, y], ground, feet) {
  let level = ground
  for (let at = 0; at < things.length; at += ROW) {
    const [east, south] = [x - things[at], y - things[at + 2]]
    const span = Math.abs(east) + Math.abs(south) < 40 && spanOver(things, at, table, east, south)
    if (!span) continue
    const [bottom, top] = span
    if (top <= Math.max(feet, ground) + STEP) level = Math.max(level, top)
    else if (bottom < Math.max(feet, ground) + HEIGHT) return null
  }
  return level
}

// The levels between which an upright line is inside a thing's solid box, grown by a walker's radius.
/**
 * @param {Float32Array} things @param {number} at @param {(Model | undefined)[]} table
 * @param {number} east @param {number} south Both are from the thing's origin.
 */
function spanOver(things, at, table, east, south) {
  const solid = table[things[at + 12]]?.solid
  if (!solid) return null
  let [bottom, top] = [-Infinity, Infinity]
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [3, 4, 5].map((column) => things[at + column + 3 * axis])
    const square = x * x + y * y + z * z
    const margin = axis === 1 ? 0 : RADIUS / Math.sqrt(square)
    const [start, rate] = [(east * x + south * z) / square, y / square || 1e-12]
    const ends = [solid[0][axis] - margin, solid[1][axis] + margin].map(
      (end) => (end - start) / rate,
    )
    bottom = Math.max(bottom, Math.min(...ends))
    top = Math.min(top, Math.max(...ends))
  }
  return bottom < top ? [things[at + 1] + bottom, things[at + 1] + top] : null
}
