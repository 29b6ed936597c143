// The connection to Python. Each request has a number, and each frame names the last one heard.

/** @import { Request } from "./messages" */

export class Connection {
  serial = 0

  /** @param {(request: Request) => void} onRequest */
  constructor(model, onRequest) {
    this.model = model
    this.onRequest = onRequest
  }

  /** @param {Request} request */
  send = (request) => {
    this.model.send_msg({ ...request, serial: ++this.serial })
    this.onRequest(request)
  }

  /**
   * For what changes nothing, and so gets no frame in answer.
   * @param {Request} request
   */
  tell = (request) => this.model.send_msg(request)
}

// Sends only the newest request, once the last has been answered or its time is up.
export class Throttle {
  /** @type {Request | (() => Request) | null} */
  waiting = null
  timer = null

  /** @param {(request: Request) => void} send */
  constructor(send, patience = 500) {
    this.send = send
    this.patience = patience
  }

  /** @param {Request | (() => Request)} request A function is called when its turn comes. */
  offer(request) {
    this.waiting = request
    if (this.timer === null) this.answered()
  }

  answered(patience = this.patience) {
    clearTimeout(this.timer)
    this.timer = null
    if (this.waiting === null) return
    const request = this.waiting
    this.waiting = null
    // A server that is slow to answer is busy, and more requests would only slow it further.
    this.timer = setTimeout(() => this.answered(4 * patience), patience)
    this.send(typeof request === "function" ? request() : request)
  }
}
