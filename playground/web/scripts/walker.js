// Walking a floor's plan with the arrow keys. It asks nothing of the server until the stairs.

/** @import { DungeonCard } from "./dungeon.js" */
/** @import { Walk } from "./messages" */

const MOVES = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] }
const FIRST_WALKABLE_TILE = 3
const LEAST_TILE_PIXELS = 9

export class Walker {
  /** @type {Walk} */
  walk = null
  /** @type {number[]} Every place so far. */
  trail = []
  /** @type {Set<number>} */
  keys = new Set()

  /** @param {DungeonCard} card */
  constructor(card) {
    this.card = card
    this.status = card.page.find(".walk")
    this.figure = card.svg.querySelector(".walker")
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
    const { walk, card } = this
    const here = this.trail.at(-1)
    if (key === "Enter" && target === this.status && here === walk.goal && walk.below) {
      card.controls.set("floor", walk.below)
      return true
    }
    if (!Object.hasOwn(MOVES, key)) return false
    const next = here + MOVES[key][0] + MOVES[key][1] * card.plan.width
    const lock = walk.locks.indexOf(next)
    if (lock >= 0 && !this.keys.has(lock))
      this.status.textContent = card.page.phrase("locked", { number: lock + 1 })
    else if (walk.tiles[next] >= FIRST_WALKABLE_TILE) this.arrive(next)
    return true
  }

  arrive(place) {
    const { walk, trail, card, figure } = this
    const middle = (at) => [(at % card.plan.width) + 0.5, Math.floor(at / card.plan.width) + 0.5]
    const [x, y] = middle(place)
    trail.push(place)
    if (walk.keys.includes(place)) this.keys.add(walk.keys.indexOf(place))
    this.showKeys()
    figure.querySelector("path").setAttribute("d", `M${trail.map(middle).join(" ")}`)
    figure.querySelector("circle").setAttribute("transform", `translate(${x} ${y})`)
    this.status.textContent = this.standing(place)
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
    const { shortest, below } = walk
    const values = {
      steps: this.trail.length - 1,
      keys: this.keys.size,
      locks: walk.keys.length,
      shortest,
    }
    const names =
      place === walk.goal
        ? ["arrived", ...(below ? ["stairs"] : [])]
        : [values.steps ? "walked" : "walk"]
    return names.map((name) => card.page.phrase(name, values)).join(" · ")
  }
}
