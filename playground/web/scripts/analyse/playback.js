// Plays back a recorded match, with its timeline, daylight, scores and the tooltips of its units.

import { drawTable } from "../dom/elements.js"
import { fillSlider } from "../dom/forms.js"
import { context2d, find } from "../dom/query.js"
import { drawArmies } from "./armies.js"
import { Replay } from "./replay.js"

/** @import { Moment, ShownUnit } from "./replay.js" */

const FRAMES_A_SECOND = 8
const HOVER_PIXELS = 10
const ORDERS = ["attack", "guard", "return"]
// The score chart's box, within its SVG.
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 324, 8, 104]

export class Playback {
  /** @type {Replay | null} */
  replay = null
  /** @type {Layers["match-lights"]} */
  lights = { colours: [], extent: [0, 0] }
  time = 0
  isPlaying = false
  lastDrawn = 0
  request = 0
  /** @type {Point | null} */
  pointer = null

  /** @param {Page} page @param {Controls} controls @param {MapView} map */
  constructor(page, controls, map) {
    this.page = page
    this.map = map
    this.card = page.find(".match")
    this.canvas = page.find("canvas.armies")
    this.button = find(this.card, "button")
    this.slider = find(this.card, "input")
    this.button.onclick = () => {
      if (this.replay && this.time >= this.replay.length) this.time = 0
      this.play(!this.isPlaying)
    }
    this.slider.oninput = () => {
      this.time = Number(this.slider.value)
      this.play(false)
    }
    page.find(".next-match").onclick = () =>
      controls.set("match", Number(controls.values.match) + 1)
    const stage = page.find(".land .stage")
    for (const name of /** @type {const} */ (["pointermove", "pointerleave"])) {
      stage.addEventListener(name, ({ clientX, clientY }) => {
        this.pointer = name === "pointermove" ? [clientX, clientY] : null
        this.redraw()
      })
    }
    new ResizeObserver(this.redraw).observe(stage)
    map.listeners.push(this.redraw)
    page.inbox.onLayer("in-3d", this.redraw)
    page.inbox.onLayer("match", (match) => this.open(match))
    page.inbox.onLayer("match-lights", (lights) => {
      this.lights = lights
      this.redraw()
    })
  }

  /** @param {Match | null} match */
  open(match) {
    this.replay = match && new Replay(match)
    this.page.setMode("watching", Boolean(match))
    this.time = 0
    if (this.replay) this.slider.max = String(this.replay.length)
    this.play(Boolean(match) && !matchMedia("(prefers-reduced-motion)").matches)
  }

  /** @param {boolean} isOn */
  play(isOn) {
    this.isPlaying = isOn
    this.lastDrawn = performance.now()
    this.button.ariaPressed = String(isOn)
    this.button.ariaLabel = this.page.phrase(isOn ? "pause" : "play")
    this.redraw()
  }

  redraw = () => {
    if (!this.replay || this.request) return
    this.request = requestAnimationFrame(() => {
      this.request = 0
      if (this.replay && this.canvas.isConnected) this.draw(this.replay)
    })
  }

