// Keeps the display awake while the ship flies.

export class WakeLock {
  #isWanted = false;
  /** @type {WakeLockSentinel | undefined} */
  #held;
  /** Changes are made one at a time, so that a quick pause cannot overtake a request. */
  #queue = Promise.resolve();

  constructor() {
    // The browser takes the lock away from a hidden tab.
    document.addEventListener("visibilitychange", () => this.want(this.#isWanted));
    // Safari grants it only after a gesture.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.want(this.#isWanted));
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    this.#isWanted = isWanted;
    // A browser may lack the lock or refuse it, say on low battery; the voyage goes on regardless.
    this.#queue = this.#queue.then(() => this.#update()).catch(() => {});
  }

  async #update() {
    const isHeld = this.#held?.released === false;
    if (this.#isWanted && !isHeld && !document.hidden) {
      this.#held = await navigator.wakeLock.request("screen");
    } else if (!this.#isWanted && isHeld) {
      await this.#held?.release();
    }
  }
}
