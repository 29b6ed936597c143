// The dialogs that export and save a picture, and files from Python, which come in pieces.

import { drawStatus } from "../dom/elements.js"
import { afterPaint } from "../dom/events.js"
import { formValues } from "../dom/forms.js"
import { create, find, findAll } from "../dom/query.js"
import { noteUse, withStore } from "./storage.js"

/** @param {Page} page @param {Uploads} uploads @param {MapView} map */
export function watchDownloads(page, uploads, map) {
  watchExportDialog(page)
  watchPictureDialog(page, uploads, map)
  receiveFiles(page)
}

/** @param {Page} page */
function watchExportDialog({ root, connection }) {
  const dialog = find(root, "dialog.export")
  const [form, status] = [find(dialog, "form"), find(dialog, ".status")]
  const showOptions = () => {
    const { options = "" } = find(form, "[name=target]:checked").dataset
    for (const row of findAll(form, "[data-option]")) {
      row.hidden = !options.split(" ").includes(row.dataset.option ?? "")
      // A hidden input with a wrong value would stop the form, unless it is disabled.
      find(row, "input, select").disabled = row.hidden
    }
  }
  form.onchange = showOptions
  showOptions()
  // Maps and endless land have different targets, some of the same name. The dialog opens just after this.
  find(root, "[data-opens=export]").addEventListener("click", () => {
    const own = root.querySelector(".endless") ? ".of-endless" : ".of-a-map"
    const { target } = formValues(form)
    const offered = findAll(form, `${own} input`)
    ;(offered.find(({ value }) => value === target) ?? offered[0]).click()
  })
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

// The status of an earlier download would seem to be the answer to an invalid form.
/** @param {HTMLFormElement} form @param {HTMLElement} status */
function clearWhenRefused(form, status) {
  form.addEventListener("invalid", () => drawStatus(status, { text: "" }), { capture: true })
}

// Python draws the flat map. The 3D view is drawn here, and uploaded to get its names and legend.
/** @param {Page} page @param {Uploads} uploads @param {MapView} map */
function watchPictureDialog(page, uploads, map) {
  const { scene3d, labels } = map
  const dialog = page.find("dialog.save-picture")
  const [form, status] = [find(dialog, "form"), find(dialog, ".status")]
  const is3d = () => map.is3d && scene3d.isReady && formValues(form).area === "view"
  // On foot the ground has textures, and a dungeon has no land at all.
  const hasLegend = () => {
    const { walk, land } = scene3d
    return !(is3d() && walk.isOn && (walk.indoors || land.shape?.is_natural))
  }
  const showOptions = () => {
    find(form, "input[name=legend]").disabled = !hasLegend()
    find(form, "input[name=scale]").disabled = is3d()
    find(form, "input[name=names]").disabled = is3d() && !labels.names().length
  }
  const cancel = () => {
    page.connection.send({ kind: "cancel-picture" })
    drawStatus(status, { text: "" })
  }
  form.onchange = showOptions
  page.find("[data-opens=save-picture]").addEventListener("click", showOptions)
  clearWhenRefused(form, status)
  form.onsubmit = async (event) => {
    event.preventDefault()
    /** @type {Requests["picture"]} */
    const request = { form: formValues(form), names: [], upload: null }
    request.form.legend &&= hasLegend()
    if (is3d()) {
      drawStatus(status, { text: page.phrase("drawing"), done: 0 })
      await afterPaint()
      request.names = labels.names()
      request.upload = await uploads.sendPieces(await scene3d.snapshot(Number(request.form.size)))
    }
    page.connection.send({ kind: "picture", ...request })
    if (!dialog.open) cancel()
  }
  dialog.onclose = cancel
}

/** @param {Page} page */
function receiveFiles(page) {
  /** @type {Record<number, ArrayBuffer[]>} */
  const pieces = {}
  const takeFile = (/** @type {number} */ file) => {
    const blob = new Blob(pieces[file])
    delete pieces[file]
    return blob
  }
  page.inbox.on("piece", ({ file, content }) => {
    pieces[file] ??= []
    pieces[file].push(content)
  })
  page.inbox.on("download", ({ file, name }) => download(name, takeFile(file)))
  page.inbox.on("keep", async ({ file, key }) => {
    page.unsaved.mark(`kept ${key}`, true)
    noteUse([key])
    try {
      await withStore("heightmaps", (store) => store.put(takeFile(file), key))
      page.unsaved.mark(`kept ${key}`, false)
      page.notice.say({ text: page.phrase("kept") })
    } catch {
      page.notice.say({ text: page.phrase("not-kept"), problem: true })
    }
  })
}

/** @param {string} name @param {Blob} blob */
function download(name, blob) {
  const link = create("a", { href: URL.createObjectURL(blob), download: name })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
