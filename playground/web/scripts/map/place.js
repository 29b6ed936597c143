// Where the view is on endless land, and where a walker stands. The link holds both, and a cut
// map's Undo comes back to the first.

const [MARK, ON_FOOT] = ["&at=", "&foot="]

/** @typedef {[x: number, y: number, metres: number]} Place The middle, and the shorter side. */

/** @param {string} link */
export function withoutPlace(link) {
  return link.split(MARK)[0].split(ON_FOOT)[0]
}

/** @param {string} link @param {string} mark @param {number} fewest */
function numbersIn(link, mark, fewest) {
  const numbers = link.split(mark)[1]?.split("&")[0].split(",").map(Number) ?? []
  return numbers.length >= fewest && numbers.every(Number.isFinite) ? numbers : null
}

/** @param {string} link @returns {Place | null} */
function placeIn(link) {
  const [x, y, metres] = numbersIn(link, MARK, 3) ?? []
  return metres > 0 ? [x, y, metres] : null
}

export class Places {
  /** @type {Place | null} From a link, until its land is shown. */
  wanted = null
  /** @type {[subject: unknown, place: Place] | null} The last view of endless land. */
  last = null
  /** @type {number[] | null} A walker's, as `walk/walk.js` gives it. */
  stance = null
  // True while that is from a link, and the walker has yet to go there.
  isStanceWanted = false
  isEndless = false
  // In metres from the origin: where the land ends.
  reach = 0
  // Called when `suffix` may have changed.
  onChange = () => {}

  /** @param {Page} page @param {Camera} camera */
  constructor(page, camera) {
    this.camera = camera
    camera.watch(() => this.isEndless && queueMicrotask(() => this.note()))
    page.inbox.onLayer("map-bounds", (content) => {
      const earlier = !this.isEndless && this.last
      const back = earlier && earlier[0] === content.subject ? earlier[1] : null
      this.isEndless = Boolean(content.reach)
      this.reach = content.reach ?? 0
      camera.keepsSpan = this.isEndless
      page.setMode("is-cut", Boolean(content.is_cut))
      page.setMode("endless", this.isEndless)
      camera.follow(content)
      if (this.isEndless) this.goTo(this.wanted ?? back)
      this.wanted = null
      this.onChange()
    })
    // Another link to the same land brings no new bounds.
    page.inbox.on("frame", ({ serial }) => {
      if (serial === page.connection.serial && camera.bounds) this.wanted = null
    })
  }

  // Before its recipe is sent, so that the first picture is of the right place.
  /** @param {string} link */
  open(link) {
    const place = placeIn(link)
    this.goTo(place)
    this.wanted = place
    this.stance = numbersIn(link, ON_FOOT, 4)
    this.isStanceWanted = this.stance !== null
  }

  /** @param {Place | null} place */
  goTo(place) {
    const { camera } = this
    const pixels = Math.min(camera.width, camera.height)
    if (place && pixels) camera.moveTo([place[0], place[1]], place[2] / pixels)
  }

  note() {
    if (!this.isEndless) return
    const { box, bounds, zooms, subject } = this.camera
    if (!bounds) return
    const [metres, first] = [Math.min(box[2] - box[0], box[3] - box[1]), bounds[2] - bounds[0]]
    const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]
    // Bokeh's own tools know neither how far a zoom may go nor where the land ends.
    const size = Math.min(Math.max(metres, first / zooms[0]), first * zooms[1])
    const most = this.reach - 2 * size
    const [east, south] = [x, y].map((at) => Math.min(Math.max(at, -most), most))
    if (Math.hypot(east - x, south - y, size - metres) > size / 1000) this.goTo([east, south, size])
    this.last = [subject, [east, south, size]]
    this.onChange()
  }

  // What follows the recipe in the link.
  get suffix() {
    const place = this.wanted ?? (this.isEndless && !this.camera.isFitted && this.last?.[1])
    /** @param {string} mark @param {number[] | false | null | undefined} numbers */
    const part = (mark, numbers) =>
      numbers ? mark + numbers.map((each) => Number(each.toFixed(1))) : ""
    return part(MARK, place) + part(ON_FOOT, this.stance)
  }
}
