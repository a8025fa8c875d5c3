// What the app asks of the page. It outlives the app, which is replaced when the GPU is lost.

import { savePlace, savedPlace } from "./resume.js";
import { element } from "./status.js";
import { WakeLock } from "./wake-lock.js";

/** A tab can be discarded or crash with no warning, so its place is saved this often. */
const SAVE_EVERY_MS = 1000;
const SETTING_PREFIX = "yonder.";
const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

export class Page {
  /** The link that the page was opened with. Some sites move a query into the fragment. */
  query = location.search + location.hash;
  canFullscreen = Boolean(document.fullscreenEnabled);
  /**
   * Notices for the app to show on its next frame.
   * @type {string[]}
   */
  notices = [];
  #wakeLock = new WakeLock();
  #savedAt = -Infinity;
  /** @type {AudioContext | undefined} */
  #audio;
  #place = savedPlace();

  constructor() {
    // This also fires when the page is left or reloaded.
    document.addEventListener("visibilitychange", () => this.#save());
  }

  /** Where a new app is to resume. A setting that another tab has saved since then is left to apply. */
  snapshot() {
    const state = new URLSearchParams(this.#place.snapshot);
    try {
      for (const [name, then] of Object.entries(this.#place.settings)) {
        if (this.setting(name) !== then) state.delete(name);
      }
    } catch {
      // With storage off, nothing has been saved.
    }
    return (this.#place.snapshot = String(state));
  }

  /** @param {string} snapshot the app's state after its latest frame */
  remember(snapshot) {
    this.#place.snapshot = snapshot;
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.#save();
  }

  #save() {
    this.#savedAt = performance.now();
    if (this.#place.snapshot) savePlace(this.#place);
  }

  /** @param {string} query */
  setAddress(query) {
    this.query = query;
    try {
      history.replaceState(null, "", query + (location.hash.includes("=") ? "" : location.hash));
    } catch {
      // A sandboxed iframe may not, and Safari allows only so many changes a minute.
    }
  }

  /** @param {boolean} isWanted */
  setFullscreen(isWanted) {
    if (isWanted === Boolean(document.fullscreenElement)) return;
    const change = isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => this.notices.push("The browser refused fullscreen"));
  }

  /**
   * Each setting has a key of its own, so that tabs never undo each other's changes. This and
   * `saveSetting` throw where storage is off.
   * @param {string} name
   */
  setting(name) {
    return localStorage.getItem(SETTING_PREFIX + name);
  }

  /**
   * Reads a setting for an app that is starting, and notes what it was.
   * @param {string} name
   */
  loadSetting(name) {
    return (this.#place.settings[name] = this.setting(name));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  saveSetting(name, value) {
    localStorage.setItem(SETTING_PREFIX + name, value);
    this.#place.settings[name] = value;
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} png
   */
  download(name, png) {
    const href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
  }

  /** @param {string} query */
  wholeLink(query) {
    return new URL(query, location.href).href;
  }

  /** @param {string} query */
  async copyLink(query) {
    const link = this.wholeLink(query);
    try {
      await navigator.clipboard.writeText(link);
      this.notices.push("Link copied");
    } catch {
      const field = element("link", HTMLInputElement);
      field.value = link;
      element("link-dialog", HTMLDialogElement).showModal();
      field.select();
    }
  }

  /** @param {string} shown the date that the sky has now */
  askForDate(shown) {
    const field = element("date", HTMLInputElement);
    field.value = shown;
    element("date-problem", HTMLElement).textContent = "";
    element("date-dialog", HTMLDialogElement).showModal();
    field.select();
  }

  /** @param {boolean} isFlying */
  setFlying(isFlying) {
    this.#wakeLock.want(isFlying);
  }

  /** @param {boolean} isVisible */
  setCursor(isVisible) {
    document.querySelector("canvas")?.style.setProperty("cursor", isVisible ? "" : "none");
  }

  /**
   * The audio device is open only while this sounds.
   * @param {Float32Array} samples
   * @param {number} sampleRate
   */
  play(samples, sampleRate) {
    this.silence();
    // Otherwise an iPhone's silent switch mutes it, although the viewer has just asked to hear it.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    const audio = (this.#audio = new AudioContext());
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.onended = () => this.#audio === audio && this.silence();
    source.connect(audio.destination);
    source.start();
  }

  silence() {
    this.#audio?.close();
    this.#audio = undefined;
  }

  /** @param {string} text what a screen reader should say */
  announce(text) {
    const region = element("live", HTMLElement);
    region.append(Object.assign(document.createElement("div"), { textContent: text }));
    if (region.childElementCount > 8) region.firstElementChild?.remove();
  }
}
