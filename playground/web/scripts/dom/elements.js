// Fills small elements: legends, tables, pictures and lines of status.

import { create, find, findAll } from "./query.js"

/** @param {HTMLElement} element @param {Legend} legend */
export function drawLegend(element, { colours, ticks, swatches = [] }) {
  element.classList.toggle("swatches", swatches.length > 0)
  const stops = colours.map(([at, colour]) => `${colour} ${100 * at}%`)
  element.style.background = stops.length ? `linear-gradient(to right, ${stops})` : ""
  element.replaceChildren(
    ...swatches.map(([text, colour]) => {
      const entry = create("b", { textContent: text })
      entry.style.setProperty("--colour", colour)
      return entry
    }),
    ...ticks.map(([at, text]) => {
      const tick = create("span", { textContent: text })
      tick.style.left = `${100 * at}%`
      tick.style.translate = at === 0 ? "0" : at === 1 ? "-100%" : "-50%"
      return tick
    }),
  )
}

/**
 * @param {HTMLTableSectionElement} body @param {(string | number)[][]} rows
 * @param {string[]} colours A swatch for each of the first rows.
 */
export function drawTable(body, rows, colours = []) {
  body.replaceChildren()
  for (const [at, cells] of rows.entries()) {
    const row = body.insertRow()
    for (const text of cells) row.insertCell().textContent = String(text)
    row.classList.toggle("member", colours[at] === "")
    if (colours[at]) row.cells[0].prepend(swatch({ colour: colours[at], fill: 1 }))
  }
}

/** @param {HTMLImageElement} image @param {ArrayBuffer} png */
export function drawPicture(image, png) {
  URL.revokeObjectURL(image.src)
  image.src = URL.createObjectURL(new Blob([png], { type: "image/png" }))
}

// A line of text, with a progress bar while `done` is given.
/** @param {HTMLElement} element @param {Status} status */
export function drawStatus(element, { text, problem = false, done = null, ready = false }) {
  find(element, "span").textContent = text
  element.classList.toggle("problem", problem)
  const bar = Object.assign(find(element, "progress"), { hidden: done === null })
  if (done) bar.value = done
  else bar.removeAttribute("value")
  for (const part of findAll(element.closest("dialog, section") ?? element, ".when-ready"))
    part.toggleAttribute("disabled", !ready)
}

/** @param {HTMLElement} element @param {ColourKey} key */
export function drawKey(element, key) {
  element.replaceChildren(
    ...key.map(([name, tint]) => {
      const entry = create("span")
      entry.append(swatch(tint), name)
      return entry
    }),
  )
}

/** @param {Tint} tint */
function swatch({ colour, fill, hatch = 0 }) {
  const paint = `color-mix(in srgb, ${colour} ${100 * fill}%, transparent)`
  const element = create("i", { className: "swatch" })
  element.style.backgroundImage = hatch
    ? `repeating-linear-gradient(${-45 * hatch}deg, ${paint} 0 1.5px, transparent 0 4px)`
    : `linear-gradient(${paint}, ${paint})`
  return element
}

// In pixels.
const LONGEST_SCALE = 160

// A scale bar, for pixels so many metres wide.
/** @param {HTMLElement} element @param {number} pixel */
export function drawScale(element, pixel) {
  const most = LONGEST_SCALE * pixel
  const power = 10 ** Math.floor(Math.log10(most))
  const metres = power * ([5, 2].find((factor) => factor * power <= most) ?? 1)
  element.style.width = `${metres / pixel}px`
  element.textContent =
    metres >= 1000 ? `${(metres / 1000).toLocaleString()} km` : `${metres.toLocaleString()} m`
}
