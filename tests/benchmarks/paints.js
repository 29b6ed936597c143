// Records when a key is pressed or the mouse let go, and each time that the map's pixels change.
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

window.watchPaints = (plot) => {
  const plots = plot.closest(".plots")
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
      paints.push(performance.now())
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
  if (plots)
    new MutationObserver(() => look(3)).observe(plots, { attributeFilter: ["data-detail"] })
  look(plots ? 0 : Infinity)
}
