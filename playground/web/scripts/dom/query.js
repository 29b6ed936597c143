// Finding and making elements, with their types. A tag name in a selector decides the type.

// The first match, for an element that the markup always has.
/** @template {string} S @param {ParentNode} parent @param {S} selector */
export function find(parent, selector) {
  const found = parent.querySelector(selector)
  if (!found) throw new Error(`No element matches ${selector}`)
  return /** @type {ElementOf<S>} */ (found)
}

/** @template {string} S @param {ParentNode} parent @param {S} selector */
export function findAll(parent, selector) {
  return /** @type {ElementOf<S>[]} */ ([...parent.querySelectorAll(selector)])
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties)
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export function context2d(canvas, settings) {
  const context = canvas.getContext("2d", settings)
  if (!context) throw new Error("The browser gave no 2D context")
  return context
}
