// The loader: picks a backend, runs the voyage on it, and keeps trying whatever goes wrong. Nobody may
// be there to press a button.

import { chooseBackend, download, reloadIfRedeployed } from "./bundle.js";
import { Page } from "./page.js";
import { fly } from "./session.js";
import { showProblem, showProgress, waitToRetry } from "./status.js";

/** A backend gives way to the next once it has failed this often within `FAILURE_WINDOW_MS`. */
const FAILURES_ALLOWED = { webgpu: 2, webgl2: 3 };
const FAILURE_WINDOW_MS = 5 * 60_000;
/** A driver that has just been reset needs a moment. */
const RESTART_DELAY_MS = 500;
/** The waits between rounds of every backend. Each is twice the last. */
const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 5 * 60_000;
/** After this many rounds, a bundle that will not download gives way to the other. */
const ROUNDS_FOR_THE_BEST = 3;

const PROBLEMS = {
  file:
    "Yonder needs a web server, because a browser will not load it from a file. " +
    "In this folder, run “python3 -m http.server”, and then open http://localhost:8000.",
  unsupported:
    "This browser offers neither WebGPU nor WebGL 2, and Yonder needs one of them. " +
    "Turning on hardware acceleration in its settings may help.",
  download:
    "Yonder could not be downloaded, and will keep trying. " +
    "Check your connection, and that your browser is up to date.",
  gpu: "The graphics driver keeps failing. Yonder will keep trying.",
};

/** @type {Partial<Record<Backend, () => Promise<AppClass>>>} */
const downloaded = {};

/**
 * Flies on each backend for as long as it works.
 * @param {Page} page
 * @param {number} round how many have failed before this one
 * @returns {Promise<keyof typeof PROBLEMS>} why the voyage cannot go on for now
 */
async function tryBackends(page, round) {
  let problem = /** @type {keyof typeof PROBLEMS} */ (Object.keys(downloaded).length > 0 ? "gpu" : "unsupported");
  for await (const backend of chooseBackend(page.query)) {
    const instantiate = downloaded[backend] ?? (await download(backend, showProgress).catch(console.warn));
    problem = instantiate ? "gpu" : "download";
    if (instantiate) await flyWhileItWorks((downloaded[backend] = instantiate), backend, page);
    else if (round < ROUNDS_FOR_THE_BEST) break;
  }
  return problem;
}

/**
 * @param {() => Promise<AppClass>} instantiate
 * @param {Backend} backend
 * @param {Page} page
 */
async function flyWhileItWorks(instantiate, backend, page) {
  /** @type {number[]} */
  let failures = [];
  while (failures.length < FAILURES_ALLOWED[backend]) {
    const reason = await fly(instantiate, backend, page).catch((error) => error);
    // The console would keep an error, and with it all of the memory of the instance that threw it.
    console.warn(`Yonder lost ${backend}: ${reason?.stack ?? reason}`);
    const now = performance.now();
    failures = [...failures.filter((time) => now - time < FAILURE_WINDOW_MS), now];
    await new Promise((resolve) => setTimeout(resolve, RESTART_DELAY_MS));
  }
}

async function run() {
  const page = new Page();
  for (let round = 0; ; round++) {
    const start = performance.now();
    const problem = await tryBackends(page, round);
    if (performance.now() - start > FAILURE_WINDOW_MS) round = 0;
    showProblem(PROBLEMS[problem]);
    // On a sign, a display that went to sleep would hide the tab for good.
    if (problem !== "unsupported" || page.query.includes("seed=random")) page.setFlying(true);
    if (problem === "download") reloadIfRedeployed();
    await waitToRetry(Math.min(FIRST_WAIT_MS * 2 ** round, LONGEST_WAIT_MS));
  }
}

if (location.protocol === "file:") showProblem(PROBLEMS.file);
else run();
