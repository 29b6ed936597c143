// Typed numbers, and the values of forms.

/** @import { Page } from "../shell/page.js" */

// The number that a text spells, as any keyboard types it, with or without its unit. Other text
// stays as it is.
export function asNumber(text, unit = "") {
  const whole = text.normalize("NFKC").replace("。", ".").replace(/[−ー]/, "-").trim()
  const plain = whole.slice(0, whole.length - (whole.endsWith(unit) ? unit.length : 0)).trim()
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : text
}

/**
 * A box for numbers drops full-width digits, so each becomes one for text, with the same checks.
 * @param {Page} page
 */
export function widenNumberBoxes(page, parent) {
  for (const box of parent.querySelectorAll("input[type=number]")) {
    const judge = box.cloneNode()
    // A phone's keypad has no minus.
    Object.assign(box, { type: "text", inputMode: box.min ? "decimal" : "text" })
    box.classList.add("number")
    box.addEventListener("input", () => {
      const value = asNumber(box.value)
      const isNumber = typeof value === "number"
      judge.value = isNumber ? value : ""
      box.setCustomValidity(
        isNumber || !value ? judge.validationMessage : page.clone("no-number").textContent,
      )
    })
    box.form?.addEventListener("reset", () => box.setCustomValidity(""))
  }
}

// A form's values by name: switches as true or false, numbers as numbers, and blanks as null.
export function formValues(form) {
  const inputs = [...form.elements].filter(
    (input) => input.name && (input.type !== "radio" || input.checked),
  )
  return Object.fromEntries(inputs.map((input) => [input.name, valueIn(input)]))
}

export function valueIn(input) {
  if (input.type === "checkbox") return input.checked
  if (input.value === "") return null
  return input.matches("[type=text]:not(.number)") ? input.value : asNumber(input.value)
}
