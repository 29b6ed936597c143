// The app's entry point, which Panel calls. It shows how the page is put together.
// Each part listens to its own elements, and takes Python's replies and layers from `page.inbox`.

import { Playback } from "./analyse/playback.js"
import { watchReport } from "./analyse/report.js"
import { watchClock } from "./controls/clock.js"
import { Controls } from "./controls/controls.js"
import { placeControls } from "./controls/sidebar.js"
import { guardSliders } from "./controls/touch_guard.js"
import { widenNumberBoxes } from "./dom/forms.js"
import { DungeonCard } from "./dungeon/card.js"
import { watchQuestions } from "./explore/questions.js"
import { Thumbnails } from "./explore/thumbnails.js"
import { watchAddress } from "./files/address.js"
import { watchDownloads } from "./files/downloads.js"
import { ImportDialog } from "./files/import_dialog.js"
import { Uploads } from "./files/uploads.js"
import { MapView } from "./map/map_view.js"
import { watchPictures } from "./map/pictures.js"
import { watchTracing } from "./map/tracing.js"
import { Viewports } from "./map/viewports.js"
import { watchButtons } from "./shell/buttons.js"
import { ignoreSecondClicks } from "./shell/double_clicks.js"
import { watchLanguages } from "./shell/language.js"
import { watchLayers } from "./shell/layers.js"
import { firstPaint, watchClosing, watchProgress } from "./shell/lifecycle.js"
import { Page } from "./shell/page.js"
import { watchPresets } from "./shell/presets.js"
import { watchShortcuts } from "./shell/shortcuts.js"
import { watchTheme } from "./shell/theme.js"
import { watchTooltips } from "./shell/tooltips.js"
import { watchTools } from "./tools/tools.js"

/** @param {RenderContext} context */
export async function render(context) {
  let page = new Page(context)
  // A change of language replaces the markup. The controls come with it, and may be set just after.
  context.model.on("markup", () =>
    queueMicrotask(() => {
      page.end()
      page = new Page(context, page)
      build(page)
    }),
  )
  // Panel renders the plots once this returns. That takes a while, so the first picture goes first.
  await build(page)
}

/** @param {Page} page */
function build(page) {
  // These come first, since they keep events from all later listeners.
  ignoreSecondClicks(page.root)
  guardSliders(page.root)

  // The sidebar and the toolbar.
  widenNumberBoxes(page, page.root)
  const controls = new Controls(page)
  placeControls(page, controls)
  watchButtons(page, controls)
  watchClock(page, controls)
  watchShortcuts(page)
  watchTooltips(page)
  watchLanguages(page)
  watchPresets(page)

  // The map. Python draws nothing until it has the viewports, which wait for the link's recipe.
  const uploads = new Uploads(page, controls)
  const viewports = new Viewports(page)
  viewports.ready = watchAddress(page, uploads, viewports.places)
  const map = new MapView(page, controls, viewports)
  watchPictures(page, viewports.map)
  watchTracing(page, viewports.map)
  watchTools(page, controls, viewports.map)
  watchTheme(page, () => viewports.report())

  // The other cards and the dialogs.
  new DungeonCard(page, controls, viewports.dungeon)
  watchReport(page)
  new Playback(page, controls, map)
  watchQuestions(page, controls)
  new Thumbnails(page, controls, uploads)
  new ImportDialog(page, uploads)
  watchDownloads(page, uploads, map)

  watchLayers(page, controls)
  watchProgress(page)
  watchClosing(page)
  viewports.measure()
  return firstPaint(page)
}
