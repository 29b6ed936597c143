// Plays a match that Python has sent whole: its timeline, its light, its scores and its units' tips.

import { drawTable, swatch } from "../dom/elements.js"
import { drawArmies } from "./armies.js"
import { Film } from "./replay.js"

/** @import { Controls } from "../controls/controls.js" */
/** @import { Page } from "../shell/page.js" */

const FRAMES_A_SECOND = 8
const HOVER_PIXELS = 10
const ORDERS = ["attack", "guard", "return"]
// The score chart's box, within its SVG.
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 324, 8, 104]

export class Watching {
  /** @type {Film | null} */
  film = null
  lights = { colours: [], extent: [0, 0] }
  time = 0
  isPlaying = false
  lastDrawn = 0
  request = null
  pointer = null

  /**
   * @param {Page} page
   * @param {Controls} controls
   * @param {(at: number[]) => number[] | null} project From metres east and south to pixels.
   */
  constructor(page, controls, project) {
    this.page = page
    this.project = project
    this.card = page.find(".match")
    this.canvas = page.find("canvas.armies")
    this.button = this.card.querySelector("button")
    this.slider = this.card.querySelector("input")
    this.button.onclick = () => {
      if (this.time >= this.film.length) this.time = 0
      this.play(!this.isPlaying)
    }
    this.slider.oninput = () => {
      this.time = Number(this.slider.value)
      this.play(false)
    }
    page.find(".next-match").onclick = () =>
      controls.set("match", Number(controls.values.match) + 1)
    const stage = this.canvas.parentElement
    for (const name of ["pointermove", "pointerleave"]) {
      stage.addEventListener(name, ({ clientX, clientY }) => {
        this.pointer = name === "pointermove" ? [clientX, clientY] : null
        this.redraw()
      })
    }
    new ResizeObserver(this.redraw).observe(stage)
  }

  /** What shows each layer. */
  get showers() {
    return {
      match: (match) => {
        this.film = match && new Film(match)
        this.page.setMode("watching", Boolean(match))
        this.time = 0
        if (match) this.slider.max = this.film.length
        this.play(Boolean(match) && !matchMedia("(prefers-reduced-motion)").matches)
      },
      "match-lights": (lights) => {
        this.lights = lights
        this.redraw()
      },
    }
  }

  play(isOn) {
    this.isPlaying = isOn
    this.lastDrawn = performance.now()
    this.button.ariaPressed = isOn
    this.button.ariaLabel = this.page.phrase(isOn ? "pause" : "play")
    this.redraw()
  }

  redraw = () => {
    if (!this.film || this.request) return
    this.request = requestAnimationFrame(() => {
      this.request = null
      if (this.film && this.canvas.isConnected) this.draw()
    })
  }

  draw() {
    const { film, canvas, slider } = this
    if (this.isPlaying) {
      const [now, speed] = [performance.now(), Number(this.card.querySelector("select").value)]
      const seconds = Math.min((now - this.lastDrawn) / 1000, 0.5)
      this.time = Math.min(this.time + seconds * speed * FRAMES_A_SECOND, film.length)
      this.play(this.time < film.length)
    }
    const moment = film.momentAt(this.time)
    slider.value = this.time
    slider.style.setProperty("--filled", `${(100 * this.time) / film.length}%`)
    this.showLight(moment.hour)

    const { left, top, width, height } = canvas.getBoundingClientRect()
    const size = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    }
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size)
    const pen = canvas.getContext("2d")
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0)
    pen.clearRect(0, 0, width, height)
    const units = drawArmies(pen, this.project, film, moment)
    this.showTip(units, this.pointer && [this.pointer[0] - left, this.pointer[1] - top])
    this.showStanding(moment)
  }

  // It falls on the sky in 3D, but not on the paper round the flat map.
  showLight(hour) {
    const { colours, extent } = this.lights
    const { style } = this.page.find(".daylight")
    style.background = `rgb(${colours[Math.floor((hour / 24) * colours.length)]})`
    style.clipPath = ""
    if (this.page.plots.classList.contains("in-3d")) return
    const [[left, top], [right, bottom]] = [[0, 0], extent].map(this.project)
    style.clipPath = `inset(${top}px calc(100% - ${right}px) calc(100% - ${bottom}px) ${left}px)`
  }

  showTip(units, pointer) {
    const { page, film } = this
    const away = ({ pixel }) => Math.hypot(pixel[0] - pointer[0], pixel[1] - pointer[1])
    const near = pointer ? units.filter((each) => away(each) < HOVER_PIXELS) : []
    const [unit] = near.sort((one, other) => away(one) - away(other))
    const tip = page.find(".unit-tip")
    tip.classList.toggle("shown", Boolean(unit))
    if (!unit) return
    const order = ORDERS[unit.order]
    const post = film.match.posts[unit.goal]?.label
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

  showStanding(moment) {
    const { film, card, page } = this
    const { players, history, result, units } = film.match
    const minutes = 10 * Math.floor(moment.hour * 6)
    const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`
    card.querySelector(".when").textContent =
      this.time < film.length ? page.phrase("day", { day: moment.day + 1, time }) : result
    const living = units.filter((_, number) => film.unitIn(moment.frame, number).health)
    const rows = players.map(({ label }, player) => [
      label,
      living.filter((unit) => unit.player === player).length,
      film.holdersAt(moment).filter((holder) => holder === player).length,
      (history[moment.nights - 1]?.[player] ?? 0).toLocaleString(),
    ])
    const body = card.querySelector("tbody")
    if (body.dataset.rows !== String(rows)) {
      body.dataset.rows = rows
      drawTable(body, rows)
      players.forEach(({ colour }, row) => {
        body.rows[row].cells[0].prepend(swatch({ colour, fill: 1 }))
      })
    }
    card.querySelector(".scores").innerHTML = scoreChart(film, this.time)
  }
}

// The whole match faintly, and what has been played in full. It holds only numbers and our colours.
function scoreChart({ match: { history, players }, length }, time) {
  const most = Math.max(...history.flat(), 1)
  const xOf = (share) => LEFT + (RIGHT - LEFT) * share
  const now = xOf(time / length)
  const lines = players.map(({ colour }, player) => {
    const scores = [0, ...history.map((night) => night[player])]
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
