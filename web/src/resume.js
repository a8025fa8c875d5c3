// Keeps the tab's place across a reload or a discard, without touching the address bar.
// Storage can be switched off, and then the trip simply starts from its link.

const KEY = "yonder";
/** The viewer's choices that no link may undo. */
const CALMING = { sound: "false", motion: "reduced" };

/**
 * @typedef {object} Place
 * @property {string} [snapshot] the app's state, or some of it, as a query
 * @property {Record<string, string | null>} settings the saved settings as that state last knew them
 */

const address = () => location.pathname + location.search;

/** @param {Place} place */
export function savePlace(place) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ address: address(), ...place }));
  } catch {
    // There is nowhere to save it.
  }
}

/** @returns {Place} where this tab was if it is coming back, or else what it takes along to a link */
export function savedPlace() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const wantsNewTrips = new URLSearchParams(location.search).get("seed") === "random";
  const isReturning = document.wasDiscarded || (navigation?.type !== "navigate" && !wantsNewTrips);
  try {
    const { address: then = "", snapshot, settings = {} } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (isReturning && then === address()) return { snapshot, settings };
    const [state, link] = [snapshot, then.split("?")[1]].map((query) => new URLSearchParams(query));
    const chosen = Object.entries(CALMING).filter(([name, value]) => state.get(name) === value && !link.has(name));
    return { snapshot: String(new URLSearchParams(chosen)), settings };
  } catch {
    return { settings: {} };
  }
}
