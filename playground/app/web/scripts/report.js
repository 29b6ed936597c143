// The card of the Analyse tab.

import { drawHead, drawTable } from "./drawing.js"

export function drawReport(card, { headline, detail, head, rows, colours, key, is_running }) {
  card.classList.toggle("running", is_running)
  card.querySelector(".headline").textContent = headline
  card.querySelector(".detail").textContent = detail
  card.querySelector("table").hidden = !rows.length
  drawHead(card.querySelector("thead tr"), head)
  const body = card.querySelector("tbody")
  drawTable(body, rows)
  for (const [row, colour] of colours.slice(0, rows.length).entries())
    body.rows[row].cells[0].prepend(swatch({ colour, fill: 1 }))
  card.querySelector(".key").replaceChildren(
    ...key.map(([name, tint]) => {
      const entry = document.createElement("span")
      entry.append(swatch(tint), name)
      return entry
    }),
  )
}

export function swatch({ colour, fill, hatch = 0 }) {
  const paint = `color-mix(in srgb, ${colour} ${100 * fill}%, transparent)`
  const element = Object.assign(document.createElement("i"), { className: "swatch" })
  element.style.backgroundImage = hatch
    ? `repeating-linear-gradient(${-45 * hatch}deg, ${paint} 0 1.5px, transparent 0 4px)`
    : `linear-gradient(${paint}, ${paint})`
  return element
}
