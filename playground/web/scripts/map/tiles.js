// Endless land as a web map: workers draw the tiles in view, and coarser ones stand in meanwhile.

/** @import { Camera } from "./camera.js" */
/** @typedef {{ column: number, row: number, level: number }} TilePlace */
/** @typedef {TilePlace & { seed: number, ground: ImageBitmap, things: ImageBitmap, margin: number }} Tile */

const [CELLS, COARSEST, MOST_KEPT] = [256, 16, 160]
// This level needs no river basins, so it comes at once.
const QUICK_LEVEL = 8
// In chunks of level 0 from the origin: where the land ends.
const END = 2 ** 17

const keyOf = (/** @type {TilePlace} */ { column, row, level }) => `${column},${row},${level}`

export class Tiles {
  /** @type {Map<string, Tile>} The one that was drawn last comes last. */
  kept = new Map()
  /** @type {Map<Worker, string>} What each is making, if anything. */
  making = new Map()
  seed = 0
  isDrawRequested = false

  /**
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Worker[]} workers
   * @param {number} spacing Metres between the finest samples.
   */
  constructor(pen, camera, workers, spacing) {
    this.pen = pen
    this.camera = camera
    this.spacing = spacing
    for (const worker of workers) {
      this.making.set(worker, "")
      worker.onmessage = (/** @type {MessageEvent<Tile>} */ { data }) => {
        this.making.set(worker, "")
        if (data.seed === this.seed) this.kept.set(keyOf(data), data)
        this.requestDraw()
      }
    }
    camera.watch(() => this.requestDraw())
  }

  /** @param {number} seed */
  show(seed) {
    this.seed = seed
    this.forget(0)
    this.requestDraw()
  }

  requestDraw() {
    if (this.isDrawRequested) return
    this.isDrawRequested = true
    this.pen.canvas.ariaBusy = "true"
    requestAnimationFrame(() => {
      this.isDrawRequested = false
      if (this.camera.width) this.draw()
    })
  }

  draw() {
    const { pen, camera } = this
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    )
    Object.assign(pen.canvas, { width, height })
    const finest = Math.min(
      Math.max(Math.ceil(Math.log2(camera.pixel / this.spacing) - 0.5), 0),
      COARSEST,
    )
    const wanted = this.inView(finest)
    const isWhole = wanted.every((place) => this.kept.has(keyOf(place)))
    for (let level = isWhole ? finest : COARSEST; level >= finest; level--) this.drawLevel(level)
    const first = Math.min(Math.max(finest + 2, QUICK_LEVEL), COARSEST)
    const sketch = finest + 2 < QUICK_LEVEL - 2 ? this.inView(finest + 2) : []
    this.ask(isWhole ? [] : [...this.inView(first), ...sketch, ...wanted])
    pen.canvas.ariaBusy = String(!isWhole)
    this.forget(MOST_KEPT)
  }

  /** @param {number} level */
  drawLevel(level) {
    const tiles = this.inView(level).flatMap((place) => this.kept.get(keyOf(place)) ?? [])
    const width = CELLS * this.spacing * 2 ** level
    for (const part of /** @type {const} */ (["ground", "things"])) {
      for (const tile of tiles) {
        const margin = part === "things" ? tile.margin : 0
        // Whole pixels, or a line would show between two tiles.
        const [[left, top], [right, bottom]] = [-margin, 1 + margin].map((by) =>
          this.camera
            .inPixels([(tile.column + by) * width, (tile.row + by) * width])
            .map((at) => Math.round(at * devicePixelRatio)),
        )
        this.pen.drawImage(tile[part], left, top, right - left, bottom - top)
        this.kept.delete(keyOf(tile))
        this.kept.set(keyOf(tile), tile)
      }
    }
  }

  // From the middle outward.
  /** @param {number} level @returns {TilePlace[]} */
  inView(level) {
    const [left, top, right, bottom] = this.camera.box.map(
      (side) => side / (CELLS * this.spacing * 2 ** level),
    )
    const end = Math.max(END >> level, 1)
    /** @type {TilePlace[]} */
    const places = []
    for (let row = Math.max(Math.floor(top), -end); row < Math.min(bottom, end); row++)
      for (let column = Math.max(Math.floor(left), -end); column < Math.min(right, end); column++)
        places.push({ column, row, level })
    const away = (/** @type {TilePlace} */ { column, row }) =>
      Math.hypot(2 * column + 1 - left - right, 2 * row + 1 - top - bottom)
    return places.sort((one, other) => away(one) - away(other))
  }

  /** @param {TilePlace[]} places */
  ask(places) {
    for (const [worker, key] of this.making) {
      const taken = [...this.making.values()]
      const place = places.find(
        (each) => !this.kept.has(keyOf(each)) && !taken.includes(keyOf(each)),
      )
      if (key || !place) continue
      this.making.set(worker, keyOf(place))
      worker.postMessage({ ...place, seed: this.seed })
    }
  }

  /** @param {number} most */
  forget(most) {
    for (const [key, tile] of this.kept) {
      if (this.kept.size <= most) return
      for (const picture of [tile.ground, tile.things]) picture.close()
      this.kept.delete(key)
    }
  }
}
