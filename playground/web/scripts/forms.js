// A form's values by name: switches as true or false, numbers as numbers, and blanks as null.
export function formValues(form) {
  const inputs = [...form.elements].filter(
    (input) => input.name && (input.type !== "radio" || input.checked),
  )
  return Object.fromEntries(inputs.map((input) => [input.name, valueIn(input)]))
}

function valueIn({ type, checked, value }) {
  if (type === "checkbox") return checked
  if (value === "") return null
  return Number.isFinite(Number(value)) ? Number(value) : value
}
