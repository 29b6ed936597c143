// The editor of a list in the recipe: a row for each item, of which one opens to show its controls.

import { buildField } from "./fields.js"

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "./page.js" */

const DRAWING = { tab: "map", in_3d: false, tool: "edit", edit: "draw" }

export class ListEditor {
  // The place of the item that is open, and the form that shows it.
  opened = null
  form = document.createElement("div")
  /** @type {[string, string][]} */
  items = []
  // Called once the list has changed as was last asked.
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
      const number = description.adds === "first" ? 0 : this.items.length
      this.ask("add", number, () => this.open(number, true))
    }
    const upload = this.element.querySelector(".upload")
    if (description.upload) upload.dataset.chooses = description.upload
    else upload.remove()
    controls.watch(description.name, (items) => this.show(items))
  }

  show(items) {
    if (JSON.stringify(items) === JSON.stringify(this.items)) return
    this.items = items
    if (this.opened >= items.length) this.open(null)
    while (this.rows.children.length > items.length) this.rows.lastElementChild.remove()
    items.forEach(([name, colour], number) => {
      const row = this.rows.children[number] ?? this.rows.appendChild(this.newRow(number))
      row.querySelector("span").textContent = name
      row.querySelector("i").style.background = colour
      row.querySelector("i").hidden = !colour
      row.querySelector("[value=up]").disabled = number === 0
      row.querySelector("[value=down]").disabled = number === items.length - 1
    })
    this.afterChange?.()
    this.afterChange = null
  }

  newRow(number) {
    const row = this.page.clone("list-item")
    row.querySelector(".title").onclick = () => this.open(this.opened === number ? null : number)
    for (const button of row.querySelectorAll("[value]"))
      button.onclick = () => this.ask(button.value, number, () => this.follow(button.value, number))
    return row
  }

  ask(action, number, afterChange) {
    this.afterChange = afterChange
    this.page.connection.send({ kind: "list", path: this.description.name, action, number })
  }

  // The open form and the focus stay with their item, wherever that has moved.
  follow(action, number) {
    const target = number + { up: -1, down: 1, copy: 1, remove: 0 }[action]
    if (action === "copy") return this.open(target, true)
    if (action === "remove") return this.open(null)
    if (this.opened === number || this.opened === target) this.open(number + target - this.opened)
    this.rows.children[target]?.querySelector(`[value=${action}]:enabled`)?.focus()
  }

  open(number, focusesName = false) {
    const { page, controls, description, form } = this
    this.opened = number
    controls.forget(`${description.name}.`)
    for (const [at, row] of [...this.rows.children].entries())
      row.querySelector(".title").ariaExpanded = at === number
    if (number === null) return form.remove()
    const fields = description.item.map((each) =>
      buildField(page, controls, { ...each, name: each.name.replace(".0.", `.${number}.`) }),
    )
    form.replaceChildren(...fields)
    this.rows.children[number].append(form)
    controls.refresh(`${description.name}.`)
    if (focusesName) form.querySelector("input").focus()
  }
}
