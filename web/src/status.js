// The black page that shows while there is no picture.

import { isFramed } from "./embed.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return found;
}

const status = element("status", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const problem = element("problem", HTMLElement);
const retry = element("retry", HTMLButtonElement);

/** @param {number} share of the download */
export function showProgress(share) {
  [status.hidden, progress.hidden] = [false, false];
  progress.value = share;
}

/** @param {string} text */
export function showProblem(text) {
  // A screen reader would say it again at every try.
  if (problem.textContent !== text) problem.textContent = text;
  [status.hidden, progress.hidden] = [false, true];
}

/**
 * Waits this long, or until the network returns or the viewer asks.
 * @param {number} milliseconds
 */
export async function waitToRetry(milliseconds) {
  retry.hidden = false;
  // Taking the focus would scroll a host page to the iframe.
  if (!isFramed) retry.focus();
  const done = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    retry.addEventListener("click", resolve, { signal: done.signal });
    addEventListener("online", resolve, { signal: done.signal });
  });
  done.abort();
}

export function hideStatus() {
  if (status.hidden) return;
  [status.hidden, retry.hidden, problem.textContent] = [true, true, ""];
}
