// Files to and from the server, in pieces.

const PIECE = 4 << 20

// Each upload has a number. It shows as under way until the server has its result ready to apply.
class Uploads {
  count = 0
  underWay = new Map()

  constructor(line, element, unsaved) {
    Object.assign(this, {line, element, unsaved})
  }

  // A later upload for the same purpose takes the place of an earlier one.
  begin(purpose, text) {
    this.underWay.set(purpose, {upload: ++this.count, text})
    this.show()
    return this.count
  }

  async sendPieces(blob, upload = ++this.count) {
    for (let at = 0; at < blob.size; at += PIECE) {
      this.line.tell({kind: "piece", upload, content: await blob.slice(at, at + PIECE).arrayBuffer()})
    }
    return upload
  }

  finish({upload, purpose}) {
    if (this.underWay.get(purpose)?.upload !== upload) return
    this.line.send({kind: "apply", upload})
    this.underWay.delete(purpose)
    this.show()
  }

  show() {
    this.element.firstChild.textContent = [...this.underWay.values()].map(({text}) => text).join(" ")
    this.element.hidden = !this.underWay.size
    this.unsaved.hold("upload", this.underWay.size > 0)
  }

  watch(input, limits) {
    input.onchange = async () => {
      const [{name, size}, purpose] = [input.files[0], input.name]
      const upload = this.begin(purpose, `Opening ${name}…`)
      if (size <= limits[purpose]) await this.sendPieces(input.files[0], upload)
      this.line.send({kind: "file", upload, purpose, name, size})
      input.value = ""
    }
  }
}

function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(blob), download: name})
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

// A form's values by name: switches as true or false, numbers as numbers, and blanks as null.
function formValues(form) {
  const value = (input) => input.type === "checkbox" ? input.checked : input.value === "" ? null : Number.isFinite(Number(input.value)) ? Number(input.value) : input.value
  const inputs = [...form.elements].filter((input) => input.name && (input.type !== "radio" || input.checked))
  return Object.fromEntries(inputs.map((input) => [input.name, value(input)]))
}

// Wires the export dialog, and returns the handlers of what the server sends.
function transferHandlers(find, send, say, uploads, unsaved) {
  const exporting = find("dialog.export")
  exporting.onsubmit = ({target}) => {
    send({kind: "export", ...formValues(target)})
    return false
  }
  exporting.onclose = () => {
    send({kind: "cancel-export"})
    drawStatus(exporting.querySelector(".status"), {text: ""})
  }

  const pieces = {}
  const takeFile = (file) => {
    const blob = new Blob(pieces[file])
    delete pieces[file]
    return blob
  }
  const tooLarge = "This heightmap is too large for a link"
  return {
    piece({file, content}) {
      pieces[file] ??= []
      pieces[file].push(content)
    },
    download: ({file, name}) => download(name, takeFile(file)),
    prepared: (content) => uploads.finish(content),
    async keep({file, key}) {
      unsaved.hold("heightmap", true)
      noteHeightmapUse(key)
      try {
        await withKept("heightmaps", (store) => store.put(takeFile(file), key))
        unsaved.hold("heightmap", false)
        say({text: `${tooLarge}, so this browser keeps it. To share the map, press Save.`, problem: false})
      } catch {
        say({text: `${tooLarge}, and this browser cannot keep it. Press Save, or it is lost when the page closes.`, problem: true})
      }
    },
  }
}
