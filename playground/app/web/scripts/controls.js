// Controls bound by name to the recipe and the focus. They propose values; the server says what holds.

import { Throttle } from "./connection.js"

/** @import { ControlState } from "./messages" */
/** @import { Page } from "./page.js" */

export class Controls {
  /** @type {Record<string, any>} */
  values = {}
  bound = []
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
  showState({ values, hidden, options }, serial) {
    for (const { name, element } of this.bound)
      element?.toggleAttribute("hidden", hidden.includes(name))
    for (const [name, value] of Object.entries(values)) {
      const isNews = value !== this.values[name] || name in options
      if (isNews && !(this.proposed[name] > serial)) this.showValue(name, value, options[name])
    }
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
          element.value = value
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
