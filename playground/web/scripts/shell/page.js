// One app's elements and phrases, and the parts that all its scripts share.

import { Connection } from "./connection.js"
import { Notice } from "./notice.js"
import { mayEdit, Unsaved } from "./unsaved.js"

/** @import { Entry } from "../controls/entries.js" */

export class Page {
  /** @type {Connection} */
  connection
  /** @type {Unsaved} */
  unsaved
  /** @type {Map<string, Entry>} */
  entries
  ending = new AbortController()
  // It fires when the page gives way to one in another language.
  signal = this.ending.signal
  models = new Map()
  layoutRequest = null

  /** @param {Page} [earlier] The one whose place it takes. */
  constructor(model, view, earlier) {
    this.unsaved = earlier?.unsaved ?? new Unsaved()
    this.entries = earlier?.entries ?? new Map()
    this.view = view
    this.descriptions = JSON.parse(model.controls)
    const template = document.createElement("template")
    template.innerHTML = model.markup
    this.root = /** @type {HTMLElement} */ (template.content.firstElementChild)
    this.plots = this.find(".plots")
    this.connection = new Connection(model, (request) => {
      this.plots.ariaBusy = "true"
      if (mayEdit(request, this.descriptions)) this.unsaved.edited = this.connection.serial
    })
    this.connection.serial = earlier?.connection.serial ?? 0
    this.notice = new Notice(this.find(".message"), this.connection)
  }

  // Bokeh's plots still call its listeners, which then say nothing.
  end() {
    this.ending.abort()
    this.connection.isOpen = false
    this.root.remove()
  }

  // One of Bokeh's plots or data sources. Some are added after the page has loaded.
  model(name) {
    if (!this.models.has(name))
      this.models = new Map([...this.view.model.references()].map((each) => [each.name, each]))
    return this.models.get(name)
  }

  /** @returns {any} */
  find(selector) {
    return this.root.querySelector(selector)
  }

  /** @returns {any[]} */
  findAll(selector) {
    return [...this.root.querySelectorAll(selector)]
  }

  // A new element from the template of this name.
  clone(name) {
    return document.importNode(this.find(`template#${name}`).content.firstElementChild, true)
  }

  phrase(name, values = {}) {
    const { textContent } = this.find("#phrases").content.querySelector(`[value=${name}]`)
    return textContent.replace(/\{(\w+)\}/g, (_, key) => values[key])
  }

  // Never at once: that would paint before Bokeh has taken in new text.
  relayout() {
    cancelAnimationFrame(this.layoutRequest)
    this.layoutRequest = requestAnimationFrame(() => this.view.invalidate_layout())
  }

  // The styles lay out the plots by their data attributes and their modes.
  setData(name, value) {
    if (this.plots.dataset[name] === value) return
    this.plots.dataset[name] = value
    this.relayout()
  }

  setMode(name, isOn) {
    if (this.plots.classList.contains(name) === isOn) return
    this.plots.classList.toggle(name, isOn)
    this.relayout()
  }
}
