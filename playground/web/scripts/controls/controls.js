// Controls bound by name to the recipe and the focus. They propose values; the server says what holds.

import { Throttle } from "../shell/connection.js"
import { Entries } from "./entries.js"

/** @import { ControlState, Request } from "../messages" */
/** @import { Page } from "../shell/page.js" */

export class Controls {
  /** @type {Record<string, any>} */
  values = {}
  bound = []
  typed = []
  /** @type {ControlState["keys"]} */
  keys = {}
  mapsOpened = null
  // The values as the server last gave them.
  confirmed = {}
  hidden = []
  inherited = []
  changed = []
  // For each name, the number of the last request that set it.
  proposed = {}
  // The name of the value that is changing by itself, if one is.
  running = null

  /** @param {Page} page */
  constructor(page) {
    const { connection } = page
    this.entries = new Entries(page, this)
    this.connection = connection
    // In a drag values go out at the pace at which the server draws them, not the pointer's.
    this.throttle = Throttle.forDrags(connection.send)
  }

  // `show(value, options)` is called with each value proposed, and with each that the server gives.
  watch(name, show, element = null) {
    this.bound.push({ name, show, element })
  }

  // `showEntry()` is called when what was typed, or the item that a control shows, may have changed.
  watchEntries(name, showEntry) {
    this.typed.push({ name, showEntry })
  }

  showEntries() {
    for (const { showEntry } of this.typed) showEntry()
  }

  // The key of the list's item that a control shows now, if it is an item's.
  itemOf(name) {
    const [, list, place = 0] = name.match(/^(.+?)(?:\.(\d+))?\.\w+$/) ?? []
    return this.keys[list]?.[place] ?? undefined
  }

  // For the controls of a list's item, which come and go.
  forget(prefix) {
    this.bound = this.bound.filter(({ name }) => !name.startsWith(prefix))
    this.typed = this.typed.filter(({ name }) => !name.startsWith(prefix))
  }

  refresh(prefix) {
    for (const { name, show, element } of this.bound.filter(({ name }) =>
      name.startsWith(prefix),
    )) {
      if (name in this.values) show(this.values[name])
      if (element) this.showStanding(name, element)
    }
  }

  // It takes the place of anything that was typed for the same control.
  set(name, value, final = true) {
    const item = this.itemOf(name)
    this.entries.abandon(name)
    this.showValue(name, value)
    this.propose({ kind: "set", name, value, final, item })
    if (final) this.entries.retry(item)
  }

  /** @param {Request & { kind: "set" }} request */
  propose({ item, ...request }) {
    this.throttle.offer(item ? { ...request, item } : request)
    if (request.final) this.throttle.flush()
    this.proposed[request.name] = request.final ? this.connection.serial : Infinity
  }

  showValue(name, value, options) {
    this.values[name] = value
    for (const each of this.bound) if (each.name === name) each.show(value, options)
  }

  /**
   * An answer that a later move has overtaken is ignored.
   * @param {ControlState} state
   */
  showState({ values, hidden, inherited, changed, options, keys, maps_opened }, serial) {
    const isFirst = this.mapsOpened === null
    const isRelisted = JSON.stringify(keys) !== JSON.stringify(this.keys)
    const isAnotherMap = !isFirst && maps_opened !== this.mapsOpened
    Object.assign(this, { hidden, inherited, changed, keys, mapsOpened: maps_opened })
    for (const { name, element } of this.bound) {
      if (element) this.showStanding(name, element)
    }
    // A list goes last, so that an item which it opens finds its new values.
    const inOrder = Object.entries(values).sort(
      ([, a], [, b]) => +Array.isArray(a) - +Array.isArray(b),
    )
    for (const [name, value] of inOrder) {
      const isNews = value !== this.values[name] || name in options
      if (!isFirst && value !== this.confirmed[name] && !Array.isArray(value))
        this.entries.supersede(name)
      if (isNews && !(this.proposed[name] > serial)) this.showValue(name, value, options[name])
    }
    this.confirmed = values
    const items = Object.values(keys).flat()
    // What is being typed as another map arrives is for that map.
    this.entries.settle(
      serial,
      ({ item, isSent }) => (item && !items.includes(item)) || (isAnotherMap && isSent),
    )
    // A page in a new language has its refusals worded again.
    if (isFirst) this.entries.sendEach(({ refusal }) => Boolean(refusal))
    // What stood in an item's way, such as another of its name, may have gone.
    else if (isRelisted)
      this.entries.sendEach(({ item, isSent, awaits }) => item && isSent && !awaits)
  }

  showStanding(name, element) {
    element.toggleAttribute("hidden", this.hidden.includes(name))
    element.classList.toggle("inherited", this.inherited.includes(name))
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
