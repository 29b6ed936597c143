// The Explore tab's forms.

import { drawTable } from "./drawing.js"
import { formValues } from "./forms.js"

/** @import { Page } from "./page.js" */

/** @param {Page} page */
export function watchQuestions(page, descriptions) {
  const card = page.find(".ask")
  for (const axis of card.querySelectorAll(".axis"))
    fillAxis(
      axis,
      descriptions.filter(({ tries }) => tries),
    )
  // A menu of metrics explains the one that is chosen.
  card.onpointerover = ({ target }) => {
    if (target.matches("select")) target.title = target.selectedOptions[0].title
  }

  const addRule = (...values) => {
    const rule = page.clone("rule")
    for (const [at, value] of values.entries()) rule.children[at].value = value
    rule.querySelector("button").onclick = () => rule.remove()
    card.querySelector(".rules").append(rule)
  }
  addRule("players.fairness", "≥", 0.9)
  card.querySelector(".add-rule").onclick = () => addRule("terrain.water_share", "≤", 0.4)

  card.onsubmit = ({ target: form }) => {
    const inputs = (selector) =>
      [...form.querySelectorAll(selector)].map((part) =>
        [...part.querySelectorAll("select, input")].map(({ value }) => value),
      )
    const values = formValues(form)
    if (form.querySelector(".axis")) values.axes = inputs(".axis")
    if (form.querySelector(".rules")) values.rules = inputs(".rule").map((parts) => parts.join(" "))
    page.connection.send({ kind: "ask", question: form.getAttribute("name"), form: values })
    return false
  }
}

// A parameter to vary, and its values, which start as some along its slider.
function fillAxis(axis, descriptions) {
  const [menu, values] = [axis.querySelector("select"), axis.querySelector("input")]
  menu.append(...descriptions.map(({ name, full_title }) => new Option(full_title, name)))
  menu.onchange = () => {
    values.hidden = !menu.value
    values.value = descriptions[menu.selectedIndex - 1]?.tries ?? ""
  }
}

/**
 * Puts those of the recipe's own props and biomes at the end of every menu of metrics.
 * @param {Page} page
 */
export function offerMetrics(page, metrics) {
  const inTemplate = page.find("template#rule").content.querySelector(".own-metrics")
  for (const group of [...page.findAll(".own-metrics"), inTemplate]) {
    if (group.dataset.offered === JSON.stringify(metrics)) continue
    group.dataset.offered = JSON.stringify(metrics)
    const chosen = group.parentElement.value
    group.replaceChildren(
      ...metrics.map(
        ([name, unit]) => new Option(`${name} (${unit})`, name, false, name === chosen),
      ),
    )
  }
}

export function drawRanking(body, rows) {
  body.parentElement.hidden = !rows.length
  drawTable(
    body,
    rows.map((cells) => [...cells.slice(0, -1), ""]),
  )
  rows.forEach((cells, row) => {
    const bar = body.rows[row].lastChild.appendChild(document.createElement("i"))
    bar.style.setProperty("--size", Math.abs(cells.at(-1)))
    bar.classList.toggle("down", cells.at(-1) < 0)
  })
}
