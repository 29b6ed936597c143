// The editor of a list in the recipe: a row for each item, of which one opens to show its controls.

import { create, find, findAll } from "../dom/query.js"
import { buildField } from "./fields.js"

/** @typedef {number | null} Key An item keeps its key wherever it moves. */

const DRAWING = { tab: "map", in_3d: false, tool: "edit", edit: "draw" }

export class ListEditor {
  /** @type {Key} */
  opened = null
  // The open item's form, and the index and the descriptions that it was built for.
  form = create("div")
  builtFor = ""
  /** @type {Item[]} */
  items = []
  /** @type {Key[]} */
  keys = []
  shown = ""
  /** @type {((added?: Key) => void) | null} Called once the server has made the last change. */
  afterChange = null

  /** @param {Page} page @param {Controls} controls @param {Description} description */
  constructor(page, controls, description) {
    this.page = page
    this.controls = controls
    this.description = description
    this.element = page.clone("list")
    this.element.classList.add(`field-${description.name.replaceAll(".", "-")}`)
    find(this.element, "p").textContent = description.summary
    this.rows = find(this.element, "ol")
    const [button, menu] = [find(this.element, "button.add"), find(this.element, "select.add")]
    const isByKind = description.adds === "by kind"
    ;(isByKind ? button : menu).remove()
    if (isByKind) this.watchKinds(menu)
    button.onclick = () => {
      if (description.adds === "on the map") {
        for (const [name, value] of Object.entries(DRAWING)) controls.set(name, value)
        return
      }
      this.ask({ action: "add" }, (added) => added && this.open(added, true))
    }
    const upload = find(this.element, ".upload")
    if (description.upload) upload.dataset.chooses = description.upload
    else upload.remove()
    controls.watch(
      description.name,
      (items) => Array.isArray(items) && this.show(items),
      this.element,
    )
    controls.watchEntries(description.name, () => this.markRefused())
  }

  // The menu adds an item of any kind, and one that is chosen on the map opens.
  /** @param {HTMLSelectElement} menu */
  watchKinds(menu) {
    const [prompt] = menu.options
    /** @type {Key} */
    let selected = null
    menu.onchange = () => {
      this.ask({ action: "add", of_kind: menu.value }, (added) => added && this.open(added))
      menu.value = ""
    }
    this.controls.onState(({ options, keys }) => {
      const kinds = options[this.description.name]
      if (menu.length !== kinds.length + 1)
        menu.replaceChildren(prompt, ...kinds.map(([kind, label]) => new Option(label, `${kind}`)))
      if (selected === keys.selected[0]) return
      selected = keys.selected[0]
      if (!this.keys.includes(selected)) return
      this.element.closest("details")?.toggleAttribute("open", true)
      this.open(selected)
      this.form.parentElement?.scrollIntoView({ block: "nearest" })
    })
  }

  // The controls of the item at a place.
  /** @param {number} place */
  controlsAt(place) {
    const forms = this.description.adds === "by kind" ? this.controls.state?.forms : null
    return forms?.[this.items[place]?.[2]] ?? this.description.item
  }

  /** @param {Item[]} items */
  show(items) {
    const [before, keys] = [this.keys, this.controls.state?.keys[this.description.name] ?? []]
    const shown = JSON.stringify([items, keys, this.controls.state?.forms])
    if (shown === this.shown) return
    Object.assign(this, { shown, keys, items })
    while (this.rows.children.length > items.length) this.rows.lastElementChild?.remove()
    items.forEach(([name, colour, , isOn], place) => {
      const row = this.rows.children[place] ?? this.rows.appendChild(this.newRow(place))
      row.classList.toggle("off", !isOn)
      find(row, "span").textContent = name
      find(row, "i").style.background = colour
      find(row, "i").hidden = !colour
      find(row, "button[value=up]").disabled = place === 0
      find(row, "button[value=down]").disabled = place === items.length - 1
    })
    const place = keys.indexOf(this.opened)
    if (JSON.stringify([place, this.controlsAt(place)]) !== this.builtFor) this.open(this.opened)
    if (String(keys) === String(before)) return
    this.afterChange?.(keys.find((key) => !before.includes(key)))
    this.afterChange = null
  }

  // Marks the items that hold refused text, so that a closed one shows it too.
  markRefused() {
    for (const [place, key] of this.keys.entries())
      this.rows.children[place].classList.toggle("refused", this.controls.entries.isRefusedIn(key))
  }

  /** @param {number} place */
  newRow(place) {
    const row = this.page.clone("list-item")
    find(row, ".title").onclick = () =>
      this.open(this.opened === this.keys[place] ? null : this.keys[place])
    for (const button of findAll(row, "button[value]")) {
      button.onclick = () => {
        const [action, item] = [button.value, this.keys[place]]
        this.ask({ action, item }, (added) => this.follow(action, item, added))
      }
    }
    return row
  }

  /**
   * @param {{ action: string, item?: Key, of_kind?: string }} content
   * @param {(added?: Key) => void} afterChange
   */
  ask(content, afterChange) {
    this.afterChange = afterChange
    this.page.connection.send({ kind: "list", path: this.description.name, ...content })
  }

  // Opens a copy, and keeps the focus on an item that has moved.
  /** @param {string} action @param {Key} item @param {Key} [added] */
  follow(action, item, added) {
    if (action === "copy" && added) return this.open(added, true)
    const row = this.rows.children[this.keys.indexOf(item)]
    if (row) find(row, `[value=${action}]`).focus()
  }

  /** @param {Key} key */
  open(key, focusesName = false) {
    const { page, controls, description, form } = this
    const place = this.keys.indexOf(key)
    Object.assign(this, { opened: key, builtFor: JSON.stringify([place, this.controlsAt(place)]) })
    controls.forget(`${description.name}.`)
    controls.entries.sendEach(({ item, isSent }) => item && !isSent)
    for (const [at, row] of [...this.rows.children].entries())
      find(row, ".title").ariaExpanded = String(at === place)
    if (place < 0) return form.remove()
    const fields = this.controlsAt(place).map((each) =>
      buildField(page, controls, { ...each, name: each.name.replace(".0.", `.${place}.`) }),
    )
    form.replaceChildren(...fields)
    this.rows.children[place].append(form)
    controls.refresh(`${description.name}.`)
    if (focusesName) find(form, "input").focus()
  }
}
