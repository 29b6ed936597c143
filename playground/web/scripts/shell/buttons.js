// Buttons that say in their markup what they do.

// `data-send` names a message, whose other fields are the button's other data.
export function watchButtons(app, send) {
  app.addEventListener("click", ({ target }) => {
    const button = target.closest("button")
    if (!button) return
    const { send: kind, opens, chooses, ...fields } = button.dataset
    if (kind) send({ kind, ...fields })
    if (opens) app.querySelector(`dialog.${opens}`).showModal()
    if (chooses) app.querySelector(`input[name=${chooses}]`).click()
    button.closest(".menu")?.hidePopover()
    if (button.popoverTargetElement) {
      const { left, bottom } = button.getBoundingClientRect()
      Object.assign(button.popoverTargetElement.style, {
        left: `${Math.max(Math.min(left, innerWidth - 240), 0)}px`,
        top: `${bottom + 4}px`,
      })
    }
  })
  app.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    const items = [...app.querySelectorAll(".menu:popover-open button")]
    if (!step || !items.length) return
    items.at((items.indexOf(event.target) + step) % items.length).focus()
    event.preventDefault()
  })
  app.querySelector(".skip").onclick = () =>
    [...app.querySelectorAll(".plots :is(button, select)")]
      .find((each) => each.offsetParent)
      .focus()
  for (const dialog of app.querySelectorAll("dialog:not(.lost)")) {
    // Selecting text and letting go over the backdrop also makes a click there.
    let pressed = null
    dialog.onpointerdown = ({ target }) => {
      pressed = target
    }
    dialog.onclick = ({ target }) => {
      if ((target === dialog && pressed === dialog) || target.matches(".close")) dialog.close()
    }
  }
}
