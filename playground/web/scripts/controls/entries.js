// Text typed into a field. It is kept, with any refusal, until the server accepts it or the user
// abandons it. In a list it belongs to the item that the field showed when it was typed.

import { capture, targetOf } from "../dom/events.js"

/**
 * @typedef {object} Entry
 * @property {string} name The control in which it was typed.
 * @property {number} [item] The key of its list item.
 * @property {string} text
 * @property {string | number} value The text as it is sent.
 * @property {number | null} [awaits] The serial of the unanswered request that sent it.
 * @property {string} [refusal] Why this text, or the text before it, was refused.
 * @property {boolean} isSent
 * @property {boolean} [isRetried] Whether the same text had been sent before.
 */

export class Entries {
  isLayoutFrozen = false

  /** @param {Page} page @param {Controls} controls */
  constructor(page, controls) {
    this.page = page
    this.controls = controls
    this.all = page.entries
    page.inbox.on("refused", (reply) => this.refuse(reply))
    // Typed text must be sent before a press elsewhere acts, and the blur event comes too late.
    capture(page.root)("pointerdown", (event) => {
      this.freezeLayout()
      if (!targetOf(event).matches("[data-entry], .discard")) this.sendEach(({ isSent }) => !isSent)
    })
  }

  // A refusal that came or went during a press would move the rows, and the click would be lost.
  freezeLayout() {
    const listening = new AbortController()
    const release = () => {
      listening.abort()
      setTimeout(() => {
        this.isLayoutFrozen = false
        this.changed()
      })
    }
    this.isLayoutFrozen = true
    for (const kind of ["pointerup", "pointercancel"])
      addEventListener(kind, release, { capture: true, signal: listening.signal })
  }

  // Controls that show the same field of the same item share one entry.
  /** @param {string} name */
  idOf(name) {
    const item = this.controls.itemOf(name)
    return item ? `${item}.${name.split(".").at(-1)}` : name
  }

  /** @param {string} name */
  at(name) {
    return this.all.get(this.idOf(name))
  }

  /** @param {number | null} item */
  isRefusedIn(item) {
    return [...this.all.values()].some((entry) => entry.item === item && entry.refusal)
  }

  /** @param {string} name @param {string} text @param {string | number} value */
  type(name, text, value) {
    const item = this.controls.itemOf(name)
    this.all.set(this.idOf(name), { ...this.at(name), name, item, text, value, isSent: false })
    this.changed()
  }

  // Refused text is sent again, since the cause of the refusal may have gone.
  /** @param {string} name */
  apply(name) {
    const entry = this.at(name)
    if (!entry || (entry.isSent && entry.awaits)) return
    this.send(entry)
    this.retry(entry.item)
  }

  // Sends an item's refused values again, since a change to one field can make another valid.
  /** @param {number | undefined} item */
  retry(item) {
    if (item) this.sendEach((entry) => entry.item === item && entry.isSent && !entry.awaits)
  }

  // Drops refused text when the value changes by other means, such as a reroll.
  /** @param {string} name */
  supersede(name) {
    const entry = this.all.get(name)
    if (entry?.refusal && entry.isSent && !entry.awaits) this.all.delete(name)
  }

  /** @param {string} name */
  abandon(name) {
    if (this.all.delete(this.idOf(name))) this.changed()
  }

  /** @param {(entry: Entry) => unknown} isWanted */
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

  /** @param {Replies["refused"]} content */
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

  // Drops the entries that were accepted, and those whose item or map has gone. Refusals arrive
  // before the state, so an entry that still awaits request `serial` was accepted.
  /** @param {number} serial @param {(entry: Entry) => boolean} isOrphan */
  settle(serial, isOrphan) {
    for (const [id, entry] of this.all) {
      const isAccepted = entry.awaits && entry.awaits <= serial
      if (isAccepted) Object.assign(entry, { refusal: undefined, awaits: null })
      if ((isAccepted && entry.isSent) || isOrphan(entry)) this.all.delete(id)
    }
    this.changed()
  }

  changed() {
    this.page.unsaved.mark("entry", this.all.size > 0)
    this.controls.showEntries()
  }
}
