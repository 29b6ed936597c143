// The Explore tab's forms.

import { drawTable } from "../dom/elements.js"
import { formValues, valueIn, widenNumberBoxes } from "../dom/forms.js"

/** @import { Page } from "../shell/page.js" */

// What the forms' lists hold at first, and what their buttons add.
/** @type {[string, string, unknown[][]][]} */
const FIRST_ROWS = [
  ["[name=search] .rules", "rule", [["players.fairness", "≥", 0.9]]],
  [
    "[name=tune] .rules",
    "rule",
    [
      ["terrain.water_share", "≥", 0.33],
      ["terrain.water_share", "≤", 0.37],
    ],
  ],
  ["[name=tune] .dials", "dial", [["water.sea_level"], ["layout.weights.lowland"]]],
]
const NEW_ROWS = { rule: ["terrain.water_share", "≤", 0.4], dial: ["terrain.roughness"] }

/** @param {Page} page */
export function watchQuestions(page, descriptions) {
  const card = page.find(".ask")
  const variable = descriptions.filter(({ tries }) => tries)
  const sliders = variable.filter(({ kind }) => kind === "slider")
  for (const axis of card.querySelectorAll(".axis")) fillAxis(axis, variable)
  // A menu of metrics explains the one that is chosen.
  card.onpointerover = ({ target }) => {
    if (target.matches("select")) target.title = target.selectedOptions[0].title
  }

  const addRow = (list, name, values) => {
    const row = list.appendChild(page.clone(name))
    widenNumberBoxes(page, row)
    if (name === "dial") row.firstElementChild.append(...parameterOptions(sliders))
    for (const [at, value] of values.entries()) row.children[at].value = value
    row.querySelector("button").onclick = () => row.remove()
  }
  for (const [selector, name, rows] of FIRST_ROWS) {
    const list = card.querySelector(selector)
    for (const values of rows) addRow(list, name, values)
    list.nextElementSibling.onclick = () => addRow(list, name, NEW_ROWS[name])
  }

  card.onsubmit = ({ target: form }) => {
    const inputs = (selector) =>
      [...form.querySelectorAll(selector)].map((part) =>
        [...part.querySelectorAll("select, input")].map(valueIn),
      )
    const values = formValues(form)
    if (form.querySelector(".axis")) values.axes = inputs(".axis")
    if (form.querySelector(".rules"))
      values.rules = inputs(".rules > *").map((parts) => parts.join(" "))
    if (form.querySelector(".dials")) values.vary = inputs(".dial").flat()
    page.connection.send({ kind: "ask", question: form.getAttribute("name"), form: values })
    return false
  }
}

function parameterOptions(descriptions) {
  return descriptions.map(({ name, full_title }) => new Option(full_title, name))
}

// A parameter to vary, and its values, which start as some along its slider.
function fillAxis(axis, descriptions) {
  const [menu, values] = [axis.querySelector("select"), axis.querySelector("input")]
  menu.append(...parameterOptions(descriptions))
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
