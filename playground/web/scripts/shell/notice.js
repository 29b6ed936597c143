// A message stays until it is dismissed, or a later request changes the map that it was about.
export class Notice {
  saidAt = Infinity

  constructor(element, connection) {
    this.element = element
    this.connection = connection
    element.querySelector("button").onclick = () => {
      element.hidden = true
    }
  }

  say = ({ text, problem = false }) => {
    this.element.firstChild.textContent = text
    this.element.classList.toggle("problem", problem)
    this.element.hidden = !text
    this.saidAt = this.connection.serial
  }

  outdate(serial) {
    if (serial > this.saidAt) this.element.hidden = true
  }
}
