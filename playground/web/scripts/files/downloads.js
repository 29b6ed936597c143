// The dialogs that export and save a picture, and files from Python, which come in pieces.

import { drawStatus } from "../dom/elements.js"
import { formValues } from "../dom/forms.js"
import { noteHeightmapUse, withKept } from "./storage.js"

/** @import { Labels } from "../map/labels.js" */
/** @import { Handlers } from "../messages" */
/** @import { Page } from "../shell/page.js" */
/** @import { Scene3D } from "../gl/scene3d.js" */
/** @import { Uploads } from "./uploads.js" */

/** @param {Page} page */
export function watchExports({ connection }, dialog) {
  const [form, status] = [dialog.querySelector("form"), dialog.querySelector(".status")]
  form.onchange = () => {
    const { options } = form.querySelector("[name=target]:checked").dataset
    for (const row of form.querySelectorAll("[data-option]")) {
      row.hidden = !options.split(" ").includes(row.dataset.option)
      // Or else a wrong value that cannot be seen would stop the form.
      row.control.disabled = row.hidden
    }
  }
  form.onchange()
  clearWhenRefused(form, status)
  form.onsubmit = () => {
    connection.send({ kind: "export", form: formValues(form) })
    return false
  }
  dialog.onclose = () => {
    connection.send({ kind: "cancel-export" })
    drawStatus(status, { text: "" })
  }
}

// That an earlier file is ready would seem to be the answer to this try.
function clearWhenRefused(form, status) {
  form.addEventListener("invalid", () => drawStatus(status, { text: "" }), { capture: true })
}

/**
 * Python draws the flat map. The 3D view is drawn here, and sent there for its names and legend.
 * @param {Page} page
 * @param {Uploads} uploads
 * @param {Scene3D} scene3d
 * @param {Labels} labels
 */
export function watchPictures(page, uploads, scene3d, labels) {
  const [dialog, form] = [page.find("dialog.save-picture"), page.find(".save-picture form")]
  const status = dialog.querySelector(".status")
  const isSolid = () =>
    page.plots.classList.contains("in-3d") && scene3d.gl && form.elements.area.value === "view"
  form.onchange = () => {
    form.elements.scale.disabled = Boolean(isSolid())
    form.elements.names.disabled = Boolean(isSolid()) && !labels.names().length
  }
  page.find("[data-opens=save-picture]").addEventListener("click", form.onchange)
  clearWhenRefused(form, status)
  form.onsubmit = async (event) => {
    event.preventDefault()
    const request = { form: formValues(form), names: [], upload: null }
    if (isSolid()) {
      drawStatus(status, { text: page.phrase("drawing"), done: 0 })
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
      request.names = labels.names()
      request.upload = await uploads.sendPieces(await scene3d.snapshot(request.form.size))
    }
    page.connection.send({ kind: "picture", ...request })
    if (!dialog.open) dialog.onclose()
  }
  dialog.onclose = () => {
    page.connection.send({ kind: "cancel-picture" })
    drawStatus(status, { text: "" })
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
