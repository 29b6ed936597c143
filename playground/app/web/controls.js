// Controls bound by name to the recipe and the focus. They propose values; the server says what holds.

function html(markup) {
  return Object.assign(document.createElement("template"), {innerHTML: markup.trim()}).content.firstChild
}

class Controls {
  constructor(line) {
    Object.assign(this, {line, values: {}, bound: [], proposed: {}, running: null})
    // In a drag values go out at the pace at which the server draws them, not the pointer's.
    this.paced = new Paced(line.send, 50)
  }

  // `show(value, options)` is called with each value proposed, and with each that the server gives.
  watch(name, show, element = null) {
    this.bound.push({name, show, element})
  }

  set(name, value, final = true) {
    this.showValue(name, value)
    this.paced.offer({kind: "set", name, value, final})
    if (final) this.paced.answered()
    this.proposed[name] = final ? this.line.serial : Infinity
  }

  showValue(name, value, options) {
    this.values[name] = value
    for (const each of this.bound) if (each.name === name) each.show(value, options)
  }

  // An answer that a later move has overtaken is ignored.
  showState({values, hidden, options, serial}) {
    for (const {name, element} of this.bound) element?.toggleAttribute("hidden", hidden.includes(name))
    for (const [name, value] of Object.entries(values)) {
      if (!(this.proposed[name] > serial)) this.showValue(name, value, options[name])
    }
  }

  // Binds a menu, a button that stays pressed, or a group of which one is pressed.
  bind(element, name, frame = element) {
    if (element.matches("select")) {
      let offered = [...element.options].map(({value, text}) => [value, text])
      element.onchange = () => this.set(name, offered[element.selectedIndex][0])
      this.watch(name, (value, options = offered) => {
        if (String(options) !== String(offered)) element.replaceChildren(...options.map(([each, text]) => new Option(text, each)))
        offered = options
        element.value = value
      }, frame)
    } else if (element.matches("button")) {
      element.onclick = () => this.set(name, !this.values[name])
      this.watch(name, (isOn) => { element.ariaPressed = isOn })
    } else {
      for (const button of element.children) {
        button.onclick = () => this.set(name, button.value)
        this.watch(name, (value) => { button.ariaPressed = value === button.value })
      }
    }
  }

  build(description) {
    const {name, kind, title, unit, tip} = description
    const field = html(`<div class="field ${kind} field-${name.replaceAll(".", "-")}">${FIELDS[kind]}<div role="tooltip"></div></div>`)
    const [label, main, hint] = ["label", "[data-main]", "[role=tooltip]"].map((part) => field.querySelector(part))
    label.textContent = unit && kind !== "slider" ? `${title} (${unit})` : title
    label.htmlFor = main.id = `field-${name}`
    hint.textContent = main.ariaDescription = tip
    field.onpointerenter = () => placeTip(field, hint)
    this[kind](field, main, description)
    return field
  }

  slider(field, range, {name, title, unit, ends, limits, step}) {
    const typed = field.querySelector("[type=text]")
    field.querySelector(".unit").textContent = unit
    typed.ariaLabel = title
    range.step = step
    let [dragging, dragged] = [false, false]
    this.text(field, typed, {name})
    this.watch(name, (value) => {
      if (typeof value !== "number") return
      if (!dragging) Object.assign(range, endsFor(value, range, ends, limits, step), {value})
      range.style.setProperty("--filled", `${100 * (range.value - range.min) / (range.max - range.min)}%`)
    })
    range.onpointerdown = () => { [dragging, dragged] = [true, false] }
    range.onpointerup = range.onpointercancel = () => {
      dragging = false
      if (dragged) this.set(name, Number(range.value))
    }
    range.oninput = () => {
      dragged = true
      this.set(name, Number(range.value), !dragging)
    }
  }

  text(field, input, {name, is_words}) {
    // Nothing overwrites what is being typed. A running value would, between the click and the key.
    const isHeld = () => "typing" in input.dataset || (this.running === name && input.matches(":focus"))
    input.oninput = () => { input.dataset.typing = "" }
    input.onfocus = () => input.select()
    input.onblur = () => {
      delete input.dataset.typing
      input.value = this.values[name] ?? ""
    }
    input.onchange = () => {
      delete input.dataset.typing
      // Text that is no number goes as it is, so that the refusal can quote it.
      this.set(name, !is_words && input.value.trim() && Number.isFinite(Number(input.value)) ? Number(input.value) : input.value)
    }
    this.watch(name, (value) => { if (!isHeld()) input.value = value }, field)
  }

  choice(field, menu, {name}) {
    this.bind(menu, name, field)
  }

  switch(field, box, {name}) {
    box.onchange = () => this.set(name, box.checked)
    this.watch(name, (isOn) => { box.checked = isOn }, field)
  }

  picture(field, upload, {name}) {
    upload.ariaLabel = upload.textContent
    field.querySelector("img").dataset.picture = name
    this.watch(name, (isThere) => field.classList.toggle("filled", isThere), field)
  }
}

const FIELDS = {
  slider: `<label></label><input type="text" inputmode="decimal"><span class="unit"></span><input type="range" data-main>`,
  text: `<label></label><input type="text" data-main>`,
  choice: `<label></label><select data-main></select>`,
  switch: `<label></label><input type="checkbox" role="switch" data-main>`,
  picture: `<label></label><button data-chooses="picture" data-main>Upload a picture</button>
    <img alt="Where trees are placed"><button data-send="remove-picture">Remove</button>`,
}

// A typed or imported value may lie beyond an end, which then stretches to leave it room both ways.
function endsFor(value, range, [low, high], [least, most], step) {
  if (low <= value && value <= high) return {min: low, max: high}
  if (range.min && Number(range.min) <= value && value <= Number(range.max)) return {}
  const steps = (length) => step * Math.ceil(length / step)
  const min = value < low ? Math.max(low - steps((low - value) + (high - value) / 4), least) : low
  const max = value > high ? Math.min(high + steps((value - high) + (value - low) / 2), most) : high
  return {min: Number(min.toPrecision(12)), max: Number(max.toPrecision(12))}
}

// Beside its control, so that it covers no neighbour in a column of them.
function placeTip(field, tip) {
  const {left, right, top} = field.getBoundingClientRect()
  const fitsRight = right + 270 < innerWidth
  Object.assign(tip.style, {left: `${fitsRight ? right + 14 : left - 264}px`, top: `${Math.min(top, innerHeight - 130)}px`})
}
