// A recorded match, read at any moment. Time is in frames, with a few added for each night.

/** @typedef {ReturnType<Replay["momentAt"]>} Moment */
/** @typedef {ReturnType<Replay["unitsAt"]>[number] & { pixel: Point }} ShownUnit */

const NIGHT = 7
const [DAWN, DUSK] = [6, 18]

export class Replay {
  /** @param {Match} match */
  constructor(match) {
    this.match = match
    // `subarray` does not work on Bokeh's own array classes.
    match.holders = Int8Array.from(match.holders)
    if (match.cells) match.cells.owners = Int8Array.from(match.cells.owners)
    this.day = match.frames - 1 + NIGHT
    this.length = match.history.length * this.day
  }

  // `share` is how far the time lies from `frame` towards the next. `nights` and `noons` count
  // those that have passed.
  /** @param {number} time */
  momentAt(time) {
    const { frames, history } = this.match
    const day = Math.min(Math.floor(time / this.day), history.length - 1)
    const [ticks, into] = [frames - 1, time - day * this.day]
    if (into < ticks) {
      const [frame, hour] = [day * frames + Math.floor(into), DAWN + ((DUSK - DAWN) * into) / ticks]
      return { day, hour, frame, share: into % 1, nights: day, noons: day + Number(hour >= 12) }
    }
    // The night's changes are shown from midnight.
    const dark = (into - ticks) / NIGHT
    const late = Number(dark >= 0.5)
    const hour = (DUSK + (24 - DUSK + DAWN) * dark) % 24
    return {
      day,
      hour,
      frame: day * frames + ticks + late,
      share: 0,
      nights: day + late,
      noons: day + 1,
    }
  }

  // A unit's recorded values, by the names in `match.fields`.
  /** @param {number} frame @param {number} number */
  unitIn(frame, number) {
    const { film, fields, units } = this.match
    const first = (frame * units.length + number) * fields.length
    return Object.fromEntries(fields.map((name, at) => [name, film[first + at]]))
  }

  // Every unit, with its position in metres.
  /** @param {Moment} moment */
  unitsAt({ frame, share }) {
    const { units, spacing, period } = this.match
    return units.map((unit, number) => {
      const now = this.unitIn(frame, number)
      const next = share ? this.unitIn(frame + 1, number) : now
      let east = (next.x - now.x) * spacing
      if (period) east -= period * Math.round(east / period)
      const x = (now.x + 0.5) * spacing + east * share
      const y = (now.y + 0.5 + (next.y - now.y) * share) * spacing
      /** @type {Point} */
      const at = [period ? (x + period) % period : x, y]
      const { health, order, goal, is_supplied } = now
      return { ...unit, at, health, order, goal, is_supplied, target: share ? next.target : -1 }
    })
  }

  /** @param {Moment} moment */
  holdersAt({ frame }) {
    const { holders, posts } = this.match
    return holders.subarray(frame * posts.length, (frame + 1) * posts.length)
  }
}
