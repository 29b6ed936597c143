// Shows the layers that the markup names, as in `data-text="notes"`, and those that set the layout.

import { drawLegend, drawPicture, drawStatus, drawTable } from "../dom/elements.js"
import { create } from "../dom/query.js"

/** @param {Page} page @param {Controls} controls */
export function watchLayers(page, controls) {
  /**
   * @template {string} S
   * @param {S} selector @param {(element: ElementOf<S>, content: never) => void} draw
   */
  const show = (selector, draw) => {
    const attribute = selector.replace(/.*\[|\]/g, "")
    for (const element of page.findAll(selector)) {
      const name = element.getAttribute(attribute) ?? ""
      page.inbox.onMarkedLayer(name, (content) => draw(element, content))
    }
  }
  show("[data-text]", (element, text) => Object.assign(element, { textContent: text, title: text }))
  show("[data-shown]", (element, isOn) => element.toggleAttribute("hidden", !isOn))
  show("[data-enabled]", (element, isOn) => element.toggleAttribute("disabled", !isOn))
  show("[data-legend]", drawLegend)
  show("[data-status]", drawStatus)
  show("tbody[data-table]", drawTable)
  show("img[data-picture]", drawPicture)
  page.inbox.onLayer("kinds", (kinds) => drawKinds(page, kinds))

  for (const name of /** @type {const} */ (["no-dungeon", "comparing", "profiling"]))
    page.inbox.onLayer(name, (isOn) => page.setMode(name, isOn))
  for (const name of ["tab", "analysis", "question", "tool"])
    controls.watch(name, (value) => page.setData(name, String(value)))
}

// The scatter's legend. Its buttons are reused, so that one keeps the focus when it is pressed.
/** @param {Page} page @param {Layers["kinds"]} kinds */
function drawKinds(page, kinds) {
  const buttons = page.findAll(".kinds button")
  for (const spare of buttons.slice(kinds.length)) spare.remove()
  kinds.forEach(([name, label, colour, isShown], index) => {
    const button = buttons[index] ?? page.find(".kinds").appendChild(create("button"))
    button.textContent = label
    button.ariaPressed = String(isShown)
    button.style.setProperty("--colour", colour)
    button.onclick = () => page.connection.send({ kind: "toggle", name })
  })
}
