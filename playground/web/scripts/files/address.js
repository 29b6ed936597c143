// The recipe in the address bar.

import { heightmapKey, noteHeightmapUse, pruneHeightmaps, withStore } from "./storage.js"

const LONGEST_LINK = 2_000_000
// In milliseconds. Safari refuses more than a few writes a second.
const WRITE_INTERVAL = 350
// A write keeps the browser busy, so it waits this long for the map's frame to go first.
const FRAME_WAIT = 100
// The time that a frame then needs to reach the screen.
const PAINT_WAIT = 30

/** @param {Uploads} uploads @param {string} link @param {boolean} first */
export async function sendLink(uploads, link, first) {
  const key = heightmapKey(link)
  noteHeightmapUse(key)
  /** @type {Blob | null | undefined} */
  const stored = key
    ? await withStore("heightmaps", (store) => store.get(key)).catch(() => null)
    : null
  const upload = stored ? await uploads.sendPieces(stored) : null
  if (link) uploads.page.connection.send({ kind: "link", link, first, upload })
}

// Keeps the address and the recipe in step. Resolves once the page's first link has been sent.
/** @param {Page} page @param {Uploads} uploads */
export async function watchAddress(page, uploads) {
  if (!page.component.owns_page) return
  writeLinks(page)
  const { signal } = page
  addEventListener("hashchange", () => sendLink(uploads, location.hash, false), { signal })
  if (!page.isFirst) return
  await sendLink(uploads, location.hash, true)
  pruneHeightmaps()
}

// Shows each link that Python sends, and adds nothing to the browser's history.
/** @param {Page} page */
function writeLinks(page) {
  /** @type {string | null} */
  let newest = null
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
  page.inbox.on("address", ({ link, serial }) => {
    newest = link === location.hash ? null : link
    noteHeightmapUse(heightmapKey(link))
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
