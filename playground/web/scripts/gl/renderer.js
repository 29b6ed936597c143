// Draws a frame of the 3D view, from the layers that it has been given.

import { Device } from "./device.js"
import { choose, NO_THINGS } from "./lod.js"
import { Models } from "./models.js"
import { Multisampling } from "./multisampling.js"
import { SHADERS } from "./shaders.js"
import { Shadows } from "./shadows.js"
import { Terrain } from "./terrain.js"

/** @import { Land } from "./land.js" */
/** @import { Quality } from "./quality.js" */
/** @import { View } from "./view.js" */
/** @typedef {[left: number, bottom: number, width: number, height: number]} Viewport */
/** @typedef {{ time: number, haze: number, isOnFoot: boolean }} Air */

// What lies beyond the map's edge, as the sky draws it.
const SEA = [0.2, 0.42, 0.6]
const PLAIN = [0.5, 0.6, 0.5]

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.device = new Device(gl, SHADERS)
    this.largestViewport = Math.min(...gl.getParameter(gl.MAX_VIEWPORT_DIMS))
    this.terrain = new Terrain(this.device)
    this.multisampling = new Multisampling(gl)
    this.shadows = new Shadows(this.device)
    this.models = new Models(this.device, "land ")
    this.pieces = new Models(this.device, "dungeon ")
    this.instances = gl.createBuffer()
    this.cards = gl.createVertexArray()
    gl.enable(gl.DEPTH_TEST)
  }

  /** @param {View} view @param {import("./device.js").Uniforms} uniforms */
  begin({ basis, eye, projection }, uniforms) {
    const { device } = this
    Object.assign(device, {
      triangles: 0,
      calls: 0,
      uniforms: { basis, eye, projection, ...uniforms },
    })
    device.gl.bindBuffer(device.gl.ARRAY_BUFFER, this.instances)
  }

  // Draws one picture.
  /** @param {Viewport} viewport @param {Quality} quality @param {() => void} draw */
  paint(viewport, { isFine }, draw) {
    const { gl } = this.device
    if (isFine) this.multisampling.begin()
    gl.viewport(...viewport)
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
    draw()
    if (isFine) this.multisampling.finish()
  }

  /**
   * @param {Viewport} viewport @param {View} given @param {Land} land @param {Quality} quality
   * @param {Air} air
   */
  drawLand(viewport, given, land, quality, { time, haze, isOnFoot }) {
    const { device, terrain, shadows } = this
    const { shape, light, near, materials, shift } = land
    if (!shape || !light) return
    const [x, , y] = given.eye
    const view = isOnFoot ? given.moved(land.inNear([x, y])[0] - x) : given
    terrain.hasGrid = Boolean(light.grid)
    this.begin(view, {
      ...{ time, haze, shift, sun: light.sun, darkness: light.darkness, extent: shape.extent },
      floorLevel: shape.heights[0] - Math.max(...shape.extent) / 50,
      isNatural: shape.is_natural,
      hasSeam: isOnFoot && land.period > 0,
      grid: light.grid ?? undefined,
      reach: quality.reach,
      material_means: materials?.material_means.flat(),
      material_scales: materials?.material_scales.flat(),
    })
    terrain.sharpen(quality.samples)
    if (quality.reach > 0 && land.hasMaterials && near?.things)
      shadows.update(
        { things: near.things, isNear: true },
        this.models,
        view.eye,
        light.sun,
        quality,
      )
    Object.assign(device.uniforms, shadows.uniforms)
    this.paint(viewport, quality, () => this.drawOutdoors(view, land, quality, isOnFoot))
  }

  // What is nearest comes first, so that little is drawn over. The clear water comes last.
  /** @param {View} view @param {Land} land @param {Quality} quality @param {boolean} isOnFoot */
  drawOutdoors(view, land, quality, isOnFoot) {
    const { device, terrain } = this
    const { period, fine, materials } = land
    const { uniforms } = device
    const laps = [this.drawGround(view, land, quality)]
    if (isOnFoot && period) {
      // A wrapped map goes on past its nearer edge, where it is seen as from its other side.
      const by = view.eye[0] < period / 2 ? period : -period
      const other = view.moved(by)
      device.uniforms = {
        ...uniforms,
        eye: other.eye,
        shadowMiddle: this.shadows.middle.with(0, this.shadows.middle[0] + by),
      }
      laps.push(this.drawGround(other, land, quality, by))
      device.uniforms = uniforms
    }
    device.use(isOnFoot && materials ? "sky" : "backdrop", {
      beyond: land.endsInSea ? SEA : PLAIN,
    })
    device.gl.bindVertexArray(null)
    device.drawArrays(device.gl.TRIANGLE_STRIP, 4)
    for (const lap of laps) {
      device.uniforms = lap.uniforms
      if (fine) terrain.drawWater(fine, lap.close)
    }
  }

  // The things and the land under them. Returns what is needed to draw its water.
  /**
   * @param {View} view @param {Land} land @param {Quality} quality
   * @param {number} moved How far east the view has been moved, to see past a seam.
   */
  drawGround(view, land, quality, moved = 0) {
    const { device, terrain } = this
    const { shape, whole, near } = land
    const isClose = quality.reach > 0 && land.hasMaterials
    // Finer land that runs past the seam has been drawn already, and here only leaves its hole.
    const isDrawn = Boolean(moved && near && near.box[0] < 0)
    const fine = isDrawn ? null : land.fine
    const hole = /** @type {Box | undefined} */ (
      near?.box.map((at, side) => (isDrawn && side % 2 === 0 ? at + moved : at))
    )
    const sources = [
      { things: (fine && near?.things) || NO_THINGS, isNear: isClose },
      { things: shape?.things ?? NO_THINGS, isNear: false, hole: near?.things && hole },
    ]
    this.drawThings(sources, view, quality)
    const plain = quality.isFine ? "land" : "roughLand"
    const blocks = fine?.blocks(view, quality.cell, quality.blocks) ?? []
    const close = blocks.filter(({ away }) => isClose && away < quality.reach)
    if (fine) {
      if (close.length && quality.grass) terrain.drawGrass(fine, view, quality.grass, land.shift)
      terrain.draw("ground", "near", fine, close)
      terrain.draw(plain, "near", fine, blocks.slice(close.length))
    }
    if (whole)
      terrain.draw(
        plain,
        "whole",
        whole,
        whole.blocks(view, quality.cell, quality.blocks, hole),
        hole,
      )
    return { close, uniforms: device.uniforms }
  }

  /** @param {import("./lod.js").Source[]} sources @param {View} view @param {Quality} quality */
  drawThings(sources, view, quality) {
    const { device, models } = this
    const { gl } = device
    const { rows, near, far, cards } = choose(
      sources,
      models.table,
      view.eye,
      view.sees.bind(view),
      quality,
    )
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances)
    gl.bufferData(gl.ARRAY_BUFFER, rows, gl.STREAM_DRAW)
    models.draw("meshes", near)
    models.draw("far meshes", far)
    if (!cards.count) return
    device.use("billboards", { cells: models.cells })
    gl.bindVertexArray(this.cards)
    device.attributes(0, [3, 3], 6, 1, cards.offset)
    device.drawArrays(gl.TRIANGLE_STRIP, 4, cards.count)
  }

  /**
   * @param {Viewport} viewport @param {View} view @param {Float32Array} things
   * @param {number[]} torches @param {Quality} quality
   */
  drawFloor(viewport, view, things, torches, quality) {
    const { gl } = this.device
    const reach = Math.min(0.6 * quality.reach, 40)
    this.begin(view, { torches, reach })
    /** @type {import("./lod.js").Filter} */
    const isSeen = (x, y, z, radius) => x * x + z * z < reach * reach && view.sees(x, y, z, radius)
    // Walls have no billboards, and no sky or land is drawn, so they get more than the usual share.
    const budget = {
      meshes: Math.max(2 * quality.meshes, 40_000),
      far: 0,
      lengths: Infinity,
      farthest: Infinity,
    }
    const { rows, near } = choose(
      [{ things, isNear: true }],
      this.pieces.table,
      view.eye,
      isSeen,
      budget,
    )
    gl.bufferData(gl.ARRAY_BUFFER, rows, gl.STREAM_DRAW)
    this.paint(viewport, quality, () => this.pieces.draw("indoors", near))
  }
}
