// Narrows the sidebar to the parameters and list items that match a search, or that were changed.

import { create, find, findAll } from "../dom/query.js"

// Returns a function that applies the filter again.
/** @param {Page} page @param {Controls} controls @param {Map<Description, HTMLElement>} fields */
export function watchFinder(page, controls, fields) {
  const [sidebar, onlyChanged] = [page.find(".sidebar"), page.find(".only-changed")]
  const input = page.find("search input")
  /** @type {HTMLDetailsElement[] | null} The sections that were open before the search began. */
  let opened = null
  const show = () => {
    // The fields of a list's items are all described as those of its first.
    const words = plain(input.value)
      .replace(/\.\d+\./g, ".0.")
      .split(/\s+/)
      .filter(Boolean)
    const wantsChanged = onlyChanged.ariaPressed === "true"
    const isSearching = words.length > 0 || wantsChanged
    if (!isSearching && !opened) return
    /** @param {string} text @param {boolean} isChanged */
    const matches = (text, isChanged) =>
      words.every((word) => plain(text).includes(word)) && (isChanged || !wantsChanged)
    const found = [...fields].filter(([description, field]) => {
      const { name, full_title } = description
      const isChanged = Boolean(controls.state?.changed.includes(name))
      const items = (controls.state?.findable[name] ?? []).map(([text, isItemChanged]) =>
        matches(`${full_title} ${text}`, isChanged && isItemChanged),
      )
      // A list that matches by its own text, and by none of its items, shows them all.
      const isNarrowed = items.includes(true)
      for (const [place, row] of findAll(field, "li").entries())
        row.classList.toggle("unmatched", isNarrowed && !items[place])
      const isMatch = isNarrowed || matches(textOf(description, field), isChanged)
      field.classList.toggle("unmatched", sidebar.contains(field) && !isMatch)
      return isSearching && isMatch && !field.hidden
    })
    const folds = page.findAll(".sidebar details")
    opened ??= folds.filter((fold) => fold.open)
    for (const fold of folds) fold.open = isSearching || opened.includes(fold)
    if (!isSearching) opened = null
    const inCards = found.filter(([, field]) => field.closest(".settings"))
    const links = inCards.map(([{ full_title }, field]) =>
      linkTo(page, controls, full_title, field),
    )
    page.find(".elsewhere").replaceChildren(...links)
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

/** @param {Description} description @param {HTMLElement} field */
function textOf({ name, full_title, summary, item }, field) {
  const generator = field.closest(".generator")?.querySelector("h2")?.textContent
  const members = item.flatMap((member) => [member.title, member.name])
  return [name, full_title, summary, generator, ...members].join(" ")
}

// A link to a control that is in an analysis's card, and not in the sidebar.
/** @param {Page} page @param {Controls} controls @param {string} name @param {HTMLElement} field */
export function linkTo(page, controls, name, field) {
  const link = create("button", { textContent: page.phrase("elsewhere", { name }) })
  link.onclick = () => {
    controls.set("tab", "analyse")
    controls.set("analysis", field.closest(".settings")?.classList[1] ?? null)
    // In a small window the open sidebar would hide it.
    page.find(".drawer").ariaExpanded = "false"
    find(field, "[data-main]").focus()
  }
  return link
}
