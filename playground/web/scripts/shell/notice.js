// A message stays until it is dismissed, or a later request changes the map that it was about.

import { find } from "../dom/query.js"

export class Notice {
  saidAt = Infinity

  /** @param {Page} page */
  constructor(page) {
    this.element = page.find(".message")
    this.connection = page.connection
    find(this.element, "button").onclick = () => {
      this.element.hidden = true
    }
    page.inbox.onLayer("message", (message) => this.say(message))
    page.inbox.on("address", ({ serial }) => {
      // The link of the page's first map is not a change, so it hides no message.
      if (page.plots.dataset.detail && serial > this.saidAt) this.element.hidden = true
    })
  }

  /** @param {Status} message */
  say({ text, problem = false }) {
    find(this.element, "span").textContent = text
    this.element.classList.toggle("problem", problem)
    this.element.hidden = !text
    this.saidAt = this.connection.serial
  }
}
