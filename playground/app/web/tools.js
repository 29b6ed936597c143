// What the pointer does on the maps, by the tool chosen.

function watchTools({controls, find, line, camera, drags, heightmap, scatter, pinned, markers}) {
  const hovers = new Paced(line.tell)
  const readout = find("[data-text=readout]")
  let hovering = null
  let tool = "pan"
  let [lastPress, repeated] = [null, false]
  const land = find("[data-child=heightmap]")
  const isOverMarker = ({clientX, clientY}) => {
    const [frame, [left, top, right]] = [land.getBoundingClientRect(), camera.box]
    const [scale, {x, y}] = [frame.width / (right - left), markers.data]
    const distance = (at) => Math.hypot(frame.left + (x[at] - left) * scale - clientX, frame.top + (y[at] - top) * scale - clientY)
    return x.some((_, at) => distance(at) < 14)
  }
  for (const plot of [heightmap, scatter, pinned]) {
    watchBoxes(plot, drags)
    const slot = find(`[data-child=${plot.name}]`)
    slot.addEventListener("pointerdown", (event) => {
      repeated = isSecondClick(lastPress, event)
      lastPress = event
      tool = plot === pinned || event.button ? "pan" : event.shiftKey ? "select" : controls.values.tool
      if (plot === heightmap && !event.button && isOverMarker(event)) tool = "marker"
      chooseTool(plot, tool)
      if (["paint", "edit", "profile", "marker"].includes(tool)) followDrag(event, slot, camera, tool === "marker" ? {kind: tool, repeated} : {kind: tool}, drags)
    }, {capture: true})
  }
  for (const plot of [heightmap, scatter]) {
    watchClicks(plot, (message) => ["pan", "select"].includes(tool) && !repeated && line.send(message))
    listen(plot, "mousemove", ({x, y}) => {
      hovering = {kind: "hover", x, y}
      hovers.offer(hovering)
    })
    listen(plot, "mouseleave", () => {
      hovering = null
      readout.textContent = ""
    })
  }

  let tileWidth = 1
  const outline = find(".brush-outline")
  land.onpointerleave = () => { outline.hidden = true }
  land.onpointermove = ({clientX, clientY}) => {
    const overMarker = land.classList.toggle("over-marker", isOverMarker({clientX, clientY}))
    outline.hidden = overMarker || controls.values.tool !== "paint"
    if (outline.hidden) return
    const [frame, [left, , right]] = [land.getBoundingClientRect(), camera.box]
    const width = (controls.values.brush | 1) * tileWidth / (right - left) * frame.width
    Object.assign(outline.style, {left: `${clientX - frame.left}px`, top: `${clientY - frame.top}px`, width: `${width}px`})
  }

  return {
    setTileWidth(width) { tileWidth = width },
    hoverAgain: () => hovering && hovers.offer(hovering),
    showReadout({text}) {
      readout.textContent = hovering ? text : ""
      hovers.answered()
    },
  }
}
