// All floors of a dungeon: a bar of each one's length and difficulty, and a sketch to click.

/** @import { Page } from "../shell/page.js" */

/** @param {Page} page */
export function drawFloors(page, { floors, refusal }, choose) {
  const sheet = page.find(".floors")
  sheet.querySelector("p").textContent = refusal
  sheet.classList.toggle("many", floors.length > 20)
  for (const chart of sheet.querySelectorAll(".bars")) {
    const values = floors.map((floor) => floor[chart.dataset.figure])
    const bars = values.map((value, number) => {
      const bar = page.clone("bar")
      bar.title = `${floors[number].name}: ${value.toLocaleString()}`
      bar.querySelector("span").textContent = value.toLocaleString()
      bar.querySelector("i").style.setProperty("--share", value / Math.max(...values, 1))
      bar.querySelector("small").textContent = number + 1
      return bar
    })
    chart.hidden = !floors.length
    chart.querySelector("ol").replaceChildren(...bars)
  }
  // All are to one scale, so that their sizes can be compared.
  const side = Math.max(...floors.flatMap(({ size }) => size))
  const sketches = floors.map(({ name, text, drawing, size: [width, height] }, number) => {
    const sketch = page.clone("sketch")
    const svg = sketch.querySelector("svg")
    svg.setAttribute("viewBox", [(width - side) / 2, (height - side) / 2, side, side].join(" "))
    svg.innerHTML = drawing
    sketch.querySelector("b").textContent = name
    sketch.querySelector("span").textContent = text
    sketch.onclick = () => choose(number)
    return sketch
  })
  sheet.querySelector(".sketches").replaceChildren(...sketches)
}
