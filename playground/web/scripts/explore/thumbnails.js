// The thumbnails of the Explore tab, and the favourites that this browser keeps.

import { drawPicture } from "../dom/elements.js"
import { create, find, findAll } from "../dom/query.js"
import { sendLink } from "../files/address.js"
import { withStore } from "../files/storage.js"

/** @typedef {{ link: string, lines: string[], content: ArrayBuffer, at: number }} Favourite */

export class Thumbnails {
  /** @type {Map<number, Replies["tile"] & { star: HTMLElement }>} */
  tiles = new Map()
  /** @type {string[]} The links of the favourites. */
  starred = []
  /** @type {Map<string, string | null>} By link. It is null until Python has worked it out. */
  fingerprints = new Map()
  // Whether the plot beside the thumbnails shows the land or a dungeon.
  subject = "map"
  question = ""

  /** @param {Page} page @param {Controls} controls @param {Uploads} uploads */
  constructor(page, controls, uploads) {
    const { inbox } = page
    this.page = page
    this.uploads = uploads
    this.found = page.find(".found")
    this.favourites = page.find(".favourites .tiles")
    controls.watch("question", (question) => this.follow(String(question)))
    inbox.on("clear-tiles", ({ columns }) => this.clear(columns))
    inbox.on("tiles-heading", ({ text }) => this.found.append(create("h3", { textContent: text })))
    inbox.on("tile", (reply) => this.add(reply))
    inbox.on("refused-tile", ({ lines }) => this.found.append(buildTile(page, lines).tile))
    inbox.on("favourite", (reply) => this.save(reply))
    inbox.on("identified", ({ number, fingerprint }) => {
      this.fingerprints.set([...this.fingerprints.keys()][number], fingerprint)
      this.showStars()
    })
  }

  /** @param {string} question */
  follow(question) {
    if (question === this.question) return
    this.question = question
    this.page.setData(
      "subject",
      ["favourites", "metrics"].includes(question) ? "map" : this.subject,
    )
    if (question === "favourites" || this.tiles.size) this.refresh()
  }

  /** @param {number | null} columns */
  clear(columns) {
    for (const image of this.found.querySelectorAll("img")) URL.revokeObjectURL(image.src)
    this.found.replaceChildren()
    this.tiles.clear()
    this.found.style.setProperty("--columns", String(columns ?? "auto-fill"))
    this.refresh()
  }

  /** @param {Replies["tile"]} reply */
  add(reply) {
    const { number, lines, content, subject, fingerprint } = reply
    this.subject = subject
    if (!["favourites", "metrics"].includes(this.question)) this.page.setData("subject", subject)
    const { tile, open, star } = buildTile(this.page, lines, content)
    open.onclick = () => this.page.connection.send({ kind: "open-tile", number })
    star.onclick = () => {
      const links = this.linksTo(fingerprint)
      if (links.length) this.remove(links)
      else this.page.connection.send({ kind: "favour", number })
    }
    this.tiles.set(number, { ...reply, star })
    this.found.append(tile)
    this.showStars()
  }

  /** @param {string} fingerprint */
  linksTo(fingerprint) {
    return this.starred.filter((link) => fingerprint && this.fingerprints.get(link) === fingerprint)
  }

  showStars() {
    for (const { star, fingerprint } of this.tiles.values())
      star.ariaPressed = String(this.linksTo(fingerprint).length > 0)
  }

  /** @param {Replies["favourite"]} reply */
  async save({ number, link }) {
    const tile = this.tiles.get(number)
    if (!tile) return
    const { lines, content, fingerprint } = tile
    this.fingerprints.set(link, fingerprint)
    await withStore("favourites", (store) =>
      store.put({ link, lines, content, at: Date.now() }, link),
    )
    await this.refresh()
  }

  /** @param {string[]} links */
  async remove(links) {
    for (const link of links) await withStore("favourites", (store) => store.delete(link))
    await this.refresh()
  }

  // Both the stars and the list of favourites are drawn from the store, so they always agree.
  async refresh() {
    /** @type {Favourite[]} */
    const favourites = await withStore("favourites", (store) => store.getAll())
    this.starred = favourites.map(({ link }) => link)
    for (const link of this.starred.filter((each) => !this.fingerprints.has(each))) {
      this.page.connection.tell({ kind: "identify", number: this.fingerprints.size, link })
      this.fingerprints.set(link, null)
    }
    this.showStars()
    for (const image of this.favourites.querySelectorAll("img")) URL.revokeObjectURL(image.src)
    this.favourites.replaceChildren(
      ...favourites
        .sort((one, other) => other.at - one.at)
        .map(({ link, lines, content }) => {
          const { tile, open, star } = buildTile(this.page, lines, content)
          open.onclick = () => sendLink(this.uploads, link, false)
          star.ariaPressed = "true"
          star.onclick = () => this.remove([link])
          return tile
        }),
    )
  }
}

/** @param {Page} page @param {string[]} lines @param {ArrayBuffer} [png] */
function buildTile(page, lines, png) {
  const tile = page.clone("tile")
  const [open, star] = findAll(tile, "button")
  open.append(lines.join("\n"))
  star.ariaLabel = page.phrase("keep", { name: lines[0] })
  if (png) drawPicture(find(open, "img"), png)
  open.disabled = star.hidden = !png
  return { tile, open, star }
}
