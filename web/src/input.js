// Hands keys, the mouse and touches to the app.

import { element } from "./status.js";

const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
const PIXELS_PER_LINE = 33;
/** Browsers report a trackpad's pinch as a wheel with Control held, at this many pixels for each factor of e. */
const PIXELS_PER_PINCH = 100;

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal ends the forwarding
 * @returns {() => void} what to call after each frame
 */
export function forwardInput(app, canvas, signal) {
  let isFingerLifted = false;
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();

  /** The logarithm of the distance between two fingers, or NaN with any other number. */
  function spread() {
    const [a, b] = fingers.values();
    return fingers.size === 2 ? Math.log(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1) : NaN;
  }

  /** @param {PointerEvent} event */
  function onFinger(event) {
    const before = spread();
    if (event.type === "pointerup" || event.type === "pointercancel") fingers.delete(event.pointerId);
    else fingers.set(event.pointerId, event);
    if (Number.isFinite(spread() - before)) app.pinch(spread() - before);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // Some layouts need AltGr, which can also report as Control and Alt, to type a question mark.
    const isChord = MODIFIERS.some((name) => event.getModifierState(name)) && event.key !== "?";
    if (!isChord && !document.querySelector("dialog[open]")) app.key(event.key, event.code, event.repeat);
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    if (event.pointerType === "touch") onFinger(event);
    if (!event.isPrimary) return;
    const isCancelled = event.type === "pointercancel";
    // Letting go somewhere else is how a press is called off.
    app.point(isCancelled ? -1 : event.clientX, isCancelled ? -1 : event.clientY);
    if (event.type === "pointermove" || event.button > 0) return;
    app.press(event.type === "pointerdown");
    isFingerLifted = event.type === "pointerup" && event.pointerType === "touch";
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    event.preventDefault();
    if (event.ctrlKey) app.pinch(-pixels / PIXELS_PER_PINCH);
    else app.wheel(pixels);
  }

  /** @param {SubmitEvent} event */
  function onDate(event) {
    const problem = app.setDate(element("date", HTMLInputElement).value);
    element("date-problem", HTMLElement).textContent = problem ?? "";
    // A date that is refused stays in the field, to be mended.
    if (problem) event.preventDefault();
  }

  element("date-dialog", HTMLDialogElement).addEventListener("submit", onDate, { signal });
  addEventListener("keydown", onKey, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, onPointer, { signal });
  }

  // Once its tap has been seen, a lifted finger must not go on hovering over a button.
  return () => {
    if (isFingerLifted) app.point(-1, -1);
    isFingerLifted = false;
  };
}
