// Hands each of Python's replies, and each layer in one, to the parts that asked for it.

/** @typedef {Record<string, ((content: never) => void)[]>} Listeners */

export class Inbox {
  /** @type {Listeners} By the kind of reply. */
  replies = {}
  /** @type {Listeners} By the layer's name. */
  layers = {}
  /** @type {Record<string, (content: never) => Promise<unknown>>} Run before a layer is shown. */
  decoders = {}

  /** @param {Page} page */
  constructor(page) {
    this.page = page
    // Pictures take a moment to decode, and no later reply may overtake them.
    let handled = Promise.resolve()
    page.component.on("msg:custom", (reply) => {
      if (!page.signal.aborted) handled = handled.then(() => this.handle(reply)).catch(reportError)
    })
  }

  /** @template {keyof Replies} K @param {K} kind @param {(reply: Replies[K]) => void} listener */
  on(kind, listener) {
    this.replies[kind] = [...(this.replies[kind] ?? []), listener]
  }

  /** @template {keyof Layers} N @param {N} name @param {(content: Layers[N]) => void} listener */
  onLayer(name, listener) {
    this.onMarkedLayer(name, listener)
  }

  // For a layer that the markup names, whose type is that of the element which shows it.
  /** @param {string} name @param {(content: never) => void} listener */
  onMarkedLayer(name, listener) {
    this.layers[name] = [...(this.layers[name] ?? []), listener]
  }

  /** @param {AnyReply} reply */
  async handle(reply) {
    // This comes before the decoding, so that Python draws the next frame meanwhile.
    if (reply.kind === "frame") this.page.connection.acknowledge()
    if ("layers" in reply) {
      const decoding = Object.entries(reply.layers).map(async ([name, content]) => ({
        name,
        content: (await this.decoders[name]?.(asListed(content))) ?? content,
      }))
      const decoded = await Promise.all(decoding)
      if (this.page.signal.aborted) return
      for (const { name, content } of decoded) {
        if (!this.layers[name]) this.page.model(name).data = asListed(content)
        else for (const listener of this.layers[name]) listener(asListed(content))
      }
    }
    for (const listener of this.replies[reply.kind]) listener(asListed(reply))
  }
}

// The one place where what Python sent is trusted to have the type that `types/` lists for it.
/** @param {unknown} content */
function asListed(content) {
  return /** @type {never} */ (content)
}
