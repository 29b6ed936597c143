// The import dialog. It asks only for what the file does not say.

import { formValues } from "../dom/forms.js"
import { Throttle } from "../shell/connection.js"

/** @import { Page } from "../shell/page.js" */
/** @import { Uploads } from "./uploads.js" */

export class ImportDialog {
  /**
   * @param {Page} page
   * @param {Uploads} uploads
   */
  constructor(page, uploads) {
    const { send } = page.connection
    const dialog = page.find("dialog.import")
    const form = dialog.querySelector("form")
    this.page = page
    this.dialog = dialog
    this.form = form
    this.slider = form.querySelector("[type=range]")
    this.previews = new Throttle(send)
    this.slider.oninput = () => {
      form.elements.shore.value = rounded(this.slider.value, this.slider.max - this.slider.min)
      this.preview()
    }
    form.onchange = () => this.preview()
    form.onsubmit = () => false
    dialog.querySelector(".primary").onclick = () => {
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

  open({ name, is_raw }) {
    this.dialog.querySelector("h2").textContent = this.page.phrase("import", { name })
    this.form.reset()
    for (const row of this.form.querySelectorAll("[data-option]")) row.hidden = true
    this.ask({ asked: is_raw ? ["width", "depth", "byte_order"] : [], usual: {} })
    this.dialog.returnValue = ""
    this.dialog.showModal()
    this.preview()
  }

  preview() {
    this.previews.offer(() => ({ kind: "preview", form: formValues(this.form) }))
  }

  // A row stays once it has been asked for. `usual` is what each blank stands for.
  ask({ asked, usual }) {
    this.previews.answered()
    for (const option of asked) this.form.querySelector(`[data-option=${option}]`).hidden = false
    if (!("shore" in usual)) return
    for (const [name, value] of Object.entries(usual))
      this.form.elements[name].placeholder = rounded(value, usual.highest - usual.lowest)
    Object.assign(this.slider, { min: usual.lowest, max: usual.highest })
    if (!this.slider.matches(":active")) this.slider.value = usual.shore
    this.slider.style.setProperty(
      "--filled",
      `${(100 * (this.slider.value - usual.lowest)) / (usual.highest - usual.lowest)}%`,
    )
  }
}

// To as many decimals as matter on land with this much relief.
function rounded(metres, relief) {
  return Number(Number(metres).toFixed(relief < 20 ? 2 : 1))
}
