// Buttons that say in their markup what they do.

import { targetOf } from "../dom/events.js"

// `data-send` names a request, whose fields are the button's other data. `data-opens` names a
// dialog, and `data-chooses` a file input.
/** @param {Page} page @param {Controls} controls */
export function watchButtons(page, controls) {
  controls.onState(({ history }) => {
    for (const [kind, isPossible] of Object.entries(history))
      page.find(`button[data-send=${kind}]`).disabled = !isPossible
  })
  page.root.addEventListener("click", (event) => {
    const button = targetOf(event).closest("button")
    if (!button) return
    const { send: kind, opens, chooses, ...fields } = button.dataset
    if (kind) page.connection.send(/** @type {AnyRequest} */ ({ kind, ...fields }))
    if (opens) page.find(`dialog.${opens}`).showModal()
    if (chooses) page.find(`input[name=${chooses}]`).click()
    for (const menu of page.findAll(".menu")) if (menu.contains(button)) menu.hidePopover()
    if (button.popoverTargetElement instanceof HTMLElement) {
      const { left, bottom } = button.getBoundingClientRect()
      Object.assign(button.popoverTargetElement.style, {
        left: `${Math.max(Math.min(left, innerWidth - 240), 0)}px`,
        top: `${bottom + 4}px`,
      })
    }
  })
  page.root.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    /** @type {HTMLElement[]} */
    const items = page.findAll(".menu:popover-open button")
    if (!step || !items.length) return
    items.at((items.indexOf(targetOf(event)) + step) % items.length)?.focus()
    event.preventDefault()
  })
  page.find(".skip").onclick = () =>
    page
      .findAll(".plots :is(button, select)")
      .find((each) => each.offsetParent)
      ?.focus()
  for (const dialog of page.findAll("dialog:not(.lost)")) {
    // Selecting text and letting go over the backdrop also makes a click there.
    let isBackdropPressed = false
    dialog.onpointerdown = ({ target }) => {
      isBackdropPressed = target === dialog
    }
    dialog.onclick = (event) => {
      const target = targetOf(event)
      if ((target === dialog && isBackdropPressed) || target.matches(".close")) dialog.close()
    }
  }
}
