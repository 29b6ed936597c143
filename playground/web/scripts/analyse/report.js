// The card of the Analyse tab.

import { drawHead, drawKey, drawTable, swatch } from "../dom/elements.js"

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
  drawKey(card.querySelector(".key"), key)
}
