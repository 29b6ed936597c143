// Walking a floor's plan by arrow keys or clicks. It asks nothing of the server until the stairs.

import { targetOf } from "../dom/events.js"
import { find, findAll } from "../dom/query.js"
import { watchClicks } from "../tools/pointer.js"

/** @import { DungeonCard } from "./card.js" */

/** @type {Record<string, Point>} */
const MOVES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] }
const FIRST_WALKABLE_TILE = 3
const LEAST_TILE_PIXELS = 9
// A click this near a key or the goal is meant for it, since a finger is wider than a tile.
const SNAP_PIXELS = 16
const STEP_MILLISECONDS = 25

/** @param {DungeonCard} card */
export function watchWalking(card) {
  const { page, controls } = card
  const [section, status] = [page.find(".card.rooms"), page.find(".walk")]
  /** @type {Walker | null} */
  let walker = null
  page.inbox.onLayer("walk", (walk) => {
    // A slider that is being dragged keeps the focus.
    const takesFocus = walk && (!walker || section.matches(":focus-within"))
    walker?.stop()
    page.setMode("walking", Boolean(walk))
    for (const key of findAll(card.svg, ".key")) key.classList.remove("taken")
    if (takesFocus) status.focus()
    walker = walk && new Walker(card, walk)
  })
  watchClicks(page.root, page.model("dungeon"), (click) =>
    walker ? walker.goTo([click.x, click.y]) : page.connection.send(click),
  )
  section.addEventListener("keydown", (event) => {
    if (!targetOf(event).matches("input, select") && walker?.press(event)) event.preventDefault()
  })
  // A click on the plot would take the focus, and with it the arrow keys.
  find(section, ".stage").addEventListener("click", () => walker && status.focus())
  page.find(".stop-walking").onclick = () => controls.set("walking", false)
}

// One walk of one floor. A place is the index of a tile.
class Walker {
  /** @type {number[]} Every place so far. */
  trail = []
  /** @type {Set<number>} */
  keys = new Set()
  timer = 0

  /** @param {DungeonCard} card @param {Walk} walk */
  constructor(card, walk) {
    this.card = card
    this.walk = walk
    this.here = walk.start
    this.status = card.page.find(".walk")
    this.stairs = card.page.find(".stairs")
    this.stairs.onclick = () => card.controls.set("floor", walk.below)
    this.arrive(walk.start)
  }

  stop() {
    clearInterval(this.timer)
  }

  // Returns whether the key did anything.
  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    if (key === "Enter" && target === this.status && !this.stairs.hidden) {
      this.stairs.click()
      return true
    }
    if (!Object.hasOwn(MOVES, key)) return false
    this.stop()
    this.step(this.beside(this.here, MOVES[key]))
    return true
  }

  // Walks the shortest way to a point of the plot, or as far as the first door that stops it.
  /** @param {Point} point */
  goTo(point) {
    const { walk, card } = this
    const { plan, tile, camera } = card
    const away = (/** @type {number} */ place) =>
      Math.hypot(...this.middle(place).map((at, axis) => plan.box[axis] + at * tile - point[axis]))
    const nearest = (/** @type {number[]} */ places) =>
      places.reduce((one, other) => (away(other) < away(one) ? other : one))
    const cameFrom = this.search()
    const landmark = nearest([
      walk.goal,
      ...walk.keys.filter((_, number) => !this.keys.has(number)),
    ])
    const end =
      away(landmark) < SNAP_PIXELS * camera.pixel ? landmark : nearest([...cameFrom.keys()])
    /** @type {number[]} From its end backwards. */
    const way = []
    for (let at = end; cameFrom.has(at) && at !== this.here; at = cameFrom.get(at) ?? -1)
      way.push(at)
    this.stop()
    this.timer = setInterval(() => {
      const next = way.pop()
      if (next === undefined || !this.step(next)) this.stop()
    }, STEP_MILLISECONDS)
  }

  // A breadth-first search, which gives each place the one before it. It can ignore locks, since no
  // path goes round one.
  search() {
    const cameFrom = new Map([[this.here, -1]])
    for (const place of cameFrom.keys()) {
      for (const move of Object.values(MOVES)) {
        const next = this.beside(place, move)
        if (this.isWalkable(next) && !cameFrom.has(next)) cameFrom.set(next, place)
      }
    }
    return cameFrom
  }

  // Returns whether the step could be taken.
  /** @param {number} place */
  step(place) {
    const lock = this.walk.locks.findIndex((door) => door.includes(place))
    if (lock >= 0 && !this.keys.has(lock))
      this.status.textContent = this.card.page.phrase("locked", { number: lock + 1 })
    else if (this.isWalkable(place)) this.arrive(place)
    return this.here === place
  }

  /** @param {number} place */
  isWalkable(place) {
    return this.walk.tiles[place] >= FIRST_WALKABLE_TILE
  }

  /** @param {number} place @param {Point} move */
  beside(place, move) {
    return place + move[0] + move[1] * this.card.plan.width
  }

  // In tiles.
  /** @param {number} place */
  middle = (place) => {
    const { width } = this.card.plan
    return [(place % width) + 0.5, Math.floor(place / width) + 0.5]
  }

  /** @param {number} place */
  arrive(place) {
    const { walk, trail, card, middle } = this
    const [x, y] = middle(place)
    this.here = place
    trail.push(place)
    if (walk.keys.includes(place)) this.keys.add(walk.keys.indexOf(place))
    for (const [number, key] of findAll(card.svg, ".key").entries())
      key.classList.toggle("taken", this.keys.has(number))
    find(card.svg, ".walker path").setAttribute("d", `M${trail.map(middle).join(" ")}`)
    find(card.svg, ".walker circle").setAttribute("transform", `translate(${x} ${y})`)
    this.status.textContent = this.statusAt(place)
    this.stairs.hidden = !(place === walk.goal && walk.below)
    if (trail.length === 1) return
    const { plan, tile, camera } = card
    camera.keepNear([plan.box[0] + x * tile, plan.box[1] + y * tile], tile / LEAST_TILE_PIXELS)
  }

  /** @param {number} place */
  statusAt(place) {
    const { walk, card } = this
    const values = {
      steps: this.trail.length - 1,
      keys: this.keys.size,
      locks: walk.keys.length,
      shortest: walk.shortest,
    }
    const name = values.steps ? "walked" : "walk"
    return card.page.phrase(place === walk.goal ? "arrived" : name, values)
  }
}
