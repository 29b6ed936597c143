// A labelled control for one parameter, built from its description.

import { asNumber, fillSlider } from "../dom/forms.js"
import { find } from "../dom/query.js"
import { placeTip } from "../shell/tooltips.js"

/** @typedef {(controls: Controls, field: HTMLElement, description: Description) => void} Binder */

/** @type {Record<string, Binder>} By the kind of control. */
const BINDERS = {
  slider: bindSlider,
  text: bindText,
  choice: bindChoice,
  switch: bindSwitch,
  picture: bindPicture,
  heights: bindPicture,
  model: bindPicture,
  texture: bindPicture,
  colour: bindColour,
  drawn: bindDrawn,
  rules: bindLines,
  lines: bindLines,
  grid: bindLines,
}

/** @param {Page} page @param {Controls} controls @param {Description} description */
export function buildField(page, controls, description) {
  const { name, kind, title, unit, tip } = description
  const field = page.clone(kind)
  field.classList.add(`field-${name.replaceAll(".", "-")}`)
  const label = find(field, "label")
  const [main, hint] = [find(field, "[data-main]"), find(field, "[role=tooltip]")]
  label.textContent = unit && kind !== "slider" ? `${title} (${unit})` : title
  label.htmlFor = main.id = `field-${name}`
  hint.textContent = main.ariaDescription = tip
  field.onpointerenter = () => placeTip(field, hint)
  BINDERS[kind](controls, field, description)
  if (description.is_optional)
    field.appendChild(page.clone("inherit")).onclick = () => controls.set(name, null)
  return field
}

/** @type {Binder} */
function bindSlider(controls, field, description) {
  const { name, title, unit, limits } = description
  const [range, typed] = [find(field, "input[type=range]"), find(field, "input[type=text]")]
  find(field, ".unit").textContent = unit
  typed.ariaLabel = title
  if (description.is_height) showMetres(controls, find(field, ".unit"), name)
  // A phone's decimal keypad has no minus sign, and no m for metres.
  else if ((limits[0] ?? 0) >= 0) typed.inputMode = "decimal"
  let [dragging, dragged] = [false, false]
  bindText(controls, field, { ...description, is_words: false })
  const show = () => {
    const [value, rail] = [controls.values[name], railFor(controls, description)]
    if (typeof value !== "number") return
    if (!dragging) Object.assign(range, endsFor(value, range, rail), { step: rail.step, value })
    fillSlider(range)
  }
  controls.watch(name, show)
  if (description.usual_tile_width) controls.watch("scale.tile_width", show)
  range.onpointerdown = () => {
    dragging = true
    dragged = false
  }
  range.onpointerup = range.onpointercancel = () => {
    dragging = false
    if (dragged) controls.set(name, Number(range.value))
  }
  range.oninput = () => {
    dragged = true
    controls.set(name, Number(range.value), !dragging)
  }
}

// Follows a value in units of height with the same height in metres.
/** @param {Controls} controls @param {HTMLElement} label @param {string} name */
function showMetres(controls, label, name) {
  const show = () => {
    const metres = Number(controls.values[name]) * Number(controls.values["scale.height"])
    const digits = Math.abs(metres) < 100 ? metres.toPrecision(3) : metres.toFixed()
    if (Number.isFinite(metres)) label.textContent = `= ${Number(digits)} m`
  }
  controls.watch(name, show)
  controls.watch("scale.height", show)
}

// A list that is edited on the map. Its value is the number of its items.
/** @type {Binder} */
function bindDrawn(controls, field, { name }) {
  const [count, clear] = [find(field, "output"), find(field, "button")]
  clear.onclick = () => controls.set(name, [])
  controls.watch(
    name,
    (value) => {
      count.value = String(Number(value))
      clear.disabled = !Number(value)
    },
    field,
  )
}

