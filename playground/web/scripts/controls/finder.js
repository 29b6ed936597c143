// Narrows the sidebar to the parameters that match a search, or that were changed.

import { create, find } from "../dom/query.js"

// Returns a function that applies the filter again.
/** @param {Page} page @param {Controls} controls @param {Map<Description, HTMLElement>} fields */
export function watchFinder(page, controls, fields) {
  const [sidebar, onlyChanged] = [page.find(".sidebar"), page.find(".only-changed")]
  const input = page.find("search input")
  /** @type {HTMLDetailsElement[] | null} The sections that were open before the search began. */
  let opened = null
  const show = () => {
    const words = plain(input.value).split(/\s+/).filter(Boolean)
    const wantsChanged = onlyChanged.ariaPressed === "true"
    const isSearching = words.length > 0 || wantsChanged
    if (!isSearching && !opened) return
    const matches = (/** @type {Description} */ description) =>
      words.every((word) => textOf(description).includes(word)) &&
      (!wantsChanged || controls.state?.changed.includes(description.name))
    const found = [...fields].filter(([each, field]) => {
      field.classList.toggle("unmatched", sidebar.contains(field) && !matches(each))
      return isSearching && matches(each) && !field.hidden
    })
    const folds = page.findAll(".sidebar details")
    opened ??= folds.filter((fold) => fold.open)
    for (const fold of folds) fold.open = isSearching || opened.includes(fold)
    if (!isSearching) opened = null
    const inCards = found.filter(([, field]) => field.closest(".settings"))
    page.find(".elsewhere").replaceChildren(...inCards.map((each) => linkTo(page, controls, each)))
    const count = inCards.length + found.filter(([, field]) => sidebar.contains(field)).length
    page.find(".no-match").hidden = !isSearching || count > 0
  }
  input.oninput = show
  onlyChanged.onclick = () => {
    onlyChanged.ariaPressed = String(onlyChanged.ariaPressed !== "true")
    show()
  }
  return show
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKC").toLowerCase()
}

/** @param {Description} description */
function textOf({ name, full_title, summary, item }) {
  return plain([name, full_title, summary, ...item.map(({ title }) => title)].join(" "))
}

// A link to a control that is in an analysis's card, and not in the sidebar.
/** @param {Page} page @param {Controls} controls @param {[Description, HTMLElement]} found */
function linkTo(page, controls, [{ full_title }, field]) {
  const link = create("button", { textContent: page.phrase("elsewhere", { name: full_title }) })
  link.onclick = () => {
    controls.set("tab", "analyse")
    controls.set("analysis", field.closest(".settings")?.classList[1] ?? null)
    find(field, "[data-main]").focus()
  }
  return link
}
