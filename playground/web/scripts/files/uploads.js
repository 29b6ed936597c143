// Sends files to Python, in pieces.

import { find } from "../dom/query.js"

const PIECE = 4 << 20

// Each upload has a number. It shows as under way until the server has its result ready to apply.
export class Uploads {
  count = 0
  /** @type {Map<string, { upload: number, text: string }>} By purpose. */
  underWay = new Map()

  /** @param {Page} page @param {Controls} controls */
  constructor(page, controls) {
    this.page = page
    this.controls = controls
    this.element = page.find(".working")
    for (const input of page.findAll("input[type=file]:not([name=tracing])")) this.watch(input)
    page.inbox.on("prepared", (reply) => this.finish(reply))
  }

  // A later upload for the same purpose replaces an earlier one.
  /** @param {string} purpose @param {string} text */
  begin(purpose, text) {
    this.underWay.set(purpose, { upload: ++this.count, text })
    this.show()
    return this.count
  }

  /** @param {Blob} blob */
  async sendPieces(blob, upload = ++this.count) {
    for (let at = 0; at < blob.size; at += PIECE) {
      this.page.connection.tell({
        kind: "piece",
        upload,
        content: await blob.slice(at, at + PIECE).arrayBuffer(),
      })
    }
    return upload
  }

  /** @param {Replies["prepared"]} reply */
  finish({ upload, purpose }) {
    if (this.underWay.get(purpose)?.upload !== upload) return
    this.page.connection.send({ kind: "apply", upload })
    this.underWay.delete(purpose)
    this.show()
  }

  show() {
    find(this.element, "span").textContent = [...this.underWay.values()]
      .map(({ text }) => text)
      .join(" ")
    this.element.hidden = !this.underWay.size
    this.page.unsaved.mark("upload", this.underWay.size > 0)
    // A change of language rebuilds the page, and the new page would not finish these uploads.
    this.page.find("button[popovertarget=languages]").disabled = this.underWay.size > 0
  }

  /** @param {HTMLInputElement} input */
  watch(input) {
    input.onchange = async () => {
      const [chosen, purpose] = [[...(input.files ?? [])], input.name]
      input.value = ""
      if (!chosen.length) return
      const files = chosen.map(({ name, size }) => ({ name, size }))
      const [whole, control] = [new Blob(chosen), this.controls.choosing]
      // A message about an earlier file would seem to be about this one.
      this.page.notice.say({ text: "" })
      const upload = this.begin(purpose, this.page.phrase("opening", { name: files[0].name }))
      if (whole.size <= this.page.component.largest_files[purpose])
        await this.sendPieces(whole, upload)
      this.page.connection.send({ kind: "file", upload, purpose, files, control })
    }
  }
}
