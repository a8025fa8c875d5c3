// Times a WebGL2 frame on the GPU. wgpu does not use the extension for it, so the page wraps the frame.

/**
 * @typedef {{ TIME_ELAPSED_EXT: number, GPU_DISJOINT_EXT: number }} TimerExtension
 */

export class GpuTimer {
  #canvas;
  /** @type {WebGLQuery | undefined} */
  #pending;

  /** @param {HTMLCanvasElement} canvas one whose context the app has made, or will before it asks */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * Calls `draw`, timing it if the app wants that, and reports any earlier time that is ready.
   * @template T
   * @param {App} app
   * @param {() => T} draw
   */
  time(app, draw) {
    const isWanted = this.#canvas.dataset.backend === "webgl2" && app.wantsGpuTime();
    const gl = isWanted || this.#pending ? this.#canvas.getContext("webgl2") : null;
    const timer = /** @type {TimerExtension | null} */ (gl?.getExtension("EXT_disjoint_timer_query_webgl2"));
    if (!gl || !timer) return draw();

    if (this.#pending && gl.getQueryParameter(this.#pending, gl.QUERY_RESULT_AVAILABLE)) {
      const isSound = !gl.getParameter(timer.GPU_DISJOINT_EXT);
      if (isSound) app.reportGpuTime(gl.getQueryParameter(this.#pending, gl.QUERY_RESULT) / 1e6);
      gl.deleteQuery(this.#pending);
      this.#pending = undefined;
    }
    if (!isWanted) return draw();
    app.takeOverGpuTime();
    if (this.#pending) return draw();
    this.#pending = gl.createQuery();
    gl.beginQuery(timer.TIME_ELAPSED_EXT, this.#pending);
    const outcome = draw();
    gl.endQuery(timer.TIME_ELAPSED_EXT);
    return outcome;
  }
}
