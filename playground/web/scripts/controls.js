// Controls bound by name to the recipe and the focus. They propose values; the server says what holds.

import { Throttle } from "./connection.js"

/** @import { ControlState } from "./messages" */
/** @import { Page } from "./page.js" */

export class Controls {
  /** @type {Record<string, any>} */
  values = {}
  bound = []
  /** @type {Record<string, string>} */
  refusals = {}
  hidden = []
  inherited = []
  changed = []
  // For each name, the number of the last request that set it.
  proposed = {}
  // The name of the value that is changing by itself, if one is.
  running = null

  /** @param {Page} page */
  constructor({ connection }) {
    this.connection = connection
    // In a drag values go out at the pace at which the server draws them, not the pointer's.
    this.throttle = Throttle.forDrags(connection.send)
  }

  // `show(value, options)` is called with each value proposed, and with each that the server gives.
  watch(name, show, element = null) {
    this.bound.push({ name, show, element })
  }

  // For the controls of a list's item, which come and go.
  forget(prefix) {
    this.bound = this.bound.filter(({ name }) => !name.startsWith(prefix))
  }

  refresh(prefix) {
    for (const { name, show, element } of this.bound.filter(({ name }) =>
      name.startsWith(prefix),
    )) {
      if (name in this.values) show(this.values[name])
      if (element) this.showStanding(name, element)
    }
  }

  set(name, value, final = true) {
    this.showValue(name, value)
    this.throttle.offer({ kind: "set", name, value, final })
    if (final) this.throttle.flush()
    this.proposed[name] = final ? this.connection.serial : Infinity
  }

  showValue(name, value, options) {
    this.values[name] = value
    for (const each of this.bound) if (each.name === name) each.show(value, options)
  }

  /**
   * An answer that a later move has overtaken is ignored.
   * @param {ControlState} state
   */
  showState({ values, hidden, inherited, changed, options, refusals }, serial) {
    Object.assign(this, { hidden, inherited, changed, refusals })
    for (const { name, element } of this.bound) {
      if (element) this.showStanding(name, element)
    }
    // A list goes last, so that an item which it opens finds its new values.
    const inOrder = Object.entries(values).sort(
      ([, a], [, b]) => +Array.isArray(a) - +Array.isArray(b),
    )
    for (const [name, value] of inOrder) {
      const isNews = value !== this.values[name] || name in options
      const isHeld = this.proposed[name] > serial || name in refusals
      if (isNews && !isHeld) this.showValue(name, value, options[name])
    }
  }

  showStanding(name, element) {
    element.toggleAttribute("hidden", this.hidden.includes(name))
    element.classList.toggle("inherited", this.inherited.includes(name))
    showRefusal(element, this.refusals[name])
  }

  // Binds a menu, a button that stays pressed, or a group of which one is pressed.
  bind(element, name, frame = element) {
    if (element.matches("select")) {
      let offered = [...element.options].map(({ value, text }) => [value, text])
      element.onchange = () => this.set(name, offered[element.selectedIndex][0])
      this.watch(
        name,
        (value, options = offered) => {
          if (String(options) !== String(offered))
            element.replaceChildren(...options.map(([each, text]) => new Option(text, each)))
          offered = options
          element.value = offered.some(([each]) => each === value) ? value : ""
        },
        frame,
      )
    } else if (element.matches("button")) {
      element.onclick = () => this.set(name, !this.values[name])
      this.watch(name, (isOn) => {
        element.ariaPressed = isOn
      })
    } else {
      for (const button of element.children) {
        button.onclick = () => this.set(name, button.value)
        this.watch(name, (value) => {
          button.ariaPressed = value === button.value
        })
      }
    }
  }
}

function showRefusal(field, text) {
  const shown = field.querySelector(".refusal")
  if (shown?.textContent === text) return
  shown?.remove()
  field.querySelector("[data-main]").ariaInvalid = Boolean(text)
  if (text)
    field.append(
      Object.assign(document.createElement("p"), {
        className: "refusal",
        role: "alert",
        textContent: text,
      }),
    )
}
