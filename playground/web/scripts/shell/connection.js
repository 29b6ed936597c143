// The connection to Python. Each request has a serial, and each frame names the last it answers.

export class Connection {
  serial = 0
  isShown = false
  isOpen = true
  /** @type {Throttle[]} Those whose requests are answered by frames. */
  throttles = []

  /** @param {ComponentModel} model @param {(request: AnyRequest) => void} onRequest */
  constructor(model, onRequest) {
    this.model = model
    this.onRequest = onRequest
  }

  /** @param {AnyRequest} request */
  send = (request) => {
    if (!this.isOpen) return
    this.model.send_msg({ ...request, serial: ++this.serial, shown: this.isShown })
    this.isShown = false
    this.onRequest(request)
  }

  // For a request that changes nothing, and so gets no frame in answer.
  /** @param {AnyRequest} request */
  tell = (request) => this.isOpen && this.model.send_msg(request)

  /** @param {number} [patience] @param {number} [most] */
  frameThrottle(patience, most) {
    const throttle = new Throttle(this.send, patience, most)
    this.throttles.push(throttle)
    return throttle
  }

  // With two requests in flight, Python draws the next frame while the page shows this one.
  dragThrottle() {
    return this.frameThrottle(80, 2)
  }

  // Tells Python that a frame is shown. A request that was waiting for the frame carries the news.
  acknowledge() {
    this.isShown = true
    for (const throttle of this.throttles) throttle.answered()
    if (this.isShown) this.tell({ kind: "shown" })
    this.isShown = false
  }
}

// Sends only the newest request, once an earlier one has been answered or its time is up.
export class Throttle {
  /** @type {AnyRequest | (() => AnyRequest) | null} */
  waiting = null
  timer = 0
  unanswered = 0

  // `patience` is in milliseconds, and `most` is how many requests may be unanswered at a time.
  /** @param {(request: AnyRequest) => void} send */
  constructor(send, patience = 500, most = 1) {
    this.send = send
    this.patience = patience
    this.most = most
  }

  /** @param {AnyRequest | (() => AnyRequest)} request A function is called when its turn comes. */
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
