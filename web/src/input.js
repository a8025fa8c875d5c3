// Hands keys, the mouse and touches to the app.

import { followChoice, ownsInput } from "./embed.js";
import { element } from "./status.js";

const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
/** What the browser would do with these, such as scroll a host page or open its own help, is not wanted. */
const CLAIMED_KEYS = /^( |Arrow.*|Page.*|F1|[/'])$/;
/** The marks and digits that some layouts type with AltGr. */
const MARKS = /^[?+=,./0-9-]$/;
const PIXELS_PER_LINE = 33;
/** Browsers report a trackpad's pinch as a wheel with Control held, at this many pixels for each factor of e. */
const PIXELS_PER_PINCH = 100;

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal ends the forwarding
 * @param {(frames: number) => void} answerGesture runs this many frames now
 * @returns {() => void} what to call after each frame
 */
export function forwardInput(app, canvas, signal, answerGesture) {
  let [isFingerLifted, isPinch] = [false, false];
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
    if (Number.isFinite(spread() - before) && ownsInput()) app.pinch(spread() - before);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // AltGr can also report as Control and Alt.
    const isTyped = event.key === "?" || (event.getModifierState("AltGraph") && MARKS.test(event.key));
    const isChord = MODIFIERS.some((name) => event.getModifierState(name)) && !isTyped;
    const hasDialog = () => document.querySelector("dialog[open]");
    if (isChord || hasDialog() || !ownsInput()) return;
    app.key(event.key, event.code, event.repeat);
    if (!event.repeat) answerGesture(1);
    // The key that opened a dialog must not be typed into it.
    if (hasDialog() || CLAIMED_KEYS.test(event.key)) event.preventDefault();
  }

  /** Letting go somewhere else is how a press is called off. */
  function callOffPress() {
    app.point(-1, -1);
    app.press(false);
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
    if (event.pointerType === "touch") onFinger(event);
    const wasPinch = isPinch;
    isPinch = fingers.size > (wasPinch ? 0 : 1);
    if (event.type === "pointercancel" || (isPinch && !wasPinch)) return callOffPress();
    if (!event.isPrimary || wasPinch) return;
    app.point(event.clientX, event.clientY);
    if (event.type === "pointermove" || event.button > 0) return;
    app.press(event.type === "pointerdown");
    isFingerLifted = event.type === "pointerup" && event.pointerType === "touch";
    // A control is clicked in one frame, and what it asks for may be done in the next.
    if (event.type === "pointerup") answerGesture(2);
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    if (!ownsInput()) return;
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

  followChoice(canvas, signal);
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
