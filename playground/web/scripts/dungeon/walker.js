// Walking a floor's plan by arrow keys or clicks. It asks nothing of the server until the stairs.

/** @import { DungeonCard } from "./card.js" */
/** @import { Walk } from "../messages" */

const MOVES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] }
const FIRST_WALKABLE_TILE = 3
const LEAST_TILE_PIXELS = 9
// A click this near a key or the goal is meant for it, since a finger is wider than a tile.
const SNAP_PIXELS = 16
const STEP_MILLISECONDS = 25

export class Walker {
  /** @type {Walk} */
  walk = null
  /** @type {number[]} Every place so far. */
  trail = []
  /** @type {Set<number>} */
  keys = new Set()
  // The timer of a way that is being walked.
  pacing = null

  /** @param {DungeonCard} card */
  constructor(card) {
    this.card = card
    this.status = card.page.find(".walk")
    this.figure = card.svg.querySelector(".walker")
    this.stairs = card.page.find(".stairs")
    this.stairs.onclick = () => card.controls.set("floor", this.walk.below)
    card.page.find(".stop-walking").onclick = () => card.controls.set("walking", false)
    const section = this.status.closest("section")
    section.addEventListener("keydown", (event) => {
      if (this.walk && !event.target.matches("input, select") && this.press(event))
        event.preventDefault()
    })
    // A click on the plot would take the keys away.
    section
      .querySelector(".stage")
      .addEventListener("click", () => this.walk && this.status.focus())
  }

  /** @param {Walk} walk */
  begin(walk) {
    const { card } = this
    const isNew = walk && !this.walk
    clearInterval(this.pacing)
    this.walk = walk
    this.trail = []
    this.keys.clear()
    card.page.setMode("walking", Boolean(walk))
    this.showKeys()
    if (!walk) return
    // A slider that is being dragged keeps the focus.
    if (isNew || this.status.closest("section").matches(":focus-within")) this.status.focus()
    this.arrive(walk.start)
  }

  // Whether the key was one of the walk's.
  press({ key, target }) {
    if (key === "Enter" && target === this.status && !this.stairs.hidden) {
      this.stairs.click()
      return true
    }
    if (!Object.hasOwn(MOVES, key)) return false
    clearInterval(this.pacing)
    this.step(this.beside(this.trail.at(-1), MOVES[key]))
    return true
  }

  // Walks the shortest way to a point of the plot, or as far as the first door that stops it.
  goTo(point) {
    const { walk, card } = this
    const { plan, tile, camera } = card
    const away = (place) =>
      Math.hypot(...this.middle(place).map((at, axis) => plan.box[axis] + at * tile - point[axis]))
    const nearest = (places) =>
      places.reduce((one, other) => (away(other) < away(one) ? other : one))
    const cameFrom = this.search()
    const sight = nearest([walk.goal, ...walk.keys.filter((_, number) => !this.keys.has(number))])
    const end = away(sight) < SNAP_PIXELS * camera.pixel ? sight : nearest([...cameFrom.keys()])
    const way = []
    for (let place = end; cameFrom.get(place) >= 0; place = cameFrom.get(place)) way.push(place)
    clearInterval(this.pacing)
    this.pacing = setInterval(() => {
      if (!way.length || !this.step(way.pop())) clearInterval(this.pacing)
    }, STEP_MILLISECONDS)
  }

  // For each place, the one before it on the shortest way from here. No lock can be walked round.
  search() {
    const cameFrom = new Map([[this.trail.at(-1), -1]])
    for (const place of cameFrom.keys()) {
      for (const move of Object.values(MOVES)) {
        const next = this.beside(place, move)
        if (this.isWalkable(next) && !cameFrom.has(next)) cameFrom.set(next, place)
      }
    }
    return cameFrom
  }

  // Whether it got there.
  step(place) {
    const lock = this.walk.locks.findIndex((door) => door.includes(place))
    if (lock >= 0 && !this.keys.has(lock))
      this.status.textContent = this.card.page.phrase("locked", { number: lock + 1 })
    else if (this.isWalkable(place)) this.arrive(place)
    return this.trail.at(-1) === place
  }

  isWalkable(place) {
    return this.walk.tiles[place] >= FIRST_WALKABLE_TILE
  }

  beside(place, move) {
    return place + move[0] + move[1] * this.card.plan.width
  }

  // In tiles.
  middle = (place) => {
    const { width } = this.card.plan
    return [(place % width) + 0.5, Math.floor(place / width) + 0.5]
  }

  arrive(place) {
    const { walk, trail, card, figure, middle } = this
    const [x, y] = middle(place)
    trail.push(place)
    if (walk.keys.includes(place)) this.keys.add(walk.keys.indexOf(place))
    this.showKeys()
    figure.querySelector("path").setAttribute("d", `M${trail.map(middle).join(" ")}`)
    figure.querySelector("circle").setAttribute("transform", `translate(${x} ${y})`)
    this.status.textContent = this.standing(place)
    this.stairs.hidden = !(place === walk.goal && walk.below)
    if (trail.length === 1) return
    const { plan, tile, camera } = card
    camera.keepNear([plan.box[0] + x * tile, plan.box[1] + y * tile], tile / LEAST_TILE_PIXELS)
  }

  showKeys() {
    for (const [number, key] of [...this.card.svg.querySelectorAll(".key")].entries())
      key.classList.toggle("taken", this.keys.has(number))
  }

  standing(place) {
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
