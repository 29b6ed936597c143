// The dialog of presets. Their thumbnails arrive one by one, after the list.

import { drawPicture } from "../dom/elements.js"
import { create, find } from "../dom/query.js"

/** @param {Page} page */
export function watchPresets(page) {
  const dialog = page.find("dialog.presets")
  /** @type {Record<string, HTMLImageElement>} */
  const pictures = {}
  page.inbox.on("presets", ({ labels }) => {
    for (const [name, label] of labels.filter(([name]) => !pictures[name])) {
      const button = find(dialog, ".thumbnails").appendChild(create("button"))
      pictures[name] = create("img", { alt: "" })
      button.append(pictures[name], label)
      button.onclick = () => {
        page.connection.send({ kind: "preset", name })
        dialog.close()
      }
    }
  })
  // A change of language builds the page again, while those of the last page may still be coming.
  page.inbox.on("thumbnail", ({ name, content }) => {
    if (pictures[name]) drawPicture(pictures[name], content)
  })
}
