// Endless land in a browser or in Node: pg_land.h for JavaScript, over land.wasm.
// x runs east, y south and z up, all in metres. pg_land.h says what each array holds.

export const SIDE = 257
const [AREA, COVERS, PAGE] = [SIDE * SIDE, 5, 65536]
// In bytes: room for the answers of the library's functions.
const ANSWER = 128

export class LandError extends Error {
  // `code` is one of those in pg_land.h.
  constructor(code, message) {
    super(message)
    this.code = code
  }
}

// One generator. It makes a chunk on the thread that asks, so give each worker its own.
export class Land {
  #library
  #answer
  #land

  // `wasm` is the content of land.wasm, or a compiled module. `settings` is that of land.bytes.
  static async open(wasm, settings, seed) {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm)
    return new Land(await WebAssembly.instantiate(module), new Uint8Array(settings), seed)
  }

  constructor({ exports }, settings, seed) {
    this.#library = exports
    this.#answer = this.#allocate(ANSWER)
    const given = this.#allocate(settings.length)
    new Uint8Array(exports.memory.buffer).set(settings, given)
    this.#check(exports.pg_land_memory(given, settings.length, this.#answer))
    const [size] = this.#copy(Uint32Array, this.#answer, 1)
    const memory = this.#allocate(size)
    this.#check(
      exports.pg_land_open(
        memory,
        size,
        given,
        settings.length,
        whole(seed, 0, 2 ** 32),
        this.#answer,
      ),
    )
    this.#land = this.#copy(Uint32Array, this.#answer, 1)[0]
  }

  // Its arrays are copies, so they stay as they are.
  chunk(column, row, level = 0) {
    const place = [column, row, level].map((each) => whole(each, -(2 ** 31), 2 ** 31))
    this.#check(this.#library.pg_land_chunk(this.#land, ...place, this.#answer))
    const [left, top, spacing] = this.#copy(Float64Array, this.#answer, 3)
    const [heights, water, splat, colours, biomes, ...lists] = this.#copy(
      Uint32Array,
      this.#answer + 24,
      11,
    )
    const [objects, entrances, rivers, objectCount, entranceCount, riverCount] = lists
    return {
      left,
      top,
      spacing,
      heights: this.#copy(Float32Array, heights, AREA),
      water: this.#copy(Float32Array, water, AREA),
      splat: this.#copy(Uint8Array, splat, COVERS * AREA),
      colours: this.#copy(Uint8Array, colours, 4 * AREA),
      biomes: this.#copy(Int8Array, biomes, AREA),
      objects: this.#rows(objects, objectCount, ["x", "y", "z", "width", "height", "turn", "kind"]),
      entrances: this.#rows(entrances, entranceCount, ["x", "y", "z", "seed"]),
      // Eight numbers for each piece: the x, y, z and half width of one end, and of the other.
      rivers: this.#copy(Float32Array, rivers, 8 * riverCount),
    }
  }

  heightAt(x, y) {
    this.#check(this.#library.pg_land_height(this.#land, x, y, this.#answer))
    return this.#copy(Float32Array, this.#answer, 1)[0]
  }

  // The nearest dry land as [x, y], out of any woods there.
  findStart(x, y) {
    new Float64Array(this.#library.memory.buffer, this.#answer, 2).set([x, y])
    this.#check(this.#library.pg_land_find_start(this.#land, this.#answer, this.#answer + 8))
    return [...this.#copy(Float64Array, this.#answer, 2)]
  }

  #allocate(size) {
    return this.#library.memory.grow(Math.ceil(size / PAGE) + 1) * PAGE
  }

  #copy(Kind, address, count) {
    return new Kind(this.#library.memory.buffer, address, count).slice()
  }

  // All are floats, but for the last of each row.
  #rows(address, count, names) {
    const [floats, wholes] = [Float32Array, Uint32Array].map((Kind) =>
      this.#copy(Kind, address, count * names.length),
    )
    return Array.from({ length: count }, (_, number) => {
      const [row, first, last] = [{}, number * names.length, names.length - 1]
      for (let at = 0; at < last; at++) row[names[at]] = floats[first + at]
      row[names[last]] = wholes[first + last]
      return row
    })
  }

  #check(code) {
    if (!code) return
    const text = new Uint8Array(this.#library.memory.buffer, this.#library.pg_land_message(code))
    throw new LandError(code, new TextDecoder().decode(text.subarray(0, text.indexOf(0))))
  }
}

// WebAssembly would silently round or wrap any other.
function whole(value, low, stop) {
  if (Number.isInteger(value) && low <= value && value < stop) return value
  throw new RangeError(`${value} is not a whole number from ${low} to ${stop - 1}.`)
}
