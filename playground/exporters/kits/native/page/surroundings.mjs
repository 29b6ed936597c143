// What the 3D view needs round a walker, from the library's chunks. `types/scene.d.ts` describes it.

const [SIDE, CELLS, COVERS] = [257, 256, 5]
// In metres: how far above the water the land is followed, and how far a thing is sunk per width.
const [DRY, SUNK] = [1.5, 0.03]
// In samples: a cell of the travel model.
const CELL = 4
const KEPT_CHUNKS = 40

export class Surroundings {
  #chunks = new Map()

  constructor(land, given) {
    this.land = land
    this.given = given
  }

  #chunk(...place) {
    const chunk = this.#chunks.get(String(place)) ?? this.land.chunk(...place)
    this.#chunks.delete(String(place))
    this.#chunks.set(String(place), chunk)
    if (this.#chunks.size > KEPT_CHUNKS) this.#chunks.delete(this.#chunks.keys().next().value)
    return chunk
  }

  // A square of the land as one large chunk, from its first sample. Its objects are from `origin`.
  region([left, top], cells, level, origin) {
    const [side, spacing] = [cells + 1, this.given.spacing * 2 ** level]
    const [heights, water] = [0, 1].map(() => new Float32Array(side * side))
    const [colours, splat, biomes] = [4, COVERS, 1].map(
      (count) => new Uint8Array(count * side * side),
    )
    const region = { heights, water, colours, splat, biomes, side, spacing, objects: [] }
    const corner = [left, top].map((at, axis) => at * spacing - origin[axis])
    region.box = [...corner, ...corner.map((at) => at + cells * spacing)]
    for (let row = Math.floor(top / CELLS); row * CELLS < top + cells; row++) {
      for (let column = Math.floor(left / CELLS); column * CELLS < left + cells; column++)
        paste(
          region,
          this.#chunk(column, row, level),
          column * CELLS - left,
          row * CELLS - top,
          origin,
        )
    }
    return region
  }

  meshOf({ heights, water, side }) {
    const mesh = new Float32Array(2 * heights.length)
    heights.forEach((height, at) => {
      mesh[2 * at] = Math.max(height, water[at])
      mesh[2 * at + 1] = Math.max(water[at] - height, -DRY)
    })
    return { array: mesh, shape: [side, side, 2] }
  }

  thingsOf({ objects }) {
    return Float32Array.from(
      objects.flatMap(({ x, y, z, width, height, turn, kind }) => {
        const [first, count] = this.given.models[kind]
        const [east, south] = [Math.cos, Math.sin].map(
          (part) => width * part((turn * Math.PI) / 180),
        )
        const number = first + (Math.floor(turn + 100 * width) % count)
        return [x, z - SUNK * width, y, south, 0, -east, 0, height, 0, east, 0, south, number]
      }),
    )
  }

  // It has no roads, and its rivers no flow.
  mapsOf({ colours, splat, biomes, side }) {
    const { biomeTable, weightMaps } = this.given
    const [cells, layers] = [side - 1, 3 + weightMaps]
    const [maps, area] = [new Uint8Array(3 * layers * cells * cells), 3 * cells * cells]
    maps.fill(128, 2 * area, 3 * area)
    for (let pixel = 0; pixel < cells * cells; pixel++) {
      const at = pixel + Math.floor(pixel / cells)
      const covers = splat.subarray(COVERS * at, COVERS * (at + 1))
      const weights = weightsOf(covers, colours[4 * at + 3], biomeTable[(biomes[at] + 1) & 255])
      maps.set(colours.subarray(4 * at, 4 * at + 3), 3 * pixel)
      weights.forEach((weight, material) => {
        maps[area * (3 + Math.floor(material / 3)) + 3 * pixel + (material % 3)] = weight
      })
    }
    return { array: maps, shape: [layers, cells, cells, 3] }
  }

  // From the table that `native/page.py` makes. Deep water counts as the sea.
  speedsOf({ heights, water, colours, side, spacing, box }) {
    const { table, step } = this.given.speeds
    const [river, sea] = table.slice(-2)
    const count = Math.floor((side - 1) / CELL)
    const cells = Uint8Array.from({ length: count * count }, (_, cell) => {
      const at =
        (CELL * Math.floor(cell / count) + CELL / 2) * side + CELL * (cell % count) + CELL / 2
      const rises = [1, side].map(
        (way) => heights[at + (way * CELL) / 2] - heights[at - (way * CELL) / 2],
      )
      const [gradient, depth] = [Math.hypot(...rises) / (CELL * spacing), water[at] - heights[at]]
      const dry = table[Math.round(((table.length - 3) * colours[4 * at + 3]) / 255)]
      const bySlope = depth > DRY ? sea : depth > 0 ? river : dry
      return bySlope[Math.floor((bySlope.length * Math.atan(gradient)) / (Math.PI / 2))]
    })
    return {
      cells: { array: cells, shape: [count, count] },
      corner: box,
      cell: CELL * spacing,
      step,
    }
  }
}

// The biome's material takes its shares, and the woods' litter takes some of the grass that is left.
function weightsOf([sand, grass, dry, rock, snow], woods, [material, ofGrass, ofOthers]) {
  const [kept, showing, litter] = [1 - ofGrass, 1 - ofOthers, Math.min((0.8 * woods) / 255, 0.62)]
  const [grassy, green] = [grass + dry, kept * (1 - litter)]
  const weights = [sand * showing, grass * green, dry * green, rock * showing, snow * showing]
  weights.push(grassy * kept * litter)
  weights[material] = (weights[material] ?? 0) + grassy * ofGrass + (sand + rock + snow) * ofOthers
  return weights
}

// The chunk's first sample lies at this column and row of the region.
function paste(region, chunk, left, top, origin) {
  const { side, box } = region
  const [first, stop] = [Math.max(-left, 0), Math.min(side - left, SIDE)]
  for (const [name, count] of Object.entries({
    heights: 1,
    water: 1,
    colours: 4,
    splat: COVERS,
    biomes: 1,
  })) {
    for (let row = Math.max(-top, 0); row < Math.min(side - top, SIDE); row++) {
      const line = chunk[name].subarray(count * (row * SIDE + first), count * (row * SIDE + stop))
      region[name].set(line, count * ((top + row) * side + left + first))
    }
  }
  for (const each of chunk.objects) {
    const [x, y] = [each.x + chunk.left - origin[0], each.y + chunk.top - origin[1]]
    if (x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3])
      region.objects.push({ ...each, x, y })
  }
}
