// The card of the Analyse tab.

import { drawKey, drawTable, swatch } from "../dom/elements.js"
import { create, find } from "../dom/query.js"

/** @param {Page} page */
export function watchReport(page) {
  const card = page.find(".play")
  page.inbox.onLayer("report", ({ headline, detail, head, rows, colours, key, is_running }) => {
    card.classList.toggle("running", is_running)
    find(card, ".headline").textContent = headline
    find(card, ".detail").textContent = detail
    find(card, "table").hidden = !rows.length
    const headings = head.map((textContent) => create("th", { textContent }))
    find(card, "thead tr").replaceChildren(...headings)
    const body = find(card, "tbody")
    drawTable(body, rows)
    for (const [row, colour] of colours.slice(0, rows.length).entries())
      body.rows[row].cells[0].prepend(swatch({ colour, fill: 1 }))
    drawKey(find(card, ".key"), key)
  })
}
