// Binds controls by name to the recipe and the view state. A control proposes a value, and the
// server answers with the state that holds.

import { findAll } from "../dom/query.js"
import { Entries } from "./entries.js"

/** @typedef {(value: Value, options?: Choice[]) => void} Listener */

export class Controls {
  /** @type {ControlState["values"]} */
  values = {}
  /** @type {ControlState | null} The last that the server sent. */
  state = null
  /** @type {{ name: string, show: Listener, element?: HTMLElement }[]} */
  bound = []
  /** @type {{ name: string, showEntry: () => void }[]} */
  typed = []
  /** @type {((state: ControlState) => void)[]} */
  stateListeners = []
  /** @type {Record<string, number>} For each name, the serial of the last request that set it. */
  proposed = {}
  /** @type {string | null} The name of a value that is being animated. */
  running = null
  /** @type {Requests["file"]["control"]} The control that last asked for a file. */
  choosing = null

  /** @param {Page} page */
  constructor(page) {
    const { connection } = page
    this.entries = new Entries(page, this)
    this.connection = connection
    // A drag sends values only as fast as the server draws them.
    this.throttle = connection.dragThrottle()
    page.inbox.on("state", ({ json, serial }) => this.showState(JSON.parse(json), serial))
  }

  // Calls `show` with each value that is proposed or received. `element` is hidden while the
  // control has no effect.
  /** @param {string} name @param {Listener} show @param {HTMLElement} [element] */
  watch(name, show, element) {
    this.bound.push({ name, show, element })
  }

  // Calls `showEntry` when typed text, or the item that a control shows, may have changed.
  /** @param {string} name @param {() => void} showEntry */
  watchEntries(name, showEntry) {
    this.typed.push({ name, showEntry })
  }

  /** @param {(state: ControlState) => void} listener Called once the controls show a new state. */
  onState(listener) {
    this.stateListeners.push(listener)
  }

  showEntries() {
    for (const { showEntry } of this.typed) showEntry()
  }

  // The key of the list item that a control shows, if it belongs to a list.
  /** @param {string} name */
  itemOf(name) {
    const [, list = "", place = 0] = name.match(/^(.+?)(?:\.(\d+))?\.\w+$/) ?? []
    return this.state?.keys[list]?.[Number(place)] ?? undefined
  }

  // Unbinds the controls of a list item that has closed.
  /** @param {string} prefix */
  forget(prefix) {
    this.bound = this.bound.filter(({ name }) => !name.startsWith(prefix))
    this.typed = this.typed.filter(({ name }) => !name.startsWith(prefix))
  }

  /** @param {string} prefix */
  refresh(prefix) {
    for (const { name, show, element } of this.bound) {
      if (!name.startsWith(prefix)) continue
      if (name in this.values) show(this.values[name])
      if (element) this.markField(name, element)
    }
  }

  // The value replaces any text that was typed for the same control.
  /** @param {string} name @param {Value} value */
  set(name, value, final = true) {
    const item = this.itemOf(name)
    this.entries.abandon(name)
    this.showValue(name, value)
    this.propose({ kind: "set", name, value, final, item })
    if (final) this.entries.retry(item)
  }

  /** @param {AnyRequest & { kind: "set" }} request */
  propose({ item, ...request }) {
    this.throttle.offer(item ? { ...request, item } : request)
    if (request.final) this.throttle.flush()
    this.proposed[request.name] = request.final ? this.connection.serial : Infinity
  }

  /** @param {string} name @param {Value} value @param {Choice[]} [options] */
  showValue(name, value, options) {
    this.values[name] = value
    for (const each of this.bound) if (each.name === name) each.show(value, options)
  }

  // A value is skipped if its control has been set again since request `serial`.
  /** @param {ControlState} state @param {number} serial */
  showState(state, serial) {
    const [before, { values, options, keys }] = [this.state, state]
    this.state = state
    for (const { name, element } of this.bound) {
      if (element) this.markField(name, element)
    }
    // Lists go last, so that an item which one opens already has its new values.
    const inOrder = Object.entries(values).sort(
      ([, a], [, b]) => +Array.isArray(a) - +Array.isArray(b),
    )
    for (const [name, value] of inOrder) {
      const isNew = value !== this.values[name] || name in options
      if (before && value !== before.values[name] && !Array.isArray(value))
        this.entries.supersede(name)
      if (isNew && !(this.proposed[name] > serial)) this.showValue(name, value, options[name])
    }
    const isAnotherMap = before !== null && state.maps_opened !== before.maps_opened
    const items = Object.values(keys).flat()
    // Text that is still being typed when another map arrives is kept for the new map.
    this.entries.settle(
      serial,
      ({ item, isSent }) => (item && !items.includes(item)) || (isAnotherMap && isSent),
    )
    // After a change of language, refused text is sent again to get its refusal translated.
    if (!before) this.entries.sendEach(({ refusal }) => refusal)
    // A change to a list may remove the cause of a refusal, such as a duplicate name.
    else if (JSON.stringify(keys) !== JSON.stringify(before.keys))
      this.entries.sendEach(({ item, isSent, awaits }) => item && isSent && !awaits)
    for (const listener of this.stateListeners) listener(state)
  }

  /** @param {string} name @param {HTMLElement} element */
  markField(name, element) {
    element.hidden = Boolean(this.state?.hidden.includes(name))
    element.classList.toggle("inherited", Boolean(this.state?.inherited.includes(name)))
  }

  // Binds a select, a toggle button, or a group of buttons of which one is pressed.
  /** @param {HTMLElement} element @param {string} name */
  bind(element, name, frame = element) {
    if (element instanceof HTMLSelectElement) {
      /** @type {Choice[]} */
      let offered = [...element.options].map(({ value, text }) => [value, text])
      element.onchange = () => this.set(name, offered[element.selectedIndex][0])
      this.watch(
        name,
        (value, options = offered) => {
          if (String(options) !== String(offered))
            element.replaceChildren(...options.map(([each, text]) => new Option(text, `${each}`)))
          offered = options
          element.value = offered.some(([each]) => `${each}` === `${value}`) ? `${value}` : ""
        },
        frame,
      )
    } else if (element.matches("button")) {
      element.onclick = () => this.set(name, !this.values[name])
      this.watch(name, (isOn) => {
        element.ariaPressed = String(isOn)
      })
    } else {
      for (const button of findAll(element, ":scope > button")) {
        button.onclick = () => this.set(name, button.value)
        this.watch(name, (value) => {
          button.ariaPressed = String(value === button.value)
        })
      }
    }
  }
}
