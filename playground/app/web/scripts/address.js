// The recipe in the address bar.

import { heightmapKey, noteHeightmapUse, withKept } from "./kept.js"

/** @import { Page } from "./page.js" */
/** @import { Uploads } from "./uploads.js" */

const LONGEST_LINK = 2_000_000

/** @param {Uploads} uploads */
export async function sendLink(uploads, link, first) {
  const key = heightmapKey(link)
  noteHeightmapUse(key)
  const kept = key && (await withKept("heightmaps", (store) => store.get(key)).catch(() => null))
  const upload = kept ? await uploads.sendPieces(kept) : null
  if (link) uploads.page.connection.send({ kind: "link", link, first, upload })
}

export function openLinks(uploads) {
  addEventListener("hashchange", () => sendLink(uploads, location.hash, false))
  return sendLink(uploads, location.hash, true)
}

/**
 * Returns the function that shows a link. It adds nothing to the browser's history.
 * @param {Page} page
 */
export function addressWriter(page) {
  let newest = null
  let timer = null
  const write = () => {
    // Safari refuses more than a few of these a second.
    timer = newest === null ? null : setTimeout(write, 350)
    if (newest === null) return
    try {
      if (newest.length > LONGEST_LINK) throw new RangeError()
      history.replaceState(null, "", newest)
      page.unsaved.hold("address", false)
    } catch {
      page.notice.say({ text: page.phrase("not-linked"), problem: true })
    }
    newest = null
  }
  return (link) => {
    newest = link === location.hash ? null : link
    noteHeightmapUse(heightmapKey(link))
    page.unsaved.hold("address", newest !== null)
    if (timer === null) write()
  }
}
