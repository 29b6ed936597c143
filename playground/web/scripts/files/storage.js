// The browser's own storage, for favourites and for heightmaps that are too large for a link.

const [RECENT_HEIGHTMAPS, RECENT_DAYS] = [5, 30]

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

/** @param {string} link @returns {string | undefined} */
export function heightmapKey(link) {
  return link.split("&kept=")[1]
}

// When a link last needed each heightmap.
/** @returns {Record<string, number>} */
function heightmapUses() {
  return JSON.parse(localStorage.playgroundHeightmaps ?? "{}")
}

/** @param {string | undefined} key */
export function noteHeightmapUse(key) {
  if (key)
    localStorage.playgroundHeightmaps = JSON.stringify({ ...heightmapUses(), [key]: Date.now() })
}

// Deletes heightmaps, except those of favourites, the few used last, and all that were used lately.
export async function pruneHeightmaps() {
  const keys = (await withStore("heightmaps", (store) => store.getAllKeys())).map(String)
  const links = await withStore("favourites", (store) => store.getAllKeys())
  const starred = links.map(String).map(heightmapKey)
  const [known, now] = [heightmapUses(), Date.now()]
  // One with no date may be in a bookmark, so it counts as used now.
  const uses = keys.map((key) => ({ key, at: known[key] ?? now })).sort((a, b) => b.at - a.at)
  const needed = uses.filter(
    ({ key, at }, rank) =>
      rank < RECENT_HEIGHTMAPS || now - at < RECENT_DAYS * 86_400_000 || starred.includes(key),
  )
  const kept = Object.fromEntries(needed.map(({ key, at }) => [key, at]))
  localStorage.playgroundHeightmaps = JSON.stringify(kept)
  for (const key of keys.filter((each) => !(each in kept)))
    await withStore("heightmaps", (store) => store.delete(key))
}
