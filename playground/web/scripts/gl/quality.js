// How much a frame draws. From near, the view steps down these levels until it holds its frame rate.

/**
 * @typedef {import("./lod.js").Budget & Detail} Quality
 * @typedef {object} Detail
 * @property {number} pixels The most on the canvas. @property {number} samples Of a slanted texture.
 * @property {boolean} isFine Edges are smooth, and far cliffs and water have their noise.
 * @property {number} blocks Of land. @property {number} cell In pixels: a cell that is fine enough.
 * @property {number} reach In metres: of the ground's materials, and of shadows.
 * @property {number} grass In metres. @property {number} shadows The side of their map.
 */

// The levels, from the cheapest to the finest.
const BY_LEVEL = {
  pixels: [220 ** 2, 320 ** 2, 450 ** 2, 700 ** 2, 1300 ** 2, 2600 ** 2],
  isFine: [false, false, false, false, true, true],
  samples: [1, 1, 1, 1, 2, 8],
  blocks: [16, 24, 40, 80, 160, 300],
  cell: [6, 6, 6, 6, 6, 6],
  reach: [24, 32, 45, 60, 85, 100],
  grass: [0, 0, 6, 12, 20, 30],
  shadows: [512, 512, 1024, 1024, 2048, 4096],
  meshes: [8_000, 14_000, 30_000, 80_000, 200_000, 500_000],
  lengths: [6, 8, 12, 18, 28, 40],
  far: [3_000, 6_000, 12_000, 40_000, 100_000, 200_000],
  farthest: [70, 100, 140, 250, 500, 900],
}
export const LEVELS = BY_LEVEL.pixels.map((_, level) => {
  const values = Object.entries(BY_LEVEL).map(([name, row]) => [name, row[level]])
  return /** @type {Quality} */ (Object.fromEntries(values))
})
/** @type {Quality} From the air, everything is a billboard or a far mesh. */
export const AERIAL = {
  ...{ pixels: Infinity, isFine: true, samples: 4, blocks: 1400, cell: 3 },
  ...{ reach: 0, grass: 0, shadows: 0, meshes: 0, lengths: 0, far: Infinity, farthest: Infinity },
}
/** @type {Quality} With no graphics card, a draft from the air is drawn small and stretched. */
export const ROUGH = { ...AERIAL, pixels: 300 ** 2, isFine: false, samples: 1 }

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
