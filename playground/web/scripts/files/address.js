// The recipe in the address bar.

import { withoutPlace } from "../map/place.js"
import { keptKeys, noteUse, pruneKept, withStore } from "./storage.js"

/** @import { Places } from "../map/place.js" */

const LONGEST_LINK = 2_000_000
// In milliseconds. Safari refuses more than a few writes a second.
const WRITE_INTERVAL = 350
// A write keeps the browser busy, so it waits this long for the map's frame to go first.
const FRAME_WAIT = 100
// The time that a frame then needs to reach the screen.
const PAINT_WAIT = 30

/** @param {Uploads} uploads @param {string} link @param {boolean} first */
export async function sendLink(uploads, link, first) {
  const keys = keptKeys(link)
  noteUse(keys)
  /** @type {(Blob | undefined)[]} */
  const stored = await Promise.all(
    keys.map((key) => withStore("heightmaps", (store) => store.get(key)).catch(() => undefined)),
  )
  const lines = stored.flatMap((each) => (each ? [each, "\n"] : []))
  const upload = lines.length ? await uploads.sendPieces(new Blob(lines)) : null
  if (link) uploads.page.connection.send({ kind: "link", link, first, upload })
}

// Keeps the address and the recipe in step. Resolves once the page's first link has been sent.
/** @param {Page} page @param {Uploads} uploads @param {Places} places */
export async function watchAddress(page, uploads, places) {
  if (!page.component.owns_page) return
  writeLinks(page, places)
  const open = (/** @type {boolean} */ first) => {
    places.open(location.hash)
    return sendLink(uploads, withoutPlace(location.hash), first)
  }
  addEventListener("hashchange", () => open(false), { signal: page.signal })
  if (!page.isFirst) return places.open(location.hash)
  await open(true)
  pruneKept()
}

// Shows each link that Python sends, and adds nothing to the browser's history.
/** @param {Page} page @param {Places} places */
function writeLinks(page, places) {
  /** @type {string | null} */
  let newest = null
  let recipe = ""
  let timer = 0
  let writtenAt = -Infinity
  let awaitsFrame = false
  const write = () => {
    timer = 0
    if (newest === null) return
    try {
      if (newest.length > LONGEST_LINK) throw new RangeError()
      history.replaceState(null, "", newest)
      page.unsaved.mark("address", false)
    } catch {
      page.notice.say({ text: page.phrase("not-linked"), problem: true })
    }
    newest = null
    writtenAt = performance.now()
  }
  const writeIn = (/** @type {number} */ milliseconds) => {
    clearTimeout(timer)
    timer = setTimeout(
      write,
      Math.max(milliseconds, writtenAt + WRITE_INTERVAL - performance.now()),
    )
  }
  const note = () => {
    const link = recipe + places.suffix
    newest = link === location.hash ? null : link
  }
  places.onChange = () => {
    if (!recipe) return
    note()
    if (newest !== null && !timer) writeIn(FRAME_WAIT)
  }
  page.inbox.on("address", ({ link, serial }) => {
    recipe = link
    note()
    noteUse(keptKeys(link))
    page.unsaved.mark("address", newest !== null)
    page.unsaved.link(serial)
    if (timer) return
    awaitsFrame = true
    writeIn(FRAME_WAIT)
  })
  page.inbox.on("frame", ({ is_linked, serial }) => {
    if (is_linked) page.unsaved.link(serial)
    if (awaitsFrame && timer) writeIn(PAINT_WAIT)
    awaitsFrame = false
  })
}
