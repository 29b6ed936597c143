// The export dialog, and files from Python, which come in pieces.

import { drawStatus } from "./drawing.js"
import { formValues } from "./forms.js"
import { noteHeightmapUse, withKept } from "./kept.js"

/** @import { Handlers } from "./messages" */
/** @import { Page } from "./page.js" */

/** @param {Page} page */
export function watchExports({ connection }, dialog) {
  dialog.onsubmit = ({ target }) => {
    connection.send({ kind: "export", form: formValues(target) })
    return false
  }
  dialog.onclose = () => {
    connection.send({ kind: "cancel-export" })
    drawStatus(dialog.querySelector(".status"), { text: "" })
  }
}

/**
 * @param {Page} page
 * @returns {Pick<Handlers, "piece" | "download" | "keep">}
 */
export function fileHandlers(page) {
  const pieces = {}
  const takeFile = (file) => {
    const blob = new Blob(pieces[file])
    delete pieces[file]
    return blob
  }
  return {
    piece({ file, content }) {
      pieces[file] ??= []
      pieces[file].push(content)
    },
    download: ({ file, name }) => download(name, takeFile(file)),
    async keep({ file, key }) {
      page.unsaved.hold("heightmap", true)
      noteHeightmapUse(key)
      try {
        await withKept("heightmaps", (store) => store.put(takeFile(file), key))
        page.unsaved.hold("heightmap", false)
        page.notice.say({ text: page.phrase("kept") })
      } catch {
        page.notice.say({ text: page.phrase("not-kept"), problem: true })
      }
    },
  }
}

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
