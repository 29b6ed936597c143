// Typed numbers, and the values of forms.

import { findAll } from "./query.js"

// Reads a number as any keyboard types it, with or without its unit. Other text is left as it is.
/** @param {string} text */
export function asNumber(text, unit = "") {
  const whole = text.normalize("NFKC").replace("。", ".").replace(/[−ー]/, "-").trim()
  const plain = whole.slice(0, whole.length - (whole.endsWith(unit) ? unit.length : 0)).trim()
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : text
}

// A number input drops full-width digits, so each becomes a text input with the same validation.
/** @param {Page} page @param {HTMLElement} parent */
export function widenNumberBoxes(page, parent) {
  for (const box of findAll(parent, "input[type=number]")) {
    const validator = /** @type {HTMLInputElement} */ (box.cloneNode())
    // A phone's decimal keypad has no minus sign.
    Object.assign(box, { type: "text", inputMode: box.min ? "decimal" : "text" })
    box.classList.add("number")
    box.addEventListener("input", () => {
      const value = asNumber(box.value)
      const isNumber = typeof value === "number"
      validator.value = isNumber ? String(value) : ""
      box.setCustomValidity(
        isNumber || !value ? validator.validationMessage : page.clone("no-number").textContent,
      )
    })
    box.form?.addEventListener("reset", () => box.setCustomValidity(""))
  }
}

// The styles colour a slider's track up to its thumb.
/** @param {HTMLInputElement} range */
export function fillSlider(range) {
  const [value, min, max] = [range.value, range.min, range.max].map(Number)
  range.style.setProperty("--filled", `${(100 * (value - min)) / (max - min)}%`)
}

// A form's values by name: switches as true or false, numbers as numbers, and blanks as null.
/** @param {HTMLFormElement} form @returns {Form} */
export function formValues(form) {
  const inputs = findAll(form, "input[name], select[name]").filter(
    (input) => input.type !== "radio" || input.matches(":checked"),
  )
  return Object.fromEntries(inputs.map((input) => [input.name, valueIn(input)]))
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
export function valueIn(input) {
  if (input.type === "checkbox") return input.matches(":checked")
  if (input.value === "") return null
  return input.matches("[type=text]:not(.number)") ? input.value : asNumber(input.value)
}
