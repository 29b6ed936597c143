// Chooses what a frame draws of the things on the land. The largest in view get their meshes, until
// the budget is spent, and the rest their far meshes or billboards.

/** @import { Model, Lod } from "./models.js" */
/**
 * @typedef {object} Source
 * @property {Float32Array} things @property {boolean} isNear Whether its things may have meshes.
 * @property {Box} [hole] Its things in here are left out.
 */
/**
 * @typedef {object} Budget
 * @property {number} meshes @property {number} far Both are in triangles.
 * @property {number} lengths A thing has its mesh up to so many of its own radii away.
 * @property {number} farthest Beyond so many, it is not drawn at all.
 */
/** @typedef {(x: number, y: number, z: number, radius: number) => boolean} Filter */
/** @typedef {{ lod: Lod, first: number, count: number }} Batch */

// A thing is its origin, its three axes and its model's number.
export const ROW = 13
export const NO_THINGS = new Float32Array()
// Of one pass, so that a map with many models of many parts cannot make the draws endless.
const MOST_PARTS = 128
// Things are sorted into so many ranks for each doubling of their distance.
const [RANKS, STEPS] = [256, 16]

/**
 * @param {Source[]} sources @param {(Model | undefined)[]} table @param {number[]} eye
 * @param {Filter} isWanted It takes a ball, measured from the eye. @param {Budget} budget
 */
export function choose(sources, table, eye, isWanted, budget) {
  const ranks = ranked(sources, table, eye, isWanted, budget.farthest)
  /** @type {Record<"near" | "far", Map<Lod, number[]>>} */
  const lods = { near: new Map(), far: new Map() }
  /** @type {number[]} */
  const cards = []
  const left = { near: budget.meshes, far: budget.far, parts: MOST_PARTS }
  const lastMesh = rankOf(budget.lengths)
  for (const [rank, found] of ranks.entries()) {
    for (const code of found ?? []) {
      const { things, isNear } = sources[code % sources.length]
      const model = /** @type {Model} */ (table[things[rowOf(code, sources) + 12]])
      const parts = lods.near.has(model.near) ? 0 : model.near.parts.length
      if (isNear && rank < lastMesh && model.near.triangles <= left.near && parts <= left.parts) {
        left.near -= model.near.triangles
        left.parts -= parts
        addTo(lods.near, model.near, code)
        continue
      }
      left.far -= model.far?.triangles ?? 2
      if (left.far < 0) continue
      if (model.far) addTo(lods.far, model.far, code)
      else cards.push(code)
    }
  }
  return packed(sources, table, lods, cards)
}

/** @param {number} lengths */
const rankOf = (lengths) => Math.min(Math.floor(STEPS * Math.log2(1 + lengths)), RANKS - 1)
// A thing's code tells both its source and where its row begins.
/** @param {number} code @param {Source[]} sources */
const rowOf = (code, sources) => Math.floor(code / sources.length)
/** @param {Float32Array} things @param {number} at */
const lengthAt = (things, at) =>
  Math.sqrt(things[at] ** 2 + things[at + 1] ** 2 + things[at + 2] ** 2)

/** @param {Map<Lod, number[]>} lods @param {Lod} lod @param {number} code */
function addTo(lods, lod, code) {
  if (!lods.get(lod)?.push(code)) lods.set(lod, [code])
}

/**
 * @param {Source[]} sources @param {(Model | undefined)[]} table @param {number[]} eye
 * @param {Filter} isWanted @param {number} farthest
 */
function ranked(sources, table, [east, up, south], isWanted, farthest) {
  /** @type {(number[] | undefined)[]} */
  const ranks = Array(RANKS)
  for (const [source, { things, hole }] of sources.entries()) {
    for (let at = 0; at < things.length; at += ROW) {
      const [model, x, z] = [table[things[at + 12]], things[at], things[at + 2]]
      if (!model || (hole && x >= hole[0] && z >= hole[1] && x <= hole[2] && z <= hole[3])) continue
      const half = (lengthAt(things, at + 6) * model.top) / 2
      const wide = Math.max(lengthAt(things, at + 3), lengthAt(things, at + 9)) * model.radius
      const [radius, y] = [Math.sqrt(wide * wide + half * half), things[at + 1] + half - up]
      const lengths = Math.sqrt((x - east) ** 2 + y * y + (z - south) ** 2) / radius
      if (!(lengths < farthest && isWanted(x - east, y, z - south, radius))) continue
      const rank = rankOf(lengths)
      ranks[rank] ??= []
      ranks[rank].push(at * sources.length + source)
    }
  }
  return ranks
}

// One array of 12 floats for each mesh, and then 6 for each billboard.
/**
 * @param {Source[]} sources @param {(Model | undefined)[]} table
 * @param {Record<"near" | "far", Map<Lod, number[]>>} lods @param {number[]} cards
 */
function packed(sources, table, lods, cards) {
  const meshes = [...lods.near.values(), ...lods.far.values()].flat()
  const rows = new Float32Array(12 * meshes.length + 6 * cards.length)
  let next = 0
  for (const code of meshes) {
    const [{ things }, at] = [sources[code % sources.length], rowOf(code, sources)]
    for (let column = 0; column < 12; column++) rows[next++] = things[at + column]
  }
  for (const code of cards) {
    const [{ things }, at] = [sources[code % sources.length], rowOf(code, sources)]
    const { radius, top, cell } = /** @type {Model} */ (table[things[at + 12]])
    for (let column = 0; column < 3; column++) rows[next++] = things[at + column]
    rows[next++] = radius * lengthAt(things, at + 3)
    rows[next++] = top * lengthAt(things, at + 6)
    rows[next++] = cell
  }
  let first = 0
  const [near, far] = [lods.near, lods.far].map((found) =>
    [...found].map(([lod, { length }]) => {
      first += length
      return { lod, first: first - length, count: length }
    }),
  )
  return { rows, near, far, cards: { offset: 12 * meshes.length, count: cards.length } }
}
