// Does the jobs of test_same_bytes.py.

import { readFileSync, writeFileSync } from "node:fs"
import { Land } from "./land.mjs"

let count = 0

function write(arrays) {
  writeFileSync(`out/${count++}`, Buffer.concat(arrays.map((each) => new Uint8Array(each.buffer))))
}

function packed(rows) {
  return rows.flatMap((row) => {
    const values = Object.values(row)
    return [Float32Array.from(values.slice(0, -1)), Uint32Array.of(values.at(-1))]
  })
}

for (const line of readFileSync("jobs.txt", "utf8").split("\n")) {
  const [file, ...words] = line.split(" ")
  const [seed, x, y, ...places] = words.map(Number)
  const land = await Land.open(readFileSync("land.wasm"), readFileSync(file), seed)
  write([Float32Array.of(land.heightAt(x, y))])
  while (places.length) {
    const made = land.chunk(...places.splice(0, 3))
    const grids = [made.heights, made.water, made.splat, made.colours, made.biomes]
    const lists = [...packed(made.objects), ...packed(made.entrances), made.rivers]
    write([Float64Array.of(made.left, made.top, made.spacing), ...grids, ...lists])
  }
}
