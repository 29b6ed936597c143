// Records when the slider is touched, and when the heightmap's pixels change.
window.touches = []
window.paints = []
addEventListener("keydown", () => touches.push(performance.now()), true)

window.watchPaints = () => {
  const plot = Bokeh.require("models/plots/plot_canvas").PlotView.prototype
  const paint = plot._actual_paint
  let last = null
  plot._actual_paint = function () {
    paint.call(this)
    if (this.model.name !== "heightmap") return
    const { canvas } = this.canvas_view.primary
    // Reading pixels back forces the drawing to happen.
    const line = canvas
      .getContext("2d")
      .getImageData(0, canvas.height >> 1, canvas.width, 1)
      .data.join()
    if (line !== last) setTimeout(() => paints.push(performance.now()))
    last = line
  }
}
