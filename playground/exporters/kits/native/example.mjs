// Writes a chunk's heights to stdout as little-endian float32:
//   node example.mjs SEED COLUMN ROW > heights.bin

import { readFileSync } from "node:fs"
import { Land } from "./land.mjs"

const read = (name) => readFileSync(new URL(name, import.meta.url))

try {
  if (process.argv.length !== 5) throw new Error("Usage: node example.mjs SEED COLUMN ROW")
  const [seed, column, row] = process.argv.slice(2).map(Number)
  const land = await Land.open(read("land.wasm"), read("land.bytes"), seed)
  process.stdout.write(new Uint8Array(land.chunk(column, row).heights.buffer))
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
