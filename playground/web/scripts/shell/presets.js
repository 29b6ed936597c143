// The presets, of which a click opens one.

import { drawPicture } from "../dom/elements.js"

export class Presets {
  pictures = new Map()

  constructor(dialog, choose) {
    this.dialog = dialog
    this.choose = choose
  }

  list(labels) {
    for (const [name, label] of labels.filter(([name]) => !this.pictures.has(name))) {
      const button = document.createElement("button")
      const picture = Object.assign(new Image(), { alt: "" })
      button.append(picture, label)
      button.onclick = () => {
        this.choose(name)
        this.dialog.close()
      }
      this.dialog.querySelector(".wall").append(button)
      this.pictures.set(name, picture)
    }
  }

  show(name, png) {
    drawPicture(this.pictures.get(name), png)
  }
}
