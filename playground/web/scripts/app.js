// Builds the app's parts, and hands each of Python's messages to the part that it is for.

import { Watching } from "./analyse/playback.js"
import { drawReport } from "./analyse/report.js"
import { watchClock } from "./controls/clock.js"
import { Controls } from "./controls/controls.js"
import { placeControls } from "./controls/sidebar.js"
import { guardSliders } from "./controls/touch_guard.js"
import { drawKinds } from "./dom/elements.js"
import { widenNumberBoxes } from "./dom/forms.js"
import { DungeonCard } from "./dungeon/card.js"
import { Wall } from "./explore/gallery.js"
import { drawRanking, offerMetrics, watchQuestions } from "./explore/questions.js"
import { addressWriter, sendLink, watchLinks } from "./files/address.js"
import { fileHandlers, watchExports, watchPictures } from "./files/downloads.js"
import { ImportDialog } from "./files/import_dialog.js"
import { pruneHeightmaps } from "./files/storage.js"
import { Uploads } from "./files/uploads.js"
import { Scene3D } from "./gl/scene3d.js"
import { flatView, Labels } from "./map/labels.js"
import { Pictures } from "./map/pictures.js"
import { watchTracing } from "./map/tracing.js"
import { Framing } from "./map/viewports.js"
import { watchButtons } from "./shell/buttons.js"
import { Throttle } from "./shell/connection.js"
import { ignoreSecondClicks } from "./shell/double_clicks.js"
import { watchLanguages } from "./shell/language.js"
import { layerShower } from "./shell/layers.js"
import { Page } from "./shell/page.js"
import { Presets } from "./shell/presets.js"
import { watchKeys } from "./shell/shortcuts.js"
import { watchTheme } from "./shell/theme.js"
import { watchHelp } from "./shell/tooltips.js"
import { claimKeys, nameCanvas } from "./shell/workarounds.js"
import { watchTools } from "./tools/tools.js"

/** @import { ControlState, Handlers } from "./messages" */

export async function render({ model, view, el }) {
  let page = new Page(model, view)
  if (model.owns_page) page.unsaved.guardPage()
  // The controls come in the same change as the markup, and may be set just after it.
  model.on("markup", () =>
    queueMicrotask(() => {
      page.end()
      page = new Page(model, view, page)
      build(page, model, el, false)
    }),
  )
  await build(page, model, el, true)
}

