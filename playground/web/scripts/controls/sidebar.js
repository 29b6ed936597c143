// Puts each control in the slot that names it, or else in its section of the sidebar.

import { create } from "../dom/query.js"
import { buildField } from "./fields.js"
import { linkTo, watchFinder } from "./finder.js"
import { ListEditor } from "./lists.js"

/** @param {Page} page @param {Controls} controls */
export function placeControls(page, controls) {
  /** @type {Record<string, HTMLElement>} */
  const folds = {}
  // The section with this path of titles, which is made when it is first needed.
  /** @param {string} heading @param {string[]} titles @returns {HTMLElement} */
  const fold = (heading, titles) => {
    if (!titles.length) return page.find(`[data-heading="${heading}"]`)
    if (!folds[String(titles)]) {
      const details = fold(heading, titles.slice(0, -1)).appendChild(create("details"))
      details.append(create("summary", { textContent: titles.at(-1) }))
      folds[String(titles)] = details
    }
    return folds[String(titles)]
  }
  /** @type {Map<Description, HTMLElement>} */
  const fields = new Map()
  for (const description of page.descriptions) {
    const field =
      description.kind === "list"
        ? new ListEditor(page, controls, description).element
        : buildField(page, controls, description)
    if (description.in_recipe && !description.name.startsWith("selected.")) {
      fields.set(description, field)
      const revert = field.appendChild(page.clone("revert"))
      revert.dataset.name = description.name
      revert.onclick = () => controls.entries.abandon(description.name)
    }
    const slot = page.root.querySelector(`[data-control="${description.name}"]`)
    if (slot) {
      slot.replaceWith(field)
    } else {
      const parent = fold(description.heading, description.folds)
      parent.insertBefore(field, parent.querySelector(":scope > details"))
    }
  }
  // An arena is laid out for its players and teams, which are set in another tab.
  const links = create("div", { className: "elsewhere" })
  for (const [{ name, title }, field] of fields)
    if (/^players\.(count|teams)$/.test(name)) links.append(linkTo(page, controls, title, field))
  page.find(".field-arena-style").after(links)
  page.find(".sidebar").append(folds[page.phrase("about")])
  for (const element of page.findAll("[data-bind]"))
    controls.bind(element, element.dataset.bind ?? "")
  const drawer = page.find(".drawer")
  drawer.onclick = () => {
    drawer.ariaExpanded = String(drawer.ariaExpanded !== "true")
  }
  const filter = watchFinder(page, controls, fields)
  const marks = page.findAll(".revert")
  controls.onState(({ changed }) => {
    for (const mark of marks) mark.hidden = !changed.includes(mark.dataset.name ?? "")
    filter()
  })
}
