// Small parts of the page that are drawn from a layer.

export function drawLegend(element, { colours, ticks, swatches = [] }) {
  element.classList.toggle("swatches", swatches.length > 0)
  const stops = colours.map(([at, colour]) => `${colour} ${100 * at}%`)
  element.style.background = stops.length ? `linear-gradient(to right, ${stops})` : ""
  element.replaceChildren(
    ...swatches.map(([text, colour]) => {
      const entry = Object.assign(document.createElement("b"), { textContent: text })
      entry.style.setProperty("--colour", colour)
      return entry
    }),
    ...ticks.map(([at, text]) => {
      const tick = document.createElement("span")
      tick.textContent = text
      tick.style.left = `${100 * at}%`
      tick.style.translate = at === 0 ? "0" : at === 1 ? "-100%" : "-50%"
      return tick
    }),
  )
}

export function drawHead(row, names) {
  row.replaceChildren(
    ...names.map((name) => Object.assign(document.createElement("th"), { textContent: name })),
  )
}

export function drawTable(body, rows) {
  body.replaceChildren()
  for (const cells of rows) {
    const row = body.insertRow()
    for (const text of cells) row.insertCell().textContent = text
  }
}

export function drawKinds(element, kinds, toggle) {
  while (element.children.length > kinds.length) element.lastElementChild.remove()
  kinds.forEach(([name, label, colour, isShown], index) => {
    const button = element.children[index] ?? element.appendChild(document.createElement("button"))
    Object.assign(button, { textContent: label, ariaPressed: isShown, onclick: () => toggle(name) })
    button.style.setProperty("--colour", colour)
  })
}

export function drawPicture(image, png) {
  URL.revokeObjectURL(image.src)
  image.src = URL.createObjectURL(new Blob([png], { type: "image/png" }))
}

// A line of text, with a progress bar while `done` is given. Some buttons wait for `ready`.
export function drawStatus(element, { text, problem = false, done = null, ready = false }) {
  element.querySelector("span").textContent = text
  element.classList.toggle("problem", problem)
  const bar = Object.assign(element.querySelector("progress"), { hidden: done === null })
  if (done) bar.value = done
  else bar.removeAttribute("value")
  for (const part of element.closest("dialog, section").querySelectorAll(".when-ready"))
    part.toggleAttribute("disabled", !ready)
}

export function drawKey(element, key) {
  element.replaceChildren(
    ...key.map(([name, tint]) => {
      const entry = document.createElement("span")
      entry.append(swatch(tint), name)
      return entry
    }),
  )
}

export function swatch({ colour, fill, hatch = 0 }) {
  const paint = `color-mix(in srgb, ${colour} ${100 * fill}%, transparent)`
  const element = Object.assign(document.createElement("i"), { className: "swatch" })
  element.style.backgroundImage = hatch
    ? `repeating-linear-gradient(${-45 * hatch}deg, ${paint} 0 1.5px, transparent 0 4px)`
    : `linear-gradient(${paint}, ${paint})`
  return element
}
