// Records when a key is pressed or the mouse let go, and each time that the map's pixels change.
// A paint is its time, and the detail that the app says it has.
window.touches = []
window.paints = []
for (const event of ["keydown", "pointerup"]) {
  addEventListener(event, () => touches.push(performance.now()), true)
}

const canvasesIn = (node) =>
  [...node.querySelectorAll("*")].flatMap((each) => {
    if (each.shadowRoot) return canvasesIn(each.shadowRoot)
    return each.localName === "canvas" && each.width && each.height ? [each] : []
  })

// The plain app makes its plot anew for each frame.
const plainCanvases = () => {
  const [view] = Bokeh.index.query(({ model }) => model.name === "heightmap")
  return view ? canvasesIn(view.shadow_el) : []
}

// A WebGL canvas cannot be read without stalling it, so this counts the draws of a new texture.
function watchWebGL(record) {
  const gl = WebGL2RenderingContext.prototype
  const { generateMipmap, clear } = gl
  let isNew = false
  gl.generateMipmap = function (target) {
    isNew = true
    generateMipmap.call(this, target)
  }
  gl.clear = function (mask) {
    if (isNew) record()
    isNew = false
    clear.call(this, mask)
  }
}

// A dashboard has shown a frame when every one of its plots has painted new data.
window.watchFigures = () => {
  const views = [...Bokeh.index.query(({ model }) => model.type === "Figure")]
  const [changed, painted] = [new Set(), new Set()]
  for (const view of views) {
    const source = view.model.renderers[0].data_source
    source.properties.data.change.connect(() => changed.add(view))
    view.repainted.connect(() => {
      if (changed.delete(view)) painted.add(view)
      if (painted.size < views.length) return
      paints.push([performance.now(), null])
      painted.clear()
    })
  }
}

window.watchPaints = (plot) => {
  const plots = plot.closest(".plots")
  const record = () => paints.push([performance.now(), plots?.dataset.detail])
  watchWebGL(record)
  const ours = plots && canvasesIn(plot)
  const side = 24
  const sampler = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true })
  sampler.imageSmoothingEnabled = false
  let [last, due, isWaiting] = [null, 0, false]
  const sample = () => {
    sampler.clearRect(0, 0, side, side)
    for (const canvas of ours ?? plainCanvases()) sampler.drawImage(canvas, 0, 0, side, side)
    const pixels = new Uint32Array(sampler.getImageData(0, 0, side, side).data.buffer).join()
    if (pixels !== last && /[1-9]/.test(pixels)) {
      record()
      last = pixels
      if (plots) due = 0
    }
    isWaiting = false
    if (due-- > 0) look(due)
  }
  // Just after the browser's own frames, so that only what it showed is counted.
  const look = (frames) => {
    due = frames
    if (!isWaiting) requestAnimationFrame(() => setTimeout(sample))
    isWaiting = true
  }
  // Looking takes time, so our app is watched only when it says that it has a new frame.
  const lookIfFlat = () => plots.classList.contains("in-3d") || look(3)
  if (plots) new MutationObserver(lookIfFlat).observe(plots, { attributeFilter: ["data-detail"] })
  look(plots ? 0 : Infinity)
}
