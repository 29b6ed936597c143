// A body that walks or flies. x is east and y south, as on the map.

/** @import { Place } from "./places.js" */
/** @typedef {{ ahead: number, aside: number, up: number, turn: number, isRunning: boolean }} Intent */

// In metres: the eyes above the feet, and the longest stride that is checked as one.
export const EYES = 1.7
const STRIDE = 0.25
// In metres a second: of flying at the ground, where each metre of height adds half as much again.
const FLYING = 12
const [RUNNING, TURNING] = [3, 1.8]
// In radians: the turns that are tried to get past what is in the way.
const SWERVES = [0, 0.5, -0.5, 1, -1, 1.35, -1.35]
export const DEGREE = Math.PI / 180

export class Walker {
  /** @type {Point} */
  spot = [0, 0]
  feet = 0
  // The eyes follow the feet a moment later, which smooths a step.
  eyes = 0
  yaw = 0
  pitch = 0
  isFlying = false

  // In degrees, clockwise from north.
  get heading() {
    return (this.yaw / DEGREE) % 360
  }

  /** @param {Point} spot @param {Place} place */
  standAt(spot, place) {
    this.spot = spot
    this.feet = place.footingAt(spot, Infinity) ?? 0
    this.feet = place.footingAt(spot, -Infinity) ?? this.feet
    this.eyes = this.feet + EYES
  }

  /** @param {number} across @param {number} down Both in radians. */
  look(across, down) {
    this.yaw += across
    this.pitch = Math.min(Math.max(this.pitch + down, -1.5), 1.5)
  }

  // Returns whether it is still moving.
  /** @param {Intent} intent @param {number} seconds @param {Place} place */
  advance({ ahead, aside, up, turn, isRunning }, seconds, place) {
    this.yaw += turn * TURNING * seconds
    const effort = Math.min(Math.hypot(ahead, aside), 1)
    const heading = this.yaw + Math.atan2(aside, ahead)
    const time = seconds * (isRunning ? RUNNING : 1)
    if (this.isFlying)
      this.fly(heading, effort * time, up * time - ahead * Math.sin(this.pitch) * time, place)
    else this.walk(heading, effort * time, place)
    const lag = this.feet + EYES - this.eyes
    // After a pause, or when the land itself has moved, they are there at once.
    this.eyes += seconds && !this.isFlying ? lag * Math.min(14 * seconds, 1) : lag
    return Boolean(effort || turn || (up && this.isFlying) || (seconds && Math.abs(lag) > 0.01))
  }

  /** @param {number} heading @param {number} forward @param {number} upward @param {Place} place */
  fly(heading, forward, upward, place) {
    const speed = FLYING + (this.feet - (place.footingAt(this.spot, Infinity) ?? 0)) / 2
    this.spot = stepFrom(this.spot, heading, speed * forward * Math.max(Math.cos(this.pitch), 0.3))
    this.feet = Math.max(
      this.feet + speed * upward,
      place.footingAt(this.spot, -Infinity) ?? this.feet,
    )
  }

  // One that stands where it cannot, since the land has changed, may go anywhere to get out.
  /** @param {number} heading @param {number} seconds @param {Place} place */
  walk(heading, seconds, place) {
    const own = place.speedAt(this.spot)
    const isStuck = !own || place.footingAt(this.spot, this.feet) === null
    for (let left = (own || 2) * seconds; left > 0; left -= STRIDE) {
      for (const swerve of SWERVES) {
        const spot = stepFrom(
          this.spot,
          heading + swerve,
          Math.min(left, STRIDE) * Math.cos(swerve),
        )
        const level = place.footingAt(spot, this.feet)
        if (!isStuck && (level === null || !place.speedAt(spot))) continue
        Object.assign(this, { spot, feet: level ?? this.feet })
        break
      }
    }
    this.feet = place.footingAt(this.spot, this.feet) ?? this.feet
  }
}

/** @param {Point} spot @param {number} heading @param {number} length @returns {Point} */
export function stepFrom([x, y], heading, length) {
  return [x + length * Math.sin(heading), y - length * Math.cos(heading)]
}
