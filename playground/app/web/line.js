// The line to the server. Each request has a number, and each answer names the last one heard.

class Line {
  constructor(model, onRequest) {
    Object.assign(this, {model, onRequest, serial: 0})
  }

  send = (message) => {
    this.model.send_msg({...message, serial: ++this.serial})
    this.onRequest(message)
  }

  // For what changes nothing, and so gets no frame in answer.
  tell = (message) => this.model.send_msg(message)
}

// Sends only the newest message, once the last has been answered or its time is up.
class Paced {
  constructor(send, patience = 500) {
    Object.assign(this, {send, patience, waiting: null, timer: null})
  }

  offer(message) {
    this.waiting = message
    if (this.timer === null) this.answered()
  }

  answered(patience = this.patience) {
    clearTimeout(this.timer)
    this.timer = null
    if (this.waiting === null) return
    const message = this.waiting
    this.waiting = null
    // A server that is slow to answer is busy, and more messages would only slow it further.
    this.timer = setTimeout(() => this.answered(4 * patience), patience)
    this.send(typeof message === "function" ? message() : message)
  }
}
