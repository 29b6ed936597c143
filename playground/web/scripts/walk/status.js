// The line that says where the walker is.

/** @import { Walk } from "./walk.js" */

// The markup has a phrase for the land, and for a floor with and without locks.
/** @param {HTMLOutputElement} output @param {Walk} walk */
export function showStatus(output, { walker, indoors, scene }) {
  const [west, north] = (!indoors && scene.orbit.origin) || [0, 0]
  const [x, y] = [walker.spot[0] + west, walker.spot[1] + north]
  const { floor = 0, locks = [] } = indoors?.floor ?? {}
  /** @type {Record<string, number>} */
  const values = indoors
    ? { number: floor + 1, keys: indoors.taken.size, locks: locks.length }
    : { x, y, height: walker.feet }
  const phrase = output.dataset[locks.length ? "locked" : indoors ? "indoors" : "outdoors"] ?? ""
  const text = phrase.replace(/{(\w+)}/g, (_, name) => String(Math.round(values[name])))
  if (output.value !== text) output.value = text
  scene.canvas.dataset.walker = String([x, y, walker.feet, walker.yaw])
}
