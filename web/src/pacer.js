// The frame cap. `bevy_framepace` cannot sleep in a browser, and a timer is not tied to the
// display, so frames are drawn on every nth refresh and come evenly spaced.
// `src/shell/native/desktop/pacing.rs` does the same natively.

/** The display's rate is judged from this many of the latest refreshes. */
const HISTORY = 90;
/** A measured rate that is further than this from the one in use is another display's. */
const OTHER_DISPLAY = 0.1;
/** A nearer one is mostly noise in the timestamps, and is followed over about this many refreshes. */
const SMOOTHING = 600;
/** A display this little faster than a multiple of the cap counts as that multiple. */
const LEEWAY = 1.02;
/** Refreshes that come slower than this may be the GPU's doing, and not the display's. */
const SLOWEST_DISPLAY_HZ = 48;

export class Pacer {
  /** Frames a second. */
  cap;
  /** @type {number[]} */
  #intervals = [];
  #hertz = 60;
  /** @type {{ refresh: number, frame: number } | undefined} */
  #last;

  /** @param {number} cap frames a second */
  constructor(cap) {
    this.cap = cap;
  }

  /** The seconds between frames when the GPU keeps up. */
  get interval() {
    return this.#nth > 1 ? this.#nth / this.#hertz : 1 / Math.max(this.#hertz, SLOWEST_DISPLAY_HZ);
  }

  get #nth() {
    return Math.ceil(this.#hertz / (this.cap * LEEWAY));
  }

  /** Makes the next refresh a frame that covers no time, as after the tab was hidden. */
  restart() {
    this.#last = undefined;
  }

  /**
   * Takes the time of a refresh, in milliseconds.
   * @param {number} time
   * @returns {number | undefined} the seconds since the last frame, if this refresh should draw one
   */
  step(time) {
    if (!this.#last) {
      this.#last = { refresh: time, frame: time };
      return 0;
    }
    this.#measure(time - this.#last.refresh);
    this.#last.refresh = time;
    // Going by time, not by counting, stays right when a slow frame swallows refreshes.
    const seconds = (time - this.#last.frame) / 1000;
    if (this.#nth > 1 && seconds * this.#hertz < this.#nth - 0.5) return undefined;
    this.#last.frame = time;
    return seconds;
  }

  /** @param {number} interval */
  #measure(interval) {
    if (interval <= 0) return;
    this.#intervals = [...this.#intervals.slice(1 - HISTORY), interval];
    // A long interval is several refreshes, and a very short one makes up for a callback that came late.
    const typical = this.#intervals.toSorted((a, b) => a - b)[(this.#intervals.length - 1) >> 1];
    let [refreshes, total] = [0, 0];
    for (const each of this.#intervals) {
      // Some browsers round timestamps to a millisecond.
      refreshes += Math.abs(each - typical) <= 1 ? 1 : Math.round(each / typical);
      total += each;
    }
    const hertz = (1000 * refreshes) / total;
    if (this.#intervals.length < HISTORY) this.#hertz = hertz;
    else if (Math.abs(hertz / this.#hertz - 1) > OTHER_DISPLAY) this.#intervals = [];
    else this.#hertz += (hertz - this.#hertz) / SMOOTHING;
  }
}
