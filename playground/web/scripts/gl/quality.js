// How much a frame draws. From near, the view steps down these levels until it holds its frame rate.

/**
 * @typedef {import("./choosing.js").Budget & Detail} Quality
 * @typedef {object} Detail
 * @property {number} pixels The most on the canvas. @property {number} samples Of a slanted texture.
 * @property {number} blocks Of land. @property {number} cell In pixels: a cell that is fine enough.
 * @property {number} reach In metres: of the ground's materials, and of shadows.
 * @property {number} grass In metres. @property {number} shadows The side of their map.
 */

const NAMES = [
  "pixels",
  "samples",
  "blocks",
  "reach",
  "grass",
  "shadows",
  "meshes",
  "lengths",
  "far",
  "farthest",
]
/** @param {number[]} values */
const level = (...values) =>
  /** @type {Quality} */ ({
    cell: 6,
    ...Object.fromEntries(NAMES.map((name, at) => [name, values[at]])),
  })

export const LEVELS = [
  level(200 ** 2, 1, 16, 24, 0, 512, 6_000, 6, 2_500, 60),
  level(280 ** 2, 1, 24, 32, 0, 512, 12_000, 8, 5_000, 90),
  level(400 ** 2, 1, 40, 45, 6, 1024, 30_000, 12, 12_000, 140),
  level(700 ** 2, 1, 80, 60, 12, 1024, 80_000, 18, 40_000, 250),
  level(1300 ** 2, 2, 160, 85, 20, 2048, 200_000, 28, 100_000, 500),
  level(2600 ** 2, 8, 300, 100, 30, 4096, 500_000, 40, 200_000, 900),
]
/** @type {Quality} From the air, everything is a billboard or a far mesh. */
export const AERIAL = { ...level(Infinity, 4, 1400, 0, 0, 0, 0, 0, Infinity, Infinity), cell: 2.5 }
/** @type {Quality} With no graphics card, a draft from the air is drawn small and stretched. */
export const ROUGH = { ...AERIAL, pixels: 300 ** 2, samples: 1 }

// In milliseconds: a frame that is too slow, and one that leaves room for the next level.
const [SLOW, QUICK] = [42, 19]
// The frames in a row that it takes to step down, and up.
const [DOWN, UP] = [3, 90]

export class Governor {
  slow = 0
  quick = 0
  // It doubles at each step down, so that the view does not keep trying a level that it cannot hold.
  patience = UP

  /** @param {boolean} hasGpu */
  constructor(hasGpu) {
    this.level = hasGpu ? LEVELS.length - 1 : 1
    // A view at rest is drawn once more, as well as it can be without a long wait.
    this.resting = LEVELS.length - (hasGpu ? 1 : 2)
  }

  /** @param {number} milliseconds Since the frame before. */
  note(milliseconds) {
    this.slow = milliseconds > SLOW ? this.slow + 1 : 0
    this.quick = milliseconds < QUICK ? this.quick + 1 : 0
    if (this.slow >= DOWN && this.level > 0) this.step(-1)
    if (this.quick >= this.patience && this.level < LEVELS.length - 1) this.step(1)
  }

  /** @param {1 | -1} way */
  step(way) {
    this.level += way
    this.slow = this.quick = 0
    if (way < 0 && this.hasRisen) this.patience *= 2
    this.hasRisen = way > 0
  }
}
