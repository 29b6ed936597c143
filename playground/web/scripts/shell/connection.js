// The connection to Python. Each request has a number, and each frame names the last one heard.

/** @import { Request } from "../messages" */

export class Connection {
  serial = 0
  isShown = false
  isOpen = true

  /** @param {(request: Request) => void} onRequest */
  constructor(model, onRequest) {
    this.model = model
    this.onRequest = onRequest
  }

  /** @param {Request} request */
  send = (request) => {
    if (!this.isOpen) return
    this.model.send_msg({ ...request, serial: ++this.serial, shown: this.isShown })
    this.isShown = false
    this.onRequest(request)
  }

  /**
   * For what changes nothing, and so gets no frame in answer.
   * @param {Request} request
   */
  tell = (request) => this.isOpen && this.model.send_msg(request)

  /** Tells Python that a frame is shown. If `next` sends a request, that one says so. */
  acknowledge(next) {
    this.isShown = true
    next()
    if (this.isShown) this.tell({ kind: "shown" })
    this.isShown = false
  }
}

// Sends only the newest request, once an earlier one has been answered or its time is up.
export class Throttle {
  /** @type {Request | (() => Request) | null} */
  waiting = null
  timer = null
  unanswered = 0

  /**
   * @param {(request: Request) => void} send
   * @param {number} most How many may be unanswered at a time.
   */
  constructor(send, patience = 500, most = 1) {
    this.send = send
    this.patience = patience
    this.most = most
  }

  // With two on their way, Python draws the next frame while the page shows this one.
  static forDrags(send) {
    return new Throttle(send, 80, 2)
  }

  /** @param {Request | (() => Request)} request A function is called when its turn comes. */
  offer(request) {
    this.waiting = request
    if (this.unanswered < this.most) this.flush()
  }

  answered() {
    this.unanswered = Math.max(this.unanswered - 1, 0)
    this.flush()
  }

  flush(patience = this.patience) {
    const request = this.waiting
    if (request === null) return
    this.waiting = null
    this.unanswered = Math.min(this.unanswered + 1, this.most)
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      if (this.waiting === null) this.unanswered = 0
      // A server that is slow to answer is busy, and more requests would only slow it further.
      this.flush(4 * patience)
    }, patience)
    this.send(typeof request === "function" ? request() : request)
  }
}
