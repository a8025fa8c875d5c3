// The black page that shows while there is no picture.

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

/** @param {number} share of the download */
export function showProgress(share) {
  status.hidden = false;
  progress.value = share;
}

/** @param {string} text */
export function showProblem(text) {
  const retry = element("retry", HTMLButtonElement);
  element("problem", HTMLElement).textContent = text;
  [status.hidden, progress.hidden, retry.hidden] = [false, true, false];
  retry.focus();
}

export function hideStatus() {
  status.hidden ||= true;
}
