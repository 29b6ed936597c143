// The recipe in the address bar.

import { heightmapKey, noteHeightmapUse, withKept } from "./storage.js"

/** @import { Page } from "../shell/page.js" */
/** @import { Uploads } from "./uploads.js" */

const LONGEST_LINK = 2_000_000
// In milliseconds. Safari refuses more than a few writes a second.
const WRITE_INTERVAL = 350
// A write keeps the browser busy, so it lets the map's first frame go ahead if that comes soon.
const FRAME_WAIT = 100
// The time that a frame then needs to reach the screen.
const PAINT_WAIT = 30

/** @param {Uploads} uploads */
export async function sendLink(uploads, link, first) {
  const key = heightmapKey(link)
  noteHeightmapUse(key)
  const kept = key && (await withKept("heightmaps", (store) => store.get(key)).catch(() => null))
  const upload = kept ? await uploads.sendPieces(kept) : null
  if (link) uploads.page.connection.send({ kind: "link", link, first, upload })
}

/** @param {Uploads} uploads */
export function watchLinks(uploads) {
  const { signal } = uploads.page
  addEventListener("hashchange", () => sendLink(uploads, location.hash, false), { signal })
}

/**
 * Shows links, and adds nothing to the browser's history.
 * @param {Page} page
 */
export function addressWriter(page) {
  let newest = null
  let timer = null
  let writtenAt = -Infinity
  let awaitsFrame = false
  const write = () => {
    timer = null
    if (newest === null) return
    try {
      if (newest.length > LONGEST_LINK) throw new RangeError()
      history.replaceState(null, "", newest)
      page.unsaved.hold("address", false)
    } catch {
      page.notice.say({ text: page.phrase("not-linked"), problem: true })
    }
    newest = null
    writtenAt = performance.now()
  }
  const writeIn = (milliseconds) => {
    clearTimeout(timer)
    timer = setTimeout(
      write,
      Math.max(milliseconds, writtenAt + WRITE_INTERVAL - performance.now()),
    )
  }
  return {
    show(link) {
      newest = link === location.hash ? null : link
      noteHeightmapUse(heightmapKey(link))
      page.unsaved.hold("address", newest !== null)
      if (timer !== null) return
      awaitsFrame = true
      writeIn(FRAME_WAIT)
    },
    afterFrame() {
      if (awaitsFrame && timer !== null) writeIn(PAINT_WAIT)
      awaitsFrame = false
    },
  }
}
