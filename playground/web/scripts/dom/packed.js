// Reads what `exporters/formats/packing.py` has put in a page.

import { bytesOf } from "./base64.js"

/** @param {string} text */
export async function unpack(text) {
  const stream = new Blob([bytesOf(text)]).stream().pipeThrough(new DecompressionStream("gzip"))
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer())
  const end = bytes.indexOf("\n".charCodeAt(0))
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)), (_name, value) => {
    if (!Array.isArray(value?.packed)) return value
    const own = bytes.subarray(end + 1).subarray(...value.packed)
    return Object.assign(value.step ? numbersIn(own, value) : own, { shape: value.shape })
  })
}

/** @param {Uint8Array} planes @param {{ columns: number, step: number, width: number, is_whole?: boolean }} about */
function numbersIn(planes, { columns, step, width, is_whole }) {
  const count = planes.length / 4
  const [numbers, rows] = [
    is_whole ? new Uint32Array(count) : new Float32Array(count),
    count / columns,
  ]
  const above = new Int32Array(width)
  let total = 0
  for (let at = 0; at < count; at++) {
    let folded = 0
    for (let plane = 0; plane < 4; plane++) folded |= planes[plane * count + at] << (8 * plane)
    const change = (folded >>> 1) ^ -(folded & 1)
    if (width) above[at % width] += change
    total += width ? above[at % width] : change
    numbers[(at % rows) * columns + Math.floor(at / rows)] = total * step
  }
  return numbers
}
