// The editor of a list in the recipe: a row for each item, of which one opens to show its controls.

import { buildField } from "./fields.js"

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "../shell/page.js" */

const DRAWING = { tab: "map", in_3d: false, tool: "edit", edit: "draw" }

export class ListEditor {
  // The key of the item that is open, the place that its form was built for, and that form.
  opened = null
  builtFor = -1
  form = document.createElement("div")
  /** @type {number[]} */
  keys = []
  shown = ""
  // Called with any new item's key, once the list has changed as was last asked.
  afterChange = null

  /**
   * @param {Page} page
   * @param {Controls} controls
   */
  constructor(page, controls, description) {
    this.page = page
    this.controls = controls
    this.description = description
    this.element = page.clone("list")
    this.element.classList.add(`field-${description.name.replaceAll(".", "-")}`)
    this.element.querySelector("p").textContent = description.summary
    this.rows = this.element.querySelector("ol")
    this.element.querySelector(".add").onclick = () => {
      if (description.adds === "on the map") {
        for (const [name, value] of Object.entries(DRAWING)) controls.set(name, value)
        return
      }
      this.ask({ action: "add" }, (added) => added && this.open(added, true))
    }
    const upload = this.element.querySelector(".upload")
    if (description.upload) upload.dataset.chooses = description.upload
    else upload.remove()
    controls.watch(description.name, (items) => this.show(items))
    controls.watchEntries(description.name, () => this.markRefused())
  }

  /** @param {[string, string][]} items The label and the colour of each. */
  show(items) {
    const [before, keys] = [this.keys, this.controls.keys[this.description.name]]
    const shown = JSON.stringify([items, keys])
    if (shown === this.shown) return
    Object.assign(this, { shown, keys })
    while (this.rows.children.length > items.length) this.rows.lastElementChild.remove()
    items.forEach(([name, colour], place) => {
      const row = this.rows.children[place] ?? this.rows.appendChild(this.newRow(place))
      row.querySelector("span").textContent = name
      row.querySelector("i").style.background = colour
      row.querySelector("i").hidden = !colour
      row.querySelector("[value=up]").disabled = place === 0
      row.querySelector("[value=down]").disabled = place === items.length - 1
    })
    if (keys.indexOf(this.opened) !== this.builtFor) this.open(this.opened)
    if (String(keys) === String(before)) return
    this.afterChange?.(keys.find((key) => !before.includes(key)))
    this.afterChange = null
  }

  // A closed item says that something typed in it was refused.
  markRefused() {
    for (const [place, key] of this.keys.entries())
      this.rows.children[place].classList.toggle("refused", this.controls.entries.isRefusedIn(key))
  }

  newRow(place) {
    const row = this.page.clone("list-item")
    row.querySelector(".title").onclick = () =>
      this.open(this.opened === this.keys[place] ? null : this.keys[place])
    for (const button of row.querySelectorAll("[value]")) {
      button.onclick = () => {
        const [action, item] = [button.value, this.keys[place]]
        this.ask({ action, item }, (added) => this.follow(action, item, added))
      }
    }
    return row
  }

  ask(content, afterChange) {
    this.afterChange = afterChange
    this.page.connection.send({ kind: "list", path: this.description.name, ...content })
  }

  // A copy opens, and the focus stays with an item that has moved.
  follow(action, item, added) {
    if (action === "copy" && added) return this.open(added, true)
    this.rows.children[this.keys.indexOf(item)]?.querySelector(`[value=${action}]:enabled`)?.focus()
  }

  open(key, focusesName = false) {
    const { page, controls, description, form } = this
    const place = this.keys.indexOf(key)
    Object.assign(this, { opened: key, builtFor: place })
    controls.forget(`${description.name}.`)
    controls.entries.sendEach(({ item, isSent }) => item && !isSent)
    for (const [at, row] of [...this.rows.children].entries())
      row.querySelector(".title").ariaExpanded = at === place
    if (place < 0) return form.remove()
    const fields = description.item.map((each) =>
      buildField(page, controls, { ...each, name: each.name.replace(".0.", `.${place}.`) }),
    )
    form.replaceChildren(...fields)
    this.rows.children[place].append(form)
    controls.refresh(`${description.name}.`)
    if (focusesName) form.querySelector("input").focus()
  }
}
