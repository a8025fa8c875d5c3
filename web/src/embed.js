// In an iframe, the wheel, the keys and touches are the host page's until the viewer clicks on Yonder.

export const isFramed = window.top !== window;

let isChosen = false;
// This has to be heard even while there is no canvas.
addEventListener("blur", () => (isChosen = false));

export function ownsInput() {
  return !isFramed || isChosen || Boolean(document.fullscreenElement);
}

/**
 * Keeps `ownsInput` and the canvas's claim on touches up to date.
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 */
export function followChoice(canvas, signal) {
  /** @param {boolean} value */
  function choose(value) {
    isChosen = value;
    canvas.style.touchAction = ownsInput() ? "none" : "";
  }
  // A finger that scrolls the host page ends with a cancel, and not with this.
  canvas.addEventListener("pointerup", () => choose(true), { signal });
  addEventListener("keydown", (event) => event.key === "Enter" && choose(true), { signal });
  addEventListener("blur", () => choose(false), { signal });
  document.addEventListener("fullscreenchange", () => choose(isChosen), { signal });
  if (isFramed) canvas.tabIndex = 0;
  choose(isChosen);
}
