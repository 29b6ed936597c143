// One app's elements and phrases, and the objects that all its scripts share.

import { create, find, findAll } from "../dom/query.js"
import { Connection } from "./connection.js"
import { Inbox } from "./inbox.js"
import { Notice } from "./notice.js"
import { mayEdit, Unsaved } from "./unsaved.js"

export class Page {
  ending = new AbortController()
  // It aborts when a page in another language replaces this one.
  signal = this.ending.signal
  /** @type {Map<string, object>} */
  models = new Map()
  layoutRequest = 0

  // `earlier` is the page that this one replaces.
  /** @param {RenderContext} context @param {Page} [earlier] */
  constructor({ model, view, el }, earlier) {
    this.isFirst = !earlier
    /** @type {Unsaved} */
    this.unsaved = earlier?.unsaved ?? new Unsaved()
    /** @type {Map<string, import("../controls/entries.js").Entry>} */
    this.entries = earlier?.entries ?? new Map()
    this.component = model
    this.view = view
    this.host = el
    /** @type {Description[]} */
    this.descriptions = JSON.parse(model.controls)
    this.root = find(create("template", { innerHTML: model.markup }).content, ".app")
    this.plots = this.find(".plots")
    /** @type {Connection} */
    this.connection = new Connection(model, (request) => {
      this.plots.ariaBusy = "true"
      if (mayEdit(request, this.descriptions)) this.unsaved.edited = this.connection.serial
    })
    this.connection.serial = earlier?.connection.serial ?? 0
    this.inbox = new Inbox(this)
    this.notice = new Notice(this)
    el.append(this.root)
    for (const slot of this.findAll("[data-child]"))
      slot.append(model.get_child(slot.dataset.child ?? ""))
  }

  // Bokeh's plots outlive the page and still call its listeners, so the connection is closed too.
  end() {
    this.ending.abort()
    this.connection.isOpen = false
    this.root.remove()
  }

  // One of Bokeh's plots or data sources. Some are added after the page has loaded.
  /** @template {string} Name @param {Name} name */
  model(name) {
    if (!this.models.has(name))
      this.models = new Map([...this.view.model.references()].map((each) => [each.name, each]))
    return /** @type {ModelNamed<Name>} */ (this.models.get(name))
  }

  /** @template {string} S @param {S} selector */
  find(selector) {
    return find(this.root, selector)
  }

  /** @template {string} S @param {S} selector */
  findAll(selector) {
    return findAll(this.root, selector)
  }

  // A new element from the template of this name.
  /** @param {string} name */
  clone(name) {
    return document.importNode(find(this.find(`template#${name}`).content, "*"), true)
  }

  // Translated text from `phrases.html`.
  /** @param {string} name @param {Record<string, unknown>} values */
  phrase(name, values = {}) {
    const { textContent } = find(this.find("template#phrases").content, `[value=${name}]`)
    return textContent.replace(/\{(\w+)\}/g, (_, key) => String(values[key]))
  }

  // It waits for the next frame, or Bokeh would paint before it has taken in new text.
  relayout() {
    cancelAnimationFrame(this.layoutRequest)
    this.layoutRequest = requestAnimationFrame(() => this.view.invalidate_layout())
  }

  // The styles lay out the plots by the data attributes and classes of `.plots`.
  /** @param {string} name @param {string} value */
  setData(name, value) {
    if (this.plots.dataset[name] === value) return
    this.plots.dataset[name] = value
    this.relayout()
  }

  /** @param {string} name @param {boolean} isOn */
  setMode(name, isOn) {
    if (this.plots.classList.contains(name) === isOn) return
    this.plots.classList.toggle(name, isOn)
    this.relayout()
  }
}
