// A labelled control for one parameter, built from its description.

import { asNumber } from "../dom/forms.js"
import { placeTip } from "../shell/tooltips.js"

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "../shell/page.js" */

const WIRING = {
  slider: wireSlider,
  text: wireText,
  choice: wireChoice,
  switch: wireSwitch,
  picture: wirePicture,
  colour: wireColour,
  rules: wireLines,
  lines: wireLines,
  grid: wireLines,
}

/**
 * @param {Page} page
 * @param {Controls} controls
 */
export function buildField(page, controls, description) {
  const { name, kind, title, unit, tip } = description
  const field = page.clone(kind)
  field.classList.add(`field-${name.replaceAll(".", "-")}`)
  const [label, main, hint] = ["label", "[data-main]", "[role=tooltip]"].map((part) =>
    field.querySelector(part),
  )
  label.textContent = unit && kind !== "slider" ? `${title} (${unit})` : title
  label.htmlFor = main.id = `field-${name}`
  hint.textContent = main.ariaDescription = tip
  field.onpointerenter = () => placeTip(field, hint)
  WIRING[kind](controls, field, main, description)
  if (description.is_optional)
    field.appendChild(page.clone("inherit")).onclick = () => controls.set(name, null)
  return field
}

function wireSlider(controls, field, range, { name, title, unit, ends, limits, step }) {
  const typed = field.querySelector("[type=text]")
  field.querySelector(".unit").textContent = unit
  typed.ariaLabel = title
  // A phone's keypad has no minus.
  if (limits[0] >= 0) typed.inputMode = "decimal"
  range.step = step
  let [dragging, dragged] = [false, false]
  wireText(controls, field, typed, { name, unit })
  controls.watch(name, (value) => {
    if (typeof value !== "number") return
    if (!dragging) Object.assign(range, endsFor(value, range, ends, limits, step), { value })
    range.style.setProperty(
      "--filled",
      `${(100 * (range.value - range.min)) / (range.max - range.min)}%`,
    )
  })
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

function wireText(controls, field, box, { name, unit = "", is_words = false }) {
  const { entries } = controls
  const show = () => {
    const entry = entries.at(name)
    const text = String(entry?.text ?? controls.values[name] ?? "")
    // A running value would change between the click and the key.
    const isHeld = controls.running === name && box.matches(":focus")
    if (box.value !== text && !isHeld) box.value = text
    box.toggleAttribute("data-entry", Boolean(entry && !(entry.isSent && entry.awaits)))
    showRefusal(controls, field, box, name)
  }
  // Text that is no number goes as it is, so that the refusal can quote it.
  box.oninput = () =>
    entries.type(name, box.value, is_words ? box.value : asNumber(box.value, unit))
  box.onfocus = () => box.select()
  box.onblur = () => {
    entries.apply(name)
    show()
  }
  box.onkeydown = (event) => {
    // These keys are an input method's until it has made its word.
    if (event.isComposing) return
    if (event.key === "Enter") entries.apply(name)
    if (event.key === "Escape") entries.abandon(name)
  }
  controls.watch(name, show, field)
  controls.watchEntries(name, show)
}

function showRefusal({ entries }, field, box, name) {
  const text = entries.at(name)?.refusal
  let shown = field.querySelector(".refusal")
  if (entries.isHeldStill || shown?.firstChild.textContent === text) return
  box.ariaInvalid = Boolean(text)
  if (!text) return shown.remove()
  shown ??= field.appendChild(entries.page.clone("refusal"))
  shown.firstChild.textContent = text
  // The box keeps the focus, or leaving it would apply what is to be discarded.
  shown.lastChild.onmousedown = () => false
  shown.lastChild.onclick = () => {
    if (shown.matches(":focus-within")) box.focus()
    entries.abandon(name)
  }
}

// Enter applies the lines so far, and starts another.
function wireLines(controls, field, box, { name }) {
  wireText(controls, field, box, { name, is_words: true })
  box.onfocus = null
}

function wireColour(controls, field, input, { name }) {
  input.oninput = () => controls.set(name, input.value, false)
  input.onchange = () => controls.set(name, input.value)
  controls.watch(
    name,
    (colour) => {
      input.value = colour
    },
    field,
  )
}

function wireChoice(controls, field, menu, { name, options }) {
  menu.append(...options.map(([value, text]) => new Option(text, value)))
  controls.bind(menu, name, field)
}

function wireSwitch(controls, field, box, { name }) {
  box.onchange = () => controls.set(name, box.checked)
  controls.watch(
    name,
    (isOn) => {
      box.checked = isOn
    },
    field,
  )
}

function wirePicture(controls, field, upload, { name }) {
  upload.ariaLabel = upload.textContent
  field.querySelector("img").dataset.picture = name
  controls.watch(name, (isThere) => field.classList.toggle("filled", isThere), field)
}

// A typed or imported value may lie beyond an end, which then stretches to leave it room both ways.
function endsFor(value, range, [low, high], [least, most], step) {
  if (low <= value && value <= high) return { min: low, max: high }
  if (range.min && Number(range.min) <= value && value <= Number(range.max)) return {}
  const steps = (length) => step * Math.ceil(length / step)
  const min = value < low ? Math.max(low - steps(low - value + (high - value) / 4), least) : low
  const max = value > high ? Math.min(high + steps(value - high + (value - low) / 2), most) : high
  return { min: Number(min.toPrecision(12)), max: Number(max.toPrecision(12)) }
}
