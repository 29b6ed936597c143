// Where the view is on endless land. The link holds it, and a cut map's Undo comes back to it.

const MARK = "&at="

/** @typedef {[x: number, y: number, metres: number]} Place The middle, and the shorter side. */

/** @param {string} link */
export function withoutPlace(link) {
  return link.split(MARK)[0]
}

/** @param {string} link @returns {Place | null} */
function placeIn(link) {
  const [x, y, metres] = (link.split(MARK)[1] ?? "").split(",").map(Number)
  return Number.isFinite(x + y + metres) && metres > 0 ? [x, y, metres] : null
}

export class Places {
  /** @type {Place | null} From a link, until its land is shown. */
  wanted = null
  /** @type {[subject: unknown, place: Place] | null} The last view of endless land. */
  last = null
  isEndless = false
  // Called when `suffix` may have changed.
  onChange = () => {}

  /** @param {Page} page @param {Camera} camera */
  constructor(page, camera) {
    this.camera = camera
    camera.watch(() => this.isEndless && queueMicrotask(() => this.note()))
    page.inbox.onLayer("map-bounds", (content) => {
      const earlier = !this.isEndless && this.last
      const back = earlier && earlier[0] === content.subject ? earlier[1] : null
      this.isEndless = Boolean(content.zooms)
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
  }

  /** @param {Place | null} place */
  goTo(place) {
    const { camera } = this
    const pixels = Math.min(camera.width, camera.height)
    if (place && pixels) camera.moveTo([place[0], place[1]], place[2] / pixels)
  }

  note() {
    if (!this.isEndless) return
    const [left, top, right, bottom] = this.camera.box
    const metres = Math.min(right - left, bottom - top)
    this.last = [this.camera.subject, [(left + right) / 2, (top + bottom) / 2, metres]]
    this.onChange()
  }

  // What follows the recipe in the link.
  get suffix() {
    const place = this.wanted ?? (this.isEndless && !this.camera.isFitted && this.last?.[1])
    if (!place) return ""
    return MARK + place.map((each) => Number(each.toFixed(1))).join(",")
  }
}