/** @param {Page} page */
async function build(page, model, el, isFirst) {
  const { root, plots, connection, notice, unsaved, signal } = page
  const { send, tell } = connection
  el.append(root)
  for (const slot of page.findAll("[data-child]")) slot.append(model.get_child(slot.dataset.child))

  // These come first, since they hold events back from all the rest.
  ignoreSecondClicks(root)
  guardSliders(root)
  widenNumberBoxes(page, root)
  const controls = new Controls(page)
  const afterState = placeControls(page, controls, page.descriptions)
  for (const name of ["tab", "analysis", "question", "tool", "edit"])
    controls.watch(name, (value) => page.setData(name, value))
  watchButtons(root, send)
  const afterFrame = watchClock(page, controls)
  // In a notebook the keys are Jupyter's, except while the app has the focus.
  watchKeys(model.owns_page ? window : el, page)
  root.addEventListener("focusin", () => claimKeys(el))
  watchHelp(page)

  const uploads = new Uploads(page)
  for (const input of page.findAll("[type=file]:not([name=tracing])"))
    uploads.watch(input, model.largest_files)
  const importDialog = new ImportDialog(page, uploads)
  watchExports(page, page.find("dialog.export"))
  const presets = new Presets(page.find("dialog.presets"), (name) => send({ kind: "preset", name }))
  const wall = new Wall(page, uploads)
  controls.watch("question", (question) => wall.follow(question))
  watchQuestions(page, page.descriptions)

  // The link goes first, so that the first frame is of its map.
  const opensLink = model.owns_page && isFirst
  const linkOpened = opensLink ? sendLink(uploads, location.hash, true) : Promise.resolve()
  const address = model.owns_page ? addressWriter(page) : null
  if (model.owns_page) watchLinks(uploads)
  if (opensLink) linkOpened.then(pruneHeightmaps)
  const wanted = watchLanguages(page)
  // A served page comes in the right language. A notebook cannot know it until now.
  if (isFirst && !model.owns_page) send({ kind: "speak", wanted })

  const framing = new Framing(page, linkOpened)
  const pictures = new Pictures(page, framing.map)
  const placeTracing = watchTracing(page, framing.map, model.owns_page ? sessionStorage : {})
  watchTheme(root, page.find(".theme"), () => framing.report())
  const drags = Throttle.forDrags(send)
  const tools = watchTools(page, controls, framing.map, drags)
  const dungeon = new DungeonCard(page, controls, framing.dungeon)
  const labels = new Labels(page, () =>
    plots.classList.contains("in-3d") ? scene3d.view : flatView(framing.map),
  )
  const watching = new Watching(page, controls, ([x, y]) =>
    plots.classList.contains("in-3d") ? scene3d.onGround(x, y) : framing.map.inPixels([x, y]),
  )
  const viewMoved = () => {
    labels.place()
    watching.redraw()
  }
  framing.map.watch(viewMoved)
  for (const name of ["tool", "edit"]) {
    controls.watch(name, () =>
      labels.allowRenaming(controls.values.tool === "edit" && controls.values.edit === "rename"),
    )
  }
  const scene3d = new Scene3D(page.find("canvas.solid"), {
    onMissing() {
      page.find(".no-webgl").hidden = false
    },
    onDraw: viewMoved,
    onFocus: (value) => send({ kind: "set", name: "focus", value, final: true }),
  })
  watchPictures(page, uploads, scene3d, labels)
  page.find(".fit").onclick = () => {
    framing.fit()
    scene3d.orbit.fit()
  }

  addEventListener("pagehide", () => tell({ kind: "closing" }), { signal })
  model.on("remove", () => {
    framing.resizes.disconnect()
    tell({ kind: "closing" })
  })
  page.view.model.document.on_event(
    "connection_lost",
    () => signal.aborted || page.find("dialog.lost").showModal(),
  )
  page.find(".lost button").onclick = () => location.reload()

  const modes = ["no-dungeon", "comparing", "profiling"]
  const show = layerShower(page, {
    ...pictures.showers,
    ...dungeon.showers,
    ...watching.showers,
    ...Object.fromEntries(modes.map((name) => [name, (isOn) => page.setMode(name, isOn)])),
    "in-3d": (isOn) => {
      const isOpening = isOn && !plots.classList.contains("in-3d")
      if (isOpening && !framing.map.atHome) scene3d.orbit.lookAt(framing.map.box)
      page.setMode("in-3d", isOn)
      watching.redraw()
    },
    "map-bounds": ({ bounds, subject }) => {
      framing.map.follow(bounds, subject)
      placeTracing()
    },
    held: tools.takeHold,
    "tile-width": tools.setTileWidth,
    "3d-shape": (shape) => scene3d.showShape(shape),
    "3d-light": (light) => scene3d.showLight(light),
    "3d-near": (near) => scene3d.showNear(near),
    labels: labels.show,
    report: (report) => drawReport(page.find(".play"), report),
    message: notice.say,
    "import-form": (content) => importDialog.ask(content),
    ranking: (rows) => drawRanking(page.find(".ranking tbody"), rows),
    kinds: (kinds) =>
      drawKinds(page.find(".kinds"), kinds, (name) => send({ kind: "toggle", name })),
  })
  const progress = page.find(".progress")
  let begin
  const begun = new Promise((resolve) => {
    begin = resolve
  })

  /** @type {Handlers} */
  const handlers = {
    frame({ layers, is_linked, is_last, draft, serial }) {
      handlers.show({ layers })
      if (is_linked) unsaved.link(serial)
      progress.hidden = true
      plots.dataset.detail = draft ? "draft" : "full"
      plots.ariaBusy = !is_last || serial < connection.serial
      if (!draft) tools.hoverAgain()
      afterFrame()
      address?.afterFrame()
    },
    show({ layers }) {
      show(layers)
      if (layers.land) plots.classList.add("begun")
      begin()
    },
    state({ serial, json }) {
      /** @type {ControlState} */
      const state = JSON.parse(json)
      controls.showState(state, serial)
      afterState()
      offerMetrics(page, state.metrics)
      unsaved.hold("sketch", state.is_sketching)
      for (const [way, isOpen] of Object.entries(state.history))
        page.find(`[data-send=${way}]`).disabled = !isOpen
    },
    refused: (content) => controls.entries.refuse(content),
    progress({ text }) {
      progress.firstChild.textContent = text
      progress.hidden = false
    },
    readout: tools.showReadout,
    address({ link, serial }) {
      if (plots.dataset.detail) notice.outdate(serial)
      address?.show(link)
      unsaved.link(serial)
    },
    ...fileHandlers(page),
    prepared: (content) => uploads.finish(content),
    importing: (content) => importDialog.open(content),
    ...wall.handlers,
    presets: ({ labels }) => presets.list(labels),
    thumbnail: ({ name, content }) => presets.show(name, content),
  }
  const handle = async (message) => {
    // Before the decoding, so that the next frame is on its way meanwhile.
    if (message.kind === "frame") {
      connection.acknowledge(() => {
        for (const throttle of [framing.throttle, drags, controls.throttle]) throttle.answered()
      })
    }
    const layers = message.layers && (await pictures.decoded(message.layers))
    handlers[message.kind]({ ...message, layers })
  }
  // Pictures take a moment to decode, and no later message may overtake them.
  let handled = Promise.resolve()
  model.on("msg:custom", (message) => {
    if (!signal.aborted) handled = handled.then(() => handle(message)).catch(reportError)
  })
  framing.measure()

  // Panel renders the plots once this returns. That takes a while, so the first picture goes first.
  await begun
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  setTimeout(() => {
    nameCanvases(page)
    page.relayout()
  })
}

/** @param {Page} page */
function nameCanvases(page) {
  for (const slot of page.findAll(".plot")) {
    nameCanvas(page.view, page.model(slot.dataset.child), slot.closest("section").ariaLabel)
  }
}
