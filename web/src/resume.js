// Keeps the tab's place across a reload or a discard, without touching the address bar.
// Storage can be switched off, and then the trip simply starts from its link.

const KEY = "yonder";

const address = () => location.pathname + location.search;

/** @param {string} snapshot */
export function saveSnapshot(snapshot) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ address: address(), snapshot }));
  } catch {
    // There is nowhere to save it.
  }
}

/** @returns {string | undefined} where this tab was, if it is coming back and not opening a link */
export function savedSnapshot() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const wantsNewTrips = new URLSearchParams(location.search).get("seed") === "random";
  const isReturning = document.wasDiscarded || (navigation?.type !== "navigate" && !wantsNewTrips);
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return isReturning && saved.address === address() ? saved.snapshot : undefined;
  } catch {
    return undefined;
  }
}
