// Puts each layer where it belongs: in an element that names it, or else in a Bokeh data source.

import { drawLegend, drawPicture, drawStatus, drawTable } from "../dom/elements.js"

/** @import { Page } from "./page.js" */

/** @param {Page} page */
export function layerShower(page, special) {
  const drawers = {
    text: (element, text) => {
      element.textContent = element.title = text
    },
    shown: (element, isOn) => element.toggleAttribute("hidden", !isOn),
    enabled: (element, isOn) => element.toggleAttribute("disabled", !isOn),
    legend: drawLegend,
    table: drawTable,
    picture: drawPicture,
    status: drawStatus,
  }
  const targets = new Map(Object.entries(special))
  for (const [kind, draw] of Object.entries(drawers)) {
    for (const element of page.findAll(`[data-${kind}]`))
      targets.set(element.dataset[kind], (content) => draw(element, content))
  }
  return (layers) => {
    for (const [name, content] of Object.entries(layers)) {
      if (targets.has(name)) targets.get(name)(content)
      else page.model(name).data = content
    }
  }
}
