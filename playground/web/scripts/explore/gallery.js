// The thumbnails of the Explore tab, and the favourites that this browser keeps.

import { drawPicture } from "../dom/elements.js"
import { sendLink } from "../files/address.js"
import { withKept } from "../files/storage.js"

/** @import { Handlers } from "../messages" */
/** @import { Page } from "../shell/page.js" */
/** @import { Uploads } from "../files/uploads.js" */

export class Wall {
  /** @type {Pick<Handlers, "wall" | "wall-heading" | "tile" | "refused-tile" | "favourite" | "identified">} */
  handlers = {
    wall: (content) => this.clear(content),
    "wall-heading": (content) => this.addHeading(content),
    tile: (content) => this.add(content),
    "refused-tile": ({ lines }) => this.found.append(buildTile(this.page, lines, null)),
    favourite: (content) => this.keep(content),
    identified: (content) => this.identify(content),
  }

  tiles = new Map()
  // The links of the favourites, and the fingerprint of the map of each link met so far.
  starred = []
  fingerprints = new Map()
  // Whether the plot beside the wall shows the land or a dungeon.
  subject = "map"
  question = ""

  /**
   * @param {Page} page
   * @param {Uploads} uploads
   */
  constructor(page, uploads) {
    this.page = page
    this.uploads = uploads
    this.found = page.find(".found")
    this.kept = page.find(".favourites .tiles")
  }

  follow(question) {
    if (question === this.question) return
    this.question = question
    this.page.setData(
      "subject",
      ["favourites", "metrics"].includes(question) ? "map" : this.subject,
    )
    if (question === "favourites" || this.tiles.size) this.refresh()
  }

  clear({ columns }) {
    for (const image of this.found.querySelectorAll("img")) URL.revokeObjectURL(image.src)
    this.found.replaceChildren()
    this.tiles.clear()
    this.found.style.setProperty("--columns", columns ?? "auto-fill")
    this.refresh()
  }

  addHeading({ text }) {
    this.found.append(Object.assign(document.createElement("h3"), { textContent: text }))
  }

  add({ number, lines, content, subject, fingerprint }) {
    this.subject = subject
    if (!["favourites", "metrics"].includes(this.question)) this.page.setData("subject", subject)
    const tile = buildTile(this.page, lines, content)
    const [open, star] = tile.children
    open.onclick = () => this.page.connection.send({ kind: "open-tile", number })
    star.onclick = () => {
      const links = this.linksTo(fingerprint)
      if (links.length) this.drop(links)
      else this.page.connection.send({ kind: "favour", number })
    }
    this.tiles.set(number, { star, lines, content, fingerprint })
    this.found.append(tile)
    this.showStars()
  }

  linksTo(fingerprint) {
    return this.starred.filter((link) => fingerprint && this.fingerprints.get(link) === fingerprint)
  }

  showStars() {
    for (const { star, fingerprint } of this.tiles.values())
      star.ariaPressed = this.linksTo(fingerprint).length > 0
  }

  identify({ number, fingerprint }) {
    this.fingerprints.set([...this.fingerprints.keys()][number], fingerprint)
    this.showStars()
  }

  async keep({ number, link }) {
    const { lines, content, fingerprint } = this.tiles.get(number)
    this.fingerprints.set(link, fingerprint)
    await withKept("favourites", (store) =>
      store.put({ link, lines, content, at: Date.now() }, link),
    )
    await this.refresh()
  }

  async drop(links) {
    for (const link of links) await withKept("favourites", (store) => store.delete(link))
    await this.refresh()
  }

  // The store is the one record: both the stars and the list of favourites are drawn from it.
  async refresh() {
    const favourites = await withKept("favourites", (store) => store.getAll())
    this.starred = favourites.map(({ link }) => link)
    for (const link of this.starred.filter((each) => !this.fingerprints.has(each))) {
      this.page.connection.tell({ kind: "identify", number: this.fingerprints.size, link })
      this.fingerprints.set(link, null)
    }
    this.showStars()
    for (const image of this.kept.querySelectorAll("img")) URL.revokeObjectURL(image.src)
    this.kept.replaceChildren(
      ...favourites
        .sort((one, other) => other.at - one.at)
        .map(({ link, lines, content }) => {
          const tile = buildTile(this.page, lines, content)
          const [open, star] = tile.children
          open.onclick = () => sendLink(this.uploads, link, false)
          star.ariaPressed = true
          star.onclick = () => this.drop([link])
          return tile
        }),
    )
  }
}

function buildTile(page, lines, png) {
  const tile = page.clone("tile")
  const [open, star] = tile.children
  open.append(lines.join("\n"))
  star.ariaLabel = page.phrase("keep", { name: lines[0] })
  if (png) drawPicture(open.firstChild, png)
  open.disabled = star.hidden = !png
  return tile
}
