// Lays out the plots, shows the server's frames, and reports what the user does.

export function render({model, view, el}) {
  const app = html(`<div class="app" tabindex="-1" data-lm-suppress-shortcuts="true">${model.markup}</div>`)
  el.append(app)
  const find = (selector) => app.querySelector(selector)
  for (const slot of app.querySelectorAll("[data-child]")) slot.append(model.get_child(slot.dataset.child))
  const named = new Map([...view.model.references()].map((member) => [member.name, member]))
  const [heightmap, scatter, pinned, dungeon] = ["heightmap", "scatter", "pinned", "dungeon"].map((name) => named.get(name))
  const plots = find(".plots")
  const unsaved = new Unsaved()
  const line = new Line(model, (message) => {
    plots.ariaBusy = true
    if (mayEdit(message, model.controls)) unsaved.edited = line.serial
  })
  const {send, tell} = line
  const uploads = new Uploads(line, find(".working"), unsaved)
  const notice = new Notice(find(".message"), line)

  // Never at once: that would paint before Bokeh has taken in new text.
  const relayout = () => requestAnimationFrame(() => view.invalidate_layout())
  const controls = new Controls(line)
  placeControls(app, controls, model.controls)
  watchButtons(app, send)
  watchTheme(app, find(".theme"))
  const afterFrame = watchClock(find(".run"), controls)
  const setData = (name) => (value) => {
    if (plots.dataset[name] === value) return
    plots.dataset[name] = value
    relayout()
  }
  for (const name of ["tab", "analysis", "question", "tool", "edit"]) controls.watch(name, setData(name))
  for (const [paint, colour] of Object.entries(model.swatches)) find(`.paint [value=${paint}]`).style.setProperty("--swatch", colour)

  const [moves, drags] = [new Paced(send), new Paced(send, 50)]
  const sizes = {}
  let afresh = true
  // The link goes first, so that the first frame is of its map.
  const linkOpened = model.owns_page ? openLinks(uploads) : Promise.resolve()
  if (model.owns_page) {
    unsaved.guardPage()
    linkOpened.then(pruneHeightmaps)
  }
  const reportCamera = () => linkOpened.then(() => moves.offer(() => {
    const box = mapCamera.atHome ? null : mapCamera.box
    const message = {kind: "camera", sizes: {...sizes}, density: devicePixelRatio, box, afresh}
    afresh = false
    return message
  }))
  const mapCamera = new Camera(heightmap, 0, reportCamera)
  const dungeonCamera = new Camera(dungeon, 8)
  const fit = () => {
    mapCamera.fit()
    dungeonCamera.fit()
    scene3d.orbit.fit()
    reportCamera()
  }

  find(".fit").onclick = fit

  const resizes = new ResizeObserver((entries) => {
    for (const {target, contentRect: {width, height}} of entries) {
      if (!width || !height) continue
      const name = target.dataset.child
      sizes[name] = [width, height].map((side) => Math.round(side * devicePixelRatio))
      if (name === "dungeon") dungeonCamera.resize(width, height)
      if (name === "heightmap") {
        mapCamera.resize(width, height)
        requestAnimationFrame(() => el.style.setProperty("--map-shape", width / height))
        relayout()
      }
    }
    if (sizes.heightmap && sizes.scatter && sizes.dungeon) reportCamera()
  })
  for (const plot of el.querySelectorAll(".plot")) resizes.observe(plot)
  model.on("remove", () => resizes.disconnect())

  const tools = watchTools({controls, find, line, camera: mapCamera, drags, heightmap, scatter, pinned, markers: named.get("markers")})
  watchClicks(dungeon, send)
  find(".enlarge").onclick = ({target}) => {
    target.ariaPressed = target.ariaPressed !== "true"
    relayout()
  }
  const scene3d = new Scene3D(find("canvas.solid"), () => { find(".no-webgl").hidden = false })
  const wall = new Wall(find(".results"), uploads, setData("subject"))
  controls.watch("question", (question) => wall.follow(question))
  watchQuestions(find(".ask"), model, send)
  const importDialog = new ImportDialog(find("dialog.import"), uploads)
  const presets = new Presets(find("dialog.presets"), (name) => send({kind: "preset", name}))

  // In a notebook the keys are Jupyter's, except while the plots have the focus.
  watchKeys(model.owns_page ? window : el, send, {0: fit})
  const showAddress = model.owns_page ? addressWriter((text) => notice.say({text, problem: true}), unsaved) : () => {}
  for (const input of el.querySelectorAll("input[type=file]")) uploads.watch(input, model.largest_files)

  const setMode = (name) => (isOn) => {
    plots.classList.toggle(name, isOn)
    relayout()
  }
  const special = {
    "map-bounds": ({bounds, subject}) => mapCamera.follow(bounds, subject),
    "dungeon-bounds": ({bounds, subject}) => dungeonCamera.follow(bounds, subject),
    "no-dungeon": setMode("no-dungeon"),
    "tile-width": tools.setTileWidth,
    "3d-shape": (shape) => scene3d.showShape(shape),
    "3d-light": (light) => scene3d.showLight(light),
    report: (report) => drawReport(find(".play"), report),
    message: notice.say,
    "import-form": (content) => importDialog.ask(content),
    ranking: (rows) => drawRanking(find(".ranking tbody"), rows),
    kinds: (kinds) => drawKinds(find(".kinds"), kinds, (name) => send({kind: "toggle", name})),
    "in-3d": setMode("in-3d"),
    comparing: setMode("comparing"),
    profiling: setMode("profiling"),
  }
  const show = layerShower(app, named, special)
  const progress = find(".progress")

  addEventListener("pagehide", () => tell({kind: "closing"}))
  view.model.document.on_event("connection_lost", () => find("dialog.lost").showModal())
  find(".lost button").onclick = () => location.reload()

  const handlers = {
    frame({layers, is_linked, draft, serial}) {
      handlers.show({layers})
      if (is_linked) unsaved.link(serial)
      if (!plots.dataset.detail) nameCanvases(view, {Heightmap: heightmap, Scatter: scatter, Dungeon: dungeon, "Pinned map": pinned})
      progress.hidden = true
      plots.dataset.detail = draft ? "draft" : "full"
      plots.ariaBusy = draft || serial < line.serial
      if (!draft) tools.hoverAgain()
      for (const paced of [moves, drags, controls.paced]) paced.answered()
      afterFrame()
      tell({kind: "shown"})
    },
    state(state) {
      controls.showState(state)
      unsaved.hold("sketch", state.is_sketching)
      for (const [way, isOpen] of Object.entries(state.history)) find(`[data-send=${way}]`).disabled = !isOpen
    },
    progress({text}) {
      progress.firstChild.textContent = text
      progress.hidden = false
    },
    readout: tools.showReadout,
    address({link, serial}) {
      if (plots.dataset.detail) notice.outdate(serial)
      showAddress(link)
      unsaved.link(serial)
    },
    show({layers}) {
      show(layers)
      if (layers.land) plots.classList.add("begun")
    },
    ...transferHandlers(find, send, notice.say, uploads, unsaved),
    ...wall.handlers,
    importing: (content) => importDialog.open(content),
    presets: ({names}) => presets.list(names),
    thumbnail: ({name, content}) => presets.show(name, content),
  }
  model.on("msg:custom", (content) => handlers[content.kind](content))
}
