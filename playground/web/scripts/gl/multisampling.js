// Multisampling that a frame can do without. Without a graphics card it takes two fifths of the time.

const SAMPLES = 4

export class Multisampling {
  size = ""

  // Samples resolve only into their own format, which the canvas's may not be. So there are two steps.
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl
    this.frames = [gl.createFramebuffer(), gl.createFramebuffer()]
    this.buffers = [
      { frame: 0, attachment: gl.COLOR_ATTACHMENT0, format: gl.RGBA8, samples: SAMPLES },
      { frame: 0, attachment: gl.DEPTH_ATTACHMENT, format: gl.DEPTH_COMPONENT24, samples: SAMPLES },
      { frame: 1, attachment: gl.COLOR_ATTACHMENT0, format: gl.RGBA8, samples: 0 },
    ].map((each) => ({ ...each, buffer: gl.createRenderbuffer() }))
  }

  // What is drawn from now on has smooth edges, and reaches the canvas at `finish`.
  begin() {
    const { gl, frames } = this
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight]
    for (const { frame, attachment, format, samples, buffer } of this.buffers) {
      if (this.size === `${width} ${height}`) break
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer)
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
      gl.bindFramebuffer(gl.FRAMEBUFFER, frames[frame])
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
    }
    this.size = `${width} ${height}`
    gl.bindFramebuffer(gl.FRAMEBUFFER, frames[0])
  }

  finish() {
    const { gl, frames } = this
    /** @type {Box} */
    const all = [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight]
    for (const [step, frame] of frames.entries()) {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, frame)
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, frames[step + 1] ?? null)
      gl.blitFramebuffer(...all, ...all, gl.COLOR_BUFFER_BIT, gl.NEAREST)
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null)
  }
}
