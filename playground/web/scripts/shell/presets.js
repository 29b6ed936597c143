// The dialog of presets. Their thumbnails arrive one by one, once it has been opened.

import { drawPicture } from "../dom/elements.js"
import { find } from "../dom/query.js"

/** @param {Page} page */
export function watchPresets(page) {
  const dialog = page.find("dialog.presets")
  page.inbox.on("thumbnail", ({ name, content }) =>
    drawPicture(find(find(dialog, `[data-name=${name}]`), "img"), content),
  )
  for (const button of page.findAll(".thumbnails button")) button.onclick = () => dialog.close()
}
