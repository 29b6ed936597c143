// Puts each control in the slot that names it, or else in the sidebar, folded away unless common.

import { buildField } from "./fields.js"
import { watchFinder } from "./finder.js"
import { ListEditor } from "./lists.js"

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "../shell/page.js" */

/**
 * Returns what to call after each new state.
 * @param {Page} page
 * @param {Controls} controls
 */
export function placeControls(page, controls, descriptions) {
  const sidebar = page.find(".sidebar")
  const folds = new Map()
  const fold = (titles) => {
    if (!titles.length) return sidebar
    if (!folds.has(String(titles))) {
      const details = document.createElement("details")
      details.appendChild(document.createElement("summary")).textContent = titles.at(-1)
      fold(titles.slice(0, -1)).append(details)
      folds.set(String(titles), details)
    }
    return folds.get(String(titles))
  }
  const fields = new Map()
  for (const description of descriptions) {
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
    const slot = page.find(`[data-control="${description.name}"]`)
    if (slot) {
      slot.replaceWith(field)
    } else {
      const parent = fold(description.folds)
      parent.insertBefore(field, parent.querySelector(":scope > details"))
    }
  }
  sidebar.append(fold([page.phrase("about")]))
  for (const element of page.findAll("[data-bind]")) controls.bind(element, element.dataset.bind)
  const drawer = page.find(".drawer")
  drawer.onclick = () => {
    drawer.ariaExpanded = drawer.ariaExpanded !== "true"
  }
  const narrow = watchFinder(page, controls, fields)
  const marks = page.findAll(".revert")
  return () => {
    for (const mark of marks) mark.hidden = !controls.changed.includes(mark.dataset.name)
    narrow()
  }
}
