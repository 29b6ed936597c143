// Narrows the sidebar to the parameters that match a search, or that were changed.

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "../shell/page.js" */

/**
 * @param {Page} page
 * @param {Controls} controls
 * @param {Map<any, HTMLElement>} fields By description.
 */
export function watchFinder(page, controls, fields) {
  const [sidebar, input, onlyChanged] = [".sidebar", "search input", ".only-changed"].map((each) =>
    page.find(each),
  )
  // The folds that were open before the search began.
  let opened = null
  const show = () => {
    const words = plain(input.value).split(/\s+/).filter(Boolean)
    const wantsChanged = onlyChanged.ariaPressed === "true"
    const isSearching = words.length > 0 || wantsChanged
    if (!isSearching && !opened) return
    const matches = (description) =>
      words.every((word) => textOf(description).includes(word)) &&
      (!wantsChanged || controls.changed.includes(description.name))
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
    onlyChanged.ariaPressed = onlyChanged.ariaPressed !== "true"
    show()
  }
  return show
}

function plain(text) {
  return text.normalize("NFKC").toLowerCase()
}

function textOf({ name, full_title, summary, item }) {
  return plain([name, full_title, summary, ...item.map(({ title }) => title)].join(" "))
}

// A control that stands in an analysis's card.
function linkTo(page, controls, [{ full_title }, field]) {
  const link = document.createElement("button")
  link.textContent = page.phrase("elsewhere", { name: full_title })
  link.onclick = () => {
    controls.set("tab", "analyse")
    controls.set("analysis", field.closest(".settings").classList[1])
    field.querySelector("[data-main]").focus()
  }
  return link
}
