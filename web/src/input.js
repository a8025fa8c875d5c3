// Hands keys, the mouse and touches to the app.

const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
const PIXELS_PER_LINE = 24;

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal ends the forwarding
 * @returns {() => void} what to call after each frame
 */
export function forwardInput(app, canvas, signal) {
  let isFingerLifted = false;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // Some layouts need AltGr, which can also report as Control and Alt, to type a question mark.
    const isChord = MODIFIERS.some((name) => event.getModifierState(name)) && event.key !== "?";
    if (!isChord && !document.querySelector("dialog[open]")) app.key(event.key, event.code, event.repeat);
  }

  /** @param {PointerEvent} event */
  function onPointer(event) {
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
    app.wheel(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE));
  }

  addEventListener("keydown", onKey, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: true });
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, onPointer, { signal });
  }

  // Once its tap has been seen, a lifted finger must not go on hovering over a button.
  return () => {
    if (isFingerLifted) app.point(-1, -1);
    isFingerLifted = false;
  };
}
