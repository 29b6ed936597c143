// The card of the Analyse tab.

import { drawKey, drawTable } from "../dom/elements.js"
import { create, find } from "../dom/query.js"

/** @param {Page} page */
export function watchReport(page) {
  const card = page.find(".play")
  page.inbox.onLayer("analysis-behind", (isOn) => page.plots.classList.toggle("behind", isOn))
  /** @type {Layers["late-report"] | null} */
  let late = null
  /** @param {Layers["report"]} report */
  const show = ({ headline, detail, head, rows, colours, key, is_running }) => {
    card.classList.toggle("running", is_running)
    find(card, ".headline").textContent = headline
    find(card, ".detail").textContent = detail
    find(card, "table").hidden = !rows.length
    const headings = head.map((textContent) => create("th", { textContent }))
    find(card, "thead tr").replaceChildren(...headings)
    drawTable(find(card, "tbody"), rows, colours)
    drawKey(find(card, ".key"), key)
  }
  page.inbox.onLayer("report", (report) => show(report.subject === late?.subject ? late : report))
  page.inbox.onLayer("late-report", (report) => {
    late = report
    show(report)
  })
}
