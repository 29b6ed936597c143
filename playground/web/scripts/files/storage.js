// The browser's own storage, for favourites and for heightmaps and art too large for a link.
// The names in it date from when only heightmaps were kept.

const [RECENT_LINKS, RECENT_DAYS] = [5, 30]

/**
 * Makes one request of an IndexedDB store, and resolves to its result once it is committed.
 * @template T @param {"heightmaps" | "favourites"} name
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>}
 */
export function withStore(name, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("playground")
    opening.onupgradeneeded = () => {
      for (const each of ["heightmaps", "favourites"]) opening.result.createObjectStore(each)
    }
    opening.onerror = reject
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(name, "readwrite")
      const request = use(transaction.objectStore(name))
      transaction.oncomplete = () => resolve(request.result)
      transaction.onabort = reject
    }
  })
}

/** @param {string} link */
export function keptKeys(link) {
  return link.split("&kept=")[1]?.split(".") ?? []
}

// When a link last needed each text.
/** @returns {Record<string, number>} */
function lastUses() {
  return JSON.parse(localStorage.playgroundHeightmaps ?? "{}")
}

/** @param {string[]} keys */
export function noteUse(keys) {
  const now = Date.now()
  const uses = Object.fromEntries(keys.map((key) => [key, now]))
  if (keys.length) localStorage.playgroundHeightmaps = JSON.stringify({ ...lastUses(), ...uses })
}

// Deletes all that is not needed by a favourite, the last few links, or one that was used lately.
export async function pruneKept() {
  const keys = (await withStore("heightmaps", (store) => store.getAllKeys())).map(String)
  const links = await withStore("favourites", (store) => store.getAllKeys())
  const starred = links.map(String).flatMap(keptKeys)
  const [known, now] = [lastUses(), Date.now()]
  // One with no date may be in a bookmark, so it counts as used now.
  const uses = keys.map((key) => ({ key, at: known[key] ?? now })).sort((a, b) => b.at - a.at)
  const times = [...new Set(uses.map(({ at }) => at))]
  const needed = uses.filter(
    ({ key, at }) =>
      times.indexOf(at) < RECENT_LINKS ||
      now - at < RECENT_DAYS * 86_400_000 ||
      starred.includes(key),
  )
  const kept = Object.fromEntries(needed.map(({ key, at }) => [key, at]))
  localStorage.playgroundHeightmaps = JSON.stringify(kept)
  for (const key of keys.filter((each) => !(each in kept)))
    await withStore("heightmaps", (store) => store.delete(key))
}