  /** @param {Replay} replay */
  draw(replay) {
    const { canvas, slider } = this
    if (this.isPlaying) {
      const [now, speed] = [performance.now(), Number(find(this.card, "select").value)]
      const seconds = Math.min((now - this.lastDrawn) / 1000, 0.5)
      this.time = Math.min(this.time + seconds * speed * FRAMES_A_SECOND, replay.length)
      this.play(this.time < replay.length)
    }
    const moment = replay.momentAt(this.time)
    slider.valueAsNumber = this.time
    fillSlider(slider)
    this.showLight(moment.hour)

    const { left, top, width, height } = canvas.getBoundingClientRect()
    const size = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    }
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size)
    const context = context2d(canvas)
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0)
    context.clearRect(0, 0, width, height)
    const units = drawArmies(context, this.map.project, replay, moment)
    this.showTip(replay, units, this.pointer && [this.pointer[0] - left, this.pointer[1] - top])
    this.showScores(replay, moment)
  }

  // Tints the view by the time of day: all of it in 3D, but only the land of a flat map.
  /** @param {number} hour */
  showLight(hour) {
    const { colours, extent } = this.lights
    const { style } = this.page.find(".daylight")
    style.background = `rgb(${colours[Math.floor((hour / 24) * colours.length)]})`
    style.clipPath = ""
    if (this.map.is3d) return
    const { camera } = this.map
    const [[left, top], [right, bottom]] = [camera.inPixels([0, 0]), camera.inPixels(extent)]
    style.clipPath = `inset(${top}px calc(100% - ${right}px) calc(100% - ${bottom}px) ${left}px)`
  }

  /** @param {Replay} replay @param {ShownUnit[]} units @param {Point | null} pointer */
  showTip(replay, units, pointer) {
    const { page } = this
    const away = (/** @type {ShownUnit} */ { pixel }) =>
      pointer ? Math.hypot(pixel[0] - pointer[0], pixel[1] - pointer[1]) : Infinity
    const near = units.filter((each) => away(each) < HOVER_PIXELS)
    const [unit] = near.sort((one, other) => away(one) - away(other))
    const tip = page.find(".unit-tip")
    tip.classList.toggle("shown", Boolean(unit))
    if (!unit) return
    const order = ORDERS[unit.order]
    const post = replay.match.posts[unit.goal]?.label
    const isResting = !post || (order === "return" && unit.is_supplied)
    tip.textContent = [
      page.phrase("health", { unit: unit.label, health: unit.health }),
      page.phrase(unit.is_supplied ? "supplied" : "unsupplied"),
      page.phrase(isResting ? "rest" : order, { post }),
    ].join("\n")
    const x = Math.min(Math.max(unit.pixel[0], 110), this.canvas.clientWidth - 110)
    const y = unit.pixel[1] + (unit.pixel[1] > 90 ? -80 : 16)
    Object.assign(tip.style, { left: `${x}px`, top: `${y}px` })
  }

  /** @param {Replay} replay @param {Moment} moment */
  showScores(replay, moment) {
    const { card, page } = this
    const { rows: sides, history, result, units } = replay.match
    const minutes = 10 * Math.floor(moment.hour * 6)
    const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`
    find(card, ".when").textContent =
      this.time < replay.length ? page.phrase("day", { day: moment.day + 1, time }) : result
    const living = units.filter((_, number) => replay.unitIn(moment.frame, number).health)
    const rows = sides.map(({ label, players }) => [
      label,
      living.filter((unit) => players.includes(unit.player)).length,
      replay.holdersAt(moment).filter((holder) => players.includes(holder)).length,
      total(history[moment.nights - 1] ?? [], players).toLocaleString(),
    ])
    const body = find(card, "tbody")
    if (body.dataset.rows !== String(rows)) {
      body.dataset.rows = String(rows)
      const colours = sides.map(({ colour }) => colour)
      drawTable(body, rows, colours)
    }
    find(card, ".scores").innerHTML = scoreChart(replay, this.time)
  }
}

/** @param {number[]} scores @param {number[]} players */
const total = (scores, players) => players.reduce((sum, player) => sum + (scores[player] ?? 0), 0)

// SVG of the whole match's scores, faint where not yet played. It holds none of the user's text.
/** @param {Replay} replay @param {number} time */
function scoreChart({ match: { history, rows }, length }, time) {
  const sides = rows.filter(({ colour }) => colour)
  const most = Math.max(...sides.map(({ players }) => total(history.at(-1) ?? [], players)), 1)
  const xOf = (/** @type {number} */ share) => LEFT + (RIGHT - LEFT) * share
  const now = xOf(time / length)
  const lines = sides.map(({ colour, players }) => {
    const scores = [0, ...history.map((night) => total(night, players))]
    const points = scores.map((score, day) => [
      xOf(day / history.length),
      BOTTOM - ((BOTTOM - TOP) * score) / most,
    ])
    return `<polyline points="${points.join(" ")}" stroke="${colour}"/>`
  })
  const every = Math.ceil(history.length / 10)
  const days = history.map((_, day) =>
    (day + 1) % every
      ? ""
      : `<text x="${xOf((day + 0.5) / history.length)}" y="117">${day + 1}</text>`,
  )
  const top = most.toLocaleString(undefined, { notation: "compact" })
  return `<path d="M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}M${now} ${TOP}V${BOTTOM}"/>${days.join("")}
    <text x="16" y="${TOP + 4}">${top}</text><text x="16" y="${BOTTOM + 3}">0</text>
    <g opacity=".2">${lines.join("")}</g><svg width="${now}">${lines.join("")}</svg>`
}
