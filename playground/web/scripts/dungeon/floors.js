// All floors of a dungeon: a bar of each one's length and difficulty, and a thumbnail to click.

import { find } from "../dom/query.js"

/**
 * @param {Page} page @param {NonNullable<Layers["floors"]>} content
 * @param {(floor: number) => void} choose
 */
export function drawFloors(page, { floors, refusal }, choose) {
  const sheet = page.find(".floors")
  find(sheet, "p").textContent = refusal
  sheet.classList.toggle("many", floors.length > 20)
  for (const figure of /** @type {const} */ (["length", "difficulty"])) {
    const chart = find(sheet, `.bars[data-figure=${figure}]`)
    const values = floors.map((floor) => floor[figure])
    const bars = values.map((value, number) => {
      const bar = page.clone("bar")
      bar.title = `${floors[number].name}: ${value.toLocaleString()}`
      find(bar, "span").textContent = value.toLocaleString()
      find(bar, "i").style.setProperty("--share", String(value / Math.max(...values, 1)))
      find(bar, "small").textContent = String(number + 1)
      return bar
    })
    chart.hidden = !floors.length
    find(chart, "ol").replaceChildren(...bars)
  }
  // All are to one scale, so that their sizes can be compared.
  const side = Math.max(...floors.flatMap(({ size }) => size))
  const sketches = floors.map(({ name, text, drawing, size: [width, height] }, number) => {
    const sketch = page.clone("sketch")
    const svg = find(sketch, "svg")
    svg.setAttribute("viewBox", [(width - side) / 2, (height - side) / 2, side, side].join(" "))
    svg.innerHTML = drawing
    find(sketch, "b").textContent = name
    find(sketch, "span").textContent = text
    sketch.onclick = () => choose(number)
    return sketch
  })
  find(sheet, ".sketches").replaceChildren(...sketches)
}
