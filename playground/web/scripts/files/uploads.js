// Files to Python, in pieces.

/** @import { Page } from "../shell/page.js" */

const PIECE = 4 << 20

// Each upload has a number. It shows as under way until the server has its result ready to apply.
export class Uploads {
  count = 0
  underWay = new Map()

  /** @param {Page} page */
  constructor(page) {
    this.page = page
    this.element = page.find(".working")
  }

  // A later upload for the same purpose takes the place of an earlier one.
  begin(purpose, text) {
    this.underWay.set(purpose, { upload: ++this.count, text })
    this.show()
    return this.count
  }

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

  finish({ upload, purpose }) {
    if (this.underWay.get(purpose)?.upload !== upload) return
    this.page.connection.send({ kind: "apply", upload })
    this.underWay.delete(purpose)
    this.show()
  }

  show() {
    this.element.firstChild.textContent = [...this.underWay.values()]
      .map(({ text }) => text)
      .join(" ")
    this.element.hidden = !this.underWay.size
    this.page.unsaved.hold("upload", this.underWay.size > 0)
    // Another language builds the page anew, and the new one would not finish these.
    this.page.find("[popovertarget=languages]").disabled = this.underWay.size > 0
  }

  watch(input, limits) {
    input.onchange = async () => {
      const [chosen, purpose] = [[...input.files], input.name]
      input.value = ""
      if (!chosen.length) return
      const files = chosen.map(({ name, size }) => ({ name, size }))
      const whole = new Blob(chosen)
      // What was said of an earlier file would seem to be about this one.
      this.page.notice.say({ text: "" })
      const upload = this.begin(purpose, this.page.phrase("opening", { name: files[0].name }))
      if (whole.size <= limits[purpose]) await this.sendPieces(whole, upload)
      this.page.connection.send({ kind: "file", upload, purpose, files })
    }
  }
}
