// The loader: picks a backend, runs the voyage on it, and picks it up again when the GPU is lost.

import { chooseBackend, download } from "./bundle.js";
import { Page } from "./page.js";
import { savedSnapshot } from "./resume.js";
import { fly } from "./session.js";
import { showProblem, showProgress } from "./status.js";

/** A backend is given up once it has failed this often within `FAILURE_WINDOW_MS`. */
const FAILURES_ALLOWED = { webgpu: 2, webgl2: 3 };
const FAILURE_WINDOW_MS = 5 * 60_000;
/** A driver that has just been reset needs a moment. */
const RESTART_DELAY_MS = 500;

const PROBLEMS = {
  unsupported:
    "This browser offers neither WebGPU nor WebGL 2, and Yonder needs one of them. " +
    "Turning on hardware acceleration in its settings may help.",
  download: "Yonder could not be downloaded. Check your connection, and that your browser is up to date.",
  gpu: "The graphics driver keeps failing, so Yonder has stopped.",
};

/** @returns {Promise<keyof typeof PROBLEMS>} why the voyage cannot go on */
async function run() {
  const page = new Page(savedSnapshot());
  let problem = /** @type {keyof typeof PROBLEMS} */ ("unsupported");
  for await (const backend of chooseBackend()) {
    const instantiate = await download(backend, showProgress).catch(console.warn);
    if (!instantiate) return "download";

    /** @type {number[]} */
    let failures = [];
    while (failures.length < FAILURES_ALLOWED[backend]) {
      const reason = await fly(instantiate, backend, page).catch((error) => error);
      console.warn(`Yonder lost ${backend}:`, reason);
      const now = performance.now();
      failures = [...failures.filter((time) => now - time < FAILURE_WINDOW_MS), now];
      await new Promise((resolve) => setTimeout(resolve, RESTART_DELAY_MS));
    }
    problem = "gpu";
  }
  return problem;
}

run().then((problem) => showProblem(PROBLEMS[problem]));
