// The import dialog. It asks only for what the file does not say.

import { fillSlider, formValues } from "../dom/forms.js"
import { find, findAll } from "../dom/query.js"
import { Throttle } from "../shell/connection.js"

export class ImportDialog {
  /** @param {Page} page @param {Uploads} uploads */
  constructor(page, uploads) {
    const { send } = page.connection
    const dialog = page.find("dialog.import")
    const form = find(dialog, "form")
    this.page = page
    this.dialog = dialog
    this.form = form
    this.slider = find(form, "input[type=range]")
    this.previews = new Throttle(send)
    this.slider.oninput = () => {
      const { value, min, max } = this.slider
      find(form, "input[name=shore]").value = rounded(Number(value), Number(max) - Number(min))
      this.preview()
    }
    page.inbox.on("importing", (reply) => this.open(reply))
    page.inbox.onLayer("import-form", (content) => this.ask(content))
    form.onchange = () => this.preview()
    form.onsubmit = () => false
    find(dialog, ".primary").onclick = () => {
      if (form.reportValidity()) dialog.close("use")
    }
    dialog.onclose = () =>
      send(
        dialog.returnValue === "use"
          ? {
              kind: "use-heightmap",
              upload: uploads.begin("land", page.phrase("importing")),
              form: formValues(form),
            }
          : { kind: "drop-heightmap" },
      )
  }

  /** @param {Replies["importing"]} reply */
  open({ name, is_raw }) {
    find(this.dialog, "h2").textContent = this.page.phrase("import", { name })
    this.form.reset()
    for (const row of findAll(this.form, "[data-option]")) row.hidden = true
    this.ask({ asked: is_raw ? ["width", "depth", "byte_order"] : [], usual: {} })
    this.dialog.returnValue = ""
    this.dialog.showModal()
    this.preview()
  }

  preview() {
    this.previews.offer(() => ({ kind: "preview", form: formValues(this.form) }))
  }

  // A row stays once it has been asked for. `usual` holds the value that each blank stands for.
  /** @param {Layers["import-form"]} content */
  ask({ asked, usual }) {
    this.previews.answered()
    for (const option of asked) find(this.form, `[data-option=${option}]`).hidden = false
    if (!("shore" in usual)) return
    for (const [name, value] of Object.entries(usual))
      find(this.form, `input[name=${name}]`).placeholder = rounded(
        value,
        usual.highest - usual.lowest,
      )
    Object.assign(this.slider, { min: usual.lowest, max: usual.highest })
    if (!this.slider.matches(":active")) this.slider.valueAsNumber = usual.shore
    fillSlider(this.slider)
  }
}

// To as many decimals as matter on land with this much relief.
/** @param {number} metres @param {number} relief */
function rounded(metres, relief) {
  return String(Number(metres.toFixed(relief < 20 ? 2 : 1)))
}