/** @type {Binder} */
function bindText(controls, field, { name, unit, is_words, usual_tile_width }) {
  const box = find(field, "input[type=text], textarea")
  const { entries } = controls
  const show = () => {
    const entry = entries.at(name)
    const value = controls.values[name] ?? ""
    // A rescaled length has more digits than its box has room for.
    const isLong = usual_tile_width && typeof value === "number" && !Number.isInteger(value)
    const text = String(entry?.text ?? (isLong ? Number(value.toPrecision(5)) : value))
    // An animated value would overwrite the box while the user is about to type.
    const isPaused = controls.running === name && box.matches(":focus")
    if (box.value !== text && !isPaused) box.value = text
    box.toggleAttribute("data-entry", Boolean(entry && !(entry.isSent && entry.awaits)))
    showRefusal(controls, field, box, name)
  }
  // Text that is not a number is sent as it is, so that the refusal can quote it.
  box.oninput = () =>
    entries.type(name, box.value, is_words ? box.value : asNumber(box.value, unit))
  box.onfocus = () => box.select()
  box.onblur = () => {
    entries.apply(name)
    show()
  }
  box.onkeydown = (event) => {
    // Enter and Escape belong to an input method while it is composing.
    if (event.isComposing) return
    if (event.key === "Enter") entries.apply(name)
    if (event.key === "Escape") entries.abandon(name)
  }
  controls.watch(name, show, field)
  controls.watchEntries(name, show)
}

/** @type {(controls: Controls, field: Element, box: HTMLElement, name: string) => void} */
function showRefusal({ entries }, field, box, name) {
  const text = entries.at(name)?.refusal
  const old = field.querySelector(".refusal")
  if (entries.isLayoutFrozen || old?.firstChild?.textContent === text) return
  box.ariaInvalid = String(Boolean(text))
  if (!text) return old?.remove()
  const shown = old ?? field.appendChild(entries.page.clone("refusal"))
  find(shown, "span").textContent = text
  const discard = find(shown, "button")
  // The box must keep the focus, since leaving it would apply the text.
  discard.onmousedown = () => false
  discard.onclick = () => {
    if (shown.matches(":focus-within")) box.focus()
    entries.abandon(name)
  }
}

// Enter applies the lines so far, and starts another.
/** @type {Binder} */
function bindLines(controls, field, description) {
  bindText(controls, field, { ...description, is_words: true })
  find(field, "textarea").onfocus = null
}

/** @type {Binder} */
function bindColour(controls, field, { name }) {
  const input = find(field, "input")
  input.oninput = () => controls.set(name, input.value, false)
  input.onchange = () => controls.set(name, input.value)
  controls.watch(
    name,
    (colour) => {
      input.value = String(colour)
    },
    field,
  )
}

/** @type {Binder} */
function bindChoice(controls, field, { name, options }) {
  const menu = find(field, "select")
  menu.append(...options.map(([value, text]) => new Option(text, `${value}`)))
  controls.bind(menu, name, field)
}

/** @type {Binder} */
function bindSwitch(controls, field, { name }) {
  const box = find(field, "input")
  box.onchange = () => controls.set(name, box.checked)
  controls.watch(
    name,
    (isOn) => {
      box.checked = Boolean(isOn)
    },
    field,
  )
}

/** @type {Binder} */
function bindPicture(controls, field, { name }) {
  const upload = find(field, "[data-main]")
  upload.ariaLabel = upload.textContent
  upload.onclick = () => {
    controls.choosing = { name, item: controls.itemOf(name) ?? null }
  }
  find(field, ".remove").onclick = () => controls.set(name, "")
  controls.watch(
    name,
    (url) => {
      field.classList.toggle("filled", Boolean(url))
      if (url) find(field, "img").src = String(url)
    },
    field,
  )
}

// The ends and the step of a length follow the map's scale, by powers of two.
/** @param {Controls} controls @param {Description} description @returns {Description} */
function railFor({ values }, description) {
  const { ends, step, usual_tile_width } = description
  if (!usual_tile_width) return description
  const factor = 2 ** Math.trunc(Math.log2(Number(values["scale.tile_width"]) / usual_tile_width))
  return { ...description, ends: [ends[0] * factor, ends[1] * factor], step: step * factor }
}

// A slider stretches to reach a typed or imported value, with some room beyond it.
/** @param {number} value @param {HTMLInputElement} range @param {Description} description */
function endsFor(value, range, { ends: [low, high], limits, step }) {
  const [least, most] = [limits[0] ?? -Infinity, limits[1] ?? Infinity]
  if (low <= value && value <= high) return { min: low, max: high }
  const isOnRail = Number(range.min) <= value && value <= Number(range.max)
  if (range.min && isOnRail && Number(range.step) === step) return {}
  const steps = (/** @type {number} */ length) => step * Math.ceil(length / step)
  const min = value < low ? Math.max(low - steps(low - value + (high - value) / 4), least) : low
  const max = value > high ? Math.min(high + steps(value - high + (value - low) / 2), most) : high
  return { min: Number(min.toPrecision(12)), max: Number(max.toPrecision(12)) }
}
