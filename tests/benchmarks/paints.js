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

window.watchPaints = (plot) => {
  const canvases = canvasesIn(plot.shadowRoot ?? plot)
  const side = 24
  const sampler = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true })
  sampler.imageSmoothingEnabled = false
  let [last, due, isWaiting] = [null, 0, false]
  const sample = () => {
    sampler.clearRect(0, 0, side, side)
    for (const canvas of canvases) sampler.drawImage(canvas, 0, 0, side, side)
    const pixels = new Uint32Array(sampler.getImageData(0, 0, side, side).data.buffer).join()
    if (pixels !== last) paints.push(performance.now())
    if (pixels !== last && plots) due = 0
    last = pixels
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
  const plots = plot.closest(".plots")
  if (plots)
    new MutationObserver(() => look(3)).observe(plots, { attributeFilter: ["data-detail"] })
  look(plots ? 0 : Infinity)
}
