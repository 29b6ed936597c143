// The address bar, the keyboard, the theme and files.

const LONGEST_LINK = 2_000_000

const KEYS = {
  r: {kind: "reroll"},
  t: {kind: "reroll", layer: "terrain"},
  f: {kind: "reroll", layer: "forest"},
  w: {kind: "reroll", layer: "towns"},
  u: {kind: "reroll", layer: "ruins"},
  d: {kind: "reroll", layer: "dungeons"},
  escape: {kind: "clear"},
  "ctrl+z": {kind: "undo"},
  "ctrl+shift+z": {kind: "redo"},
  "ctrl+y": {kind: "redo"},
}

function watchKeys(target, send, actions) {
  target.addEventListener("keydown", (event) => {
    const path = event.composedPath()
    if (event.altKey || path.some((part) => part.localName === "dialog")) return
    const modifiers = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : ""
    const key = modifiers + event.key.toLowerCase()
    // A box keeps its keys, but once its value is applied, undo is the map's.
    const isBox = path[0].matches?.("textarea, input:not([type=range], [type=checkbox], [type=file])")
    if (isBox && !(modifiers && path[0].matches(".field input:not([data-typing])"))) return
    // A menu takes letters to find its items.
    if (path[0].localName === "select" && !modifiers) return
    if (Object.hasOwn(KEYS, key)) send(KEYS[key])
    else if (Object.hasOwn(actions, key)) actions[key]()
    else return
    event.preventDefault()
  })
}

async function sendLink(uploads, link, first) {
  const key = heightmapKey(link)
  noteHeightmapUse(key)
  const kept = key && await withKept("heightmaps", (store) => store.get(key)).catch(() => null)
  const upload = kept ? await uploads.sendPieces(kept) : null
  if (link) uploads.line.send({kind: "link", link, first, upload})
}

function openLinks(uploads) {
  addEventListener("hashchange", () => sendLink(uploads, location.hash, false))
  return sendLink(uploads, location.hash, true)
}

// Returns the function that shows a link. It adds nothing to the browser's history.
function addressWriter(warn, unsaved) {
  let newest = null
  let timer = null
  const write = () => {
    // Safari refuses more than a few of these a second.
    timer = newest === null ? null : setTimeout(write, 350)
    if (newest === null) return
    try {
      if (newest.length > LONGEST_LINK) throw new RangeError()
      history.replaceState(null, "", newest)
      unsaved.hold("address", false)
    } catch {
      warn("This map is too large for the address bar, so a reload would lose your latest work. Press Save.")
    }
    newest = null
  }
  return (link) => {
    newest = link === location.hash ? null : link
    noteHeightmapUse(heightmapKey(link))
    unsaved.hold("address", newest !== null)
    if (timer === null) write()
  }
}

// The last theme chosen; until one is, JupyterLab's or the system's.
function watchTheme(app, button) {
  const system = matchMedia("(prefers-color-scheme: dark)")
  const show = () => {
    const inLab = {true: "light", false: "dark"}[document.body.dataset.jpThemeLight]
    app.style.colorScheme = localStorage.playgroundTheme ?? inLab ?? (system.matches ? "dark" : "light")
  }
  system.onchange = show
  button.onclick = () => {
    localStorage.playgroundTheme = app.style.colorScheme === "dark" ? "light" : "dark"
    show()
  }
  show()
}
