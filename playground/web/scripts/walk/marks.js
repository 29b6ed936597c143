// An arrow on the scatter, and one on the dungeon's plot, where the walker is.

/** @import { Viewports } from "../map/viewports.js" */
/** @import { Walk } from "./walk.js" */

// Returns a function that moves them.
/** @param {Page} page @param {Viewports} viewports @param {Walk} walk */
export function walkerMarks(page, { map, dungeon }, walk) {
  const [onLand, onFloor] = [page.find(".points .you"), page.find(".rooms .you")]
  const move = () => {
    const { stance, walker, indoors } = walk
    const plot = indoors?.floor.plot
    onLand.hidden = !stance
    // The card can show another floor than the one that is walked.
    onFloor.hidden = !plot || plot.subject !== dungeon.subject
    if (stance) place(onLand, map, stance, stance[2])
    if (!plot) return
    const inCells = walker.spot.map((at, axis) => plot.corner[axis] + at / plot.cell)
    place(onFloor, dungeon, inCells, walker.heading)
  }
  for (const camera of [map, dungeon]) camera.watch(move)
  return move
}

/** @param {HTMLElement} mark @param {Camera} camera @param {number[]} at @param {number} degrees */
function place({ style }, { box }, at, degrees) {
  const [x, y] = [0, 1].map((axis) => (at[axis] - box[axis]) / (box[axis + 2] - box[axis]))
  Object.assign(style, { left: `${100 * x}%`, top: `${100 * y}%`, rotate: `${degrees}deg` })
}
