// The Explore tab's forms.

import { drawTable } from "../dom/elements.js"
import { formValues, valueIn, widenNumberBoxes } from "../dom/forms.js"

import { create, find, findAll } from "../dom/query.js"

// The rows that the forms' lists start with, and those that their buttons add.
/** @type {[selector: string, template: "rule" | "dial", rows: (string | number)[][]][]} */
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

/** @param {Page} page @param {Controls} controls */
export function watchQuestions(page, controls) {
  const card = page.find(".ask")
  const fixed = page.descriptions.filter(({ tries }) => tries)
  /** @type {Variable[]} With those of the recipe's landforms. */
  let variables = fixed
  /** @param {HTMLSelectElement} menu */
  const offerSliders = (menu) =>
    offerParameters(
      menu,
      variables.filter(({ kind }) => kind === "slider"),
    )
  const offerAll = () => {
    for (const axis of findAll(card, ".axis")) fillAxis(axis, variables)
    for (const menu of findAll(card, ".dial select")) offerSliders(menu)
  }
  offerAll()
  controls.onState((state) => {
    if (JSON.stringify(state.variables) === JSON.stringify(variables.slice(fixed.length))) return
    variables = [...fixed, ...state.variables]
    offerAll()
  })
  // A menu of metrics explains the one that is chosen.
  card.onpointerover = ({ target }) => {
    if (target instanceof HTMLSelectElement) target.title = target.selectedOptions[0]?.title ?? ""
  }

  for (const [selector, name, rows] of FIRST_ROWS) {
    const list = find(card, selector)
    const addRow = (/** @type {(string | number)[]} */ values) => {
      const row = list.appendChild(page.clone(name))
      const inputs = findAll(row, "select, input")
      widenNumberBoxes(page, row)
      if (name === "dial") offerSliders(find(row, "select"))
      for (const [at, value] of values.entries()) inputs[at].value = String(value)
      find(row, "button").onclick = () => row.remove()
    }
    rows.forEach(addRow)
    find(card, `${selector} + button`).onclick = () => addRow(NEW_ROWS[name])
  }
  for (const form of findAll(card, "form")) {
    form.onsubmit = () => {
      page.connection.send({ kind: "ask", question: form.name, form: questionIn(form) })
      return false
    }
  }
  controls.onState(({ metrics }) => offerMetrics(page, metrics))
  page.inbox.onLayer("ranking", (rows) => drawRanking(page.find("table.ranking"), rows))
}

/** @param {HTMLFormElement} form */
function questionIn(form) {
  const rows = (/** @type {string} */ selector) =>
    findAll(form, selector).map((row) => findAll(row, "select, input").map(valueIn))
  /** @type {Record<string, unknown>} */
  const values = formValues(form)
  if (form.querySelector(".axis")) values.axes = rows(".axis")
  if (form.querySelector(".rules")) values.rules = rows(".rules > *").map((row) => row.join(" "))
  if (form.querySelector(".dials")) values.vary = rows(".dial").flat()
  return values
}

// The choice stays, if it is still offered. So does an option for none.
/** @param {HTMLSelectElement} menu @param {Variable[]} variables */
function offerParameters(menu, variables) {
  const chosen = menu.selectedOptions[0]?.dataset.id
  const options = variables.map(({ name, full_title, id = name }) => {
    const option = new Option(full_title, name, false, id === chosen)
    option.dataset.id = id
    return option
  })
  menu.replaceChildren(...[...menu.options].filter(({ value }) => !value), ...options)
}

// A menu of parameters to vary. Choosing one suggests some values for it.
/** @param {HTMLElement} axis @param {Variable[]} variables */
function fillAxis(axis, variables) {
  const [menu, values] = [find(axis, "select"), find(axis, "input")]
  offerParameters(menu, variables)
  values.hidden = !menu.value
  menu.onchange = () => {
    values.hidden = !menu.value
    values.value = variables[menu.selectedIndex - 1]?.tries ?? ""
  }
}

// Adds the user's own metrics, and those of the recipe's props and biomes, to every menu.
/** @param {Page} page @param {ControlState["metrics"]} metrics */
function offerMetrics(page, metrics) {
  const inTemplate = find(page.find("template#rule").content, ".own-metrics")
  for (const group of [...page.findAll(".own-metrics"), inTemplate]) {
    if (group.dataset.offered === JSON.stringify(metrics)) continue
    group.dataset.offered = JSON.stringify(metrics)
    const chosen = group.closest("select")?.value
    group.replaceChildren(
      ...metrics.map(
        ([name, unit]) =>
          new Option(unit ? `${name} (${unit})` : name, name, false, name === chosen),
      ),
    )
  }
}

/** @param {HTMLTableElement} table @param {Layers["ranking"]} rows */
function drawRanking(table, rows) {
  const [body] = table.tBodies
  table.hidden = !rows.length
  drawTable(
    body,
    rows.map((cells) => cells.slice(0, -1)),
  )
  rows.forEach(([, , , size], row) => {
    const bar = body.rows[row].insertCell().appendChild(create("i"))
    bar.style.setProperty("--size", String(Math.abs(size)))
    bar.classList.toggle("down", size < 0)
  })
}
