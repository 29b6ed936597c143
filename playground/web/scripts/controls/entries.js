// What was typed in the boxes. It stays, with its refusal, until it is accepted or abandoned, and
// it is for the item that its box showed at the time.

/** @import { Controls } from "./controls.js" */
/** @import { Page } from "../shell/page.js" */

/**
 * @typedef {object} Entry
 * @property {string} name Of the control in which it was typed.
 * @property {number} [item] The key of the list's item that it is for.
 * @property {string} text
 * @property {string | number} value The text as it is sent.
 * @property {number | null} [awaits] The number of the request that last sent it, until that is answered.
 * @property {string} [refusal] Of this text, or of the one that it is mending.
 * @property {boolean} isSent
 * @property {boolean} [isRetried] Whether the same text had been sent before.
 */

export class Entries {
  isHeldStill = false

  /**
   * @param {Page} page
   * @param {Controls} controls
   */
  constructor(page, controls) {
    this.page = page
    this.controls = controls
    this.all = page.entries
    // A press elsewhere acts after what was typed, though the box loses the focus only later.
    page.root.addEventListener(
      "pointerdown",
      ({ target }) => {
        this.holdStill()
        if (!(/** @type {Element} */ (target).matches("[data-entry], .discard")))
          this.sendEach(({ isSent }) => !isSent)
      },
      { capture: true },
    )
  }

  // A refusal that came or went during a press would move the rows, and the click would be lost.
  holdStill() {
    const listening = new AbortController()
    const release = () => {
      listening.abort()
      setTimeout(() => {
        this.isHeldStill = false
        this.changed()
      })
    }
    this.isHeldStill = true
    for (const kind of ["pointerup", "pointercancel"])
      addEventListener(kind, release, { capture: true, signal: listening.signal })
  }

  // An item's entry is the same in each control that can show it.
  idOf(name) {
    const item = this.controls.itemOf(name)
    return item ? `${item}.${name.split(".").at(-1)}` : name
  }

  at(name) {
    return this.all.get(this.idOf(name))
  }

  isRefusedIn(item) {
    return [...this.all.values()].some((entry) => entry.item === item && entry.refusal)
  }

  type(name, text, value) {
    const item = this.controls.itemOf(name)
    this.all.set(this.idOf(name), { ...this.at(name), name, item, text, value, isSent: false })
    this.changed()
  }

  // One that was refused is tried again, since what stood in its way may have changed.
  apply(name) {
    const entry = this.at(name)
    if (!entry || (entry.isSent && entry.awaits)) return
    this.send(entry)
    this.retry(entry.item)
  }

  // One value of an item can be mended by changing another.
  retry(item) {
    if (item) this.sendEach((entry) => entry.item === item && entry.isSent && !entry.awaits)
  }

  // One that was refused gives way to a value that came by other means, such as a reroll.
  supersede(name) {
    const entry = this.all.get(name)
    if (entry?.refusal && entry.isSent && !entry.awaits) this.all.delete(name)
  }

  abandon(name) {
    if (this.all.delete(this.idOf(name))) this.changed()
  }

  /** @param {(entry: Entry) => boolean} isWanted */
  sendEach(isWanted) {
    for (const entry of [...this.all.values()].filter(isWanted)) this.send(entry)
  }

  /** @param {Entry} entry */
  send(entry) {
    const { controls, page } = this
    const { name, item, value } = entry
    if (typeof value === "number" && item === controls.itemOf(name)) controls.showValue(name, value)
    controls.throttle.flush()
    Object.assign(entry, { isRetried: entry.isSent, isSent: true })
    entry.awaits = page.connection.serial + 1
    controls.propose({ kind: "set", name, value, final: true, item, entry: entry.awaits })
    this.changed()
  }

  refuse({ entry: serial, text }) {
    const entry = [...this.all.values()].find(({ awaits }) => awaits === serial)
    if (!entry) return
    Object.assign(entry, { refusal: text, awaits: null })
    this.changed()
    const isInView = this.page
      .findAll(".refusal span")
      .some((each) => each.textContent === text && each.checkVisibility())
    if (!isInView && !entry.isRetried) this.page.notice.say({ text, problem: true })
  }

  /**
   * A refusal comes before the state, so those that still await an answer were accepted.
   * @param {(entry: Entry) => boolean} isOrphan Whether its item or its map has gone.
   */
  settle(serial, isOrphan) {
    for (const [id, entry] of this.all) {
      const isAccepted = entry.awaits && entry.awaits <= serial
      if (isAccepted) Object.assign(entry, { refusal: undefined, awaits: null })
      if ((isAccepted && entry.isSent) || isOrphan(entry)) this.all.delete(id)
    }
    this.changed()
  }

  changed() {
    this.page.unsaved.hold("entry", this.all.size > 0)
    this.controls.showEntries()
  }
}
