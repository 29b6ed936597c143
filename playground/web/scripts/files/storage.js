// What this browser keeps: favourites, and the heightmaps that are too large for a link.

const [RECENT_HEIGHTMAPS, RECENT_DAYS] = [5, 30]

// Resolves, once it is stored, to the result of what `use` asks of the store.
export function withKept(name, use) {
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

export function heightmapKey(link) {
  return link.split("&kept=")[1]
}

// When a link last needed each heightmap.
function heightmapUses() {
  return JSON.parse(localStorage.playgroundHeightmaps ?? "{}")
}

export function noteHeightmapUse(key) {
  if (key)
    localStorage.playgroundHeightmaps = JSON.stringify({ ...heightmapUses(), [key]: Date.now() })
}

// Keeps those of favourites, the few used last, and all that were used lately.
export async function pruneHeightmaps() {
  const keys = await withKept("heightmaps", (store) => store.getAllKeys())
  const starred = (await withKept("favourites", (store) => store.getAllKeys())).map(heightmapKey)
  const [known, now] = [heightmapUses(), Date.now()]
  // One with no date may be in anyone's bookmark, so its time starts now.
  const uses = keys.map((key) => [key, known[key] ?? now]).sort(([, one], [, other]) => other - one)
  const isNeeded = ([key, at], rank) =>
    rank < RECENT_HEIGHTMAPS || now - at < RECENT_DAYS * 86_400_000 || starred.includes(key)
  const kept = Object.fromEntries(uses.filter(isNeeded))
  localStorage.playgroundHeightmaps = JSON.stringify(kept)
  for (const key of keys.filter((each) => !(each in kept)))
    await withKept("heightmaps", (store) => store.delete(key))
}
