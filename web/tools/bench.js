// The cost of a frame in Chromium's WebGL 2, for the cases of `yonder bench --json`, against the bare
// scene of `examples/bare.rs`. Usage: bench.js SITE CASES.json. `scripts/release-check` builds both.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

const VIEWPORT = { width: 1280, height: 720 };
const [WARM_UP_FRAMES, FRAMES] = [20, 31];
const BARE_PAGE = `<!doctype html><body style="margin: 0"><script type="module">
  import start from "./bare.js";
  await start().catch(console.warn);
  sessionStorage["e2e-ready"] = "yes";
</script>`;

/** @typedef {{ case: string, seed: string, at: number, depth: number, utc: string }} Case */

/**
 * Runs in the page. It lets frames be drawn one at a time, each a sixtieth of a second after the last,
 * and timed until the GPU has finished.
 */
function takeOverFrames() {
  const refresh = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let clock = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const timeFrame = async () => {
    do await new Promise(refresh);
    while (waiting.length === 0);
    const start = performance.now();
    clock += 1000 / 60;
    for (const callback of waiting.splice(0)) callback(clock);
    await Promise.resolve();
    const scriptMs = performance.now() - start;
    const gl = document.querySelector("canvas")?.getContext("webgl2");
    const bound = gl?.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl?.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl?.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    return [performance.now() - start, scriptMs];
  };
  // Long steps get the bake's fades over with.
  const hurry = () => ((clock += 900), timeFrame());
  Object.assign(window, { timeFrame, hurry });
}

/**
 * @param {string} url
 * @returns {Promise<{ ms: number, cpu_ms: number }>} medians for a whole frame, and for its main thread
 */
async function measure(url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(takeOverFrames);
  await page.goto(url);
  while (!(await page.evaluate(`hurry().then(() => sessionStorage["e2e-ready"])`)));
  /** @type {number[][]} */
  const frames = [];
  while (frames.length < WARM_UP_FRAMES + FRAMES) frames.push(await page.evaluate("timeFrame()"));
  await page.close();
  const median = (/** @type {number} */ column) =>
    frames
      .slice(WARM_UP_FRAMES)
      .map((frame) => frame[column])
      .toSorted((a, b) => a - b)[FRAMES >> 1];
  return { ms: median(0), cpu_ms: median(1) };
}

const [site, casesFile] = process.argv.slice(2);
writeFileSync(`${site}/bare.html`, BARE_PAGE);
const server = createServer(sirv(site, { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });

const bare = await measure(`${origin}/bare.html`);
/** @type {(name: string, cost: typeof bare) => void} */
const report = (name, { ms, cpu_ms }) => {
  const row = { case: name, ms, ratio: ms / bare.ms, cpu_ms, cpu_ratio: cpu_ms / bare.cpu_ms };
  console.log(JSON.stringify(row, (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value)));
};
report("bare", bare);
for (const line of readFileSync(casesFile, "utf8").trim().split("\n")) {
  const { case: name, seed, at, depth, utc } = /** @type {Case} */ (JSON.parse(line));
  if (name === "empty") continue;
  const query = `?seed=${seed}&at=${at}&depth=${depth}&utc=${utc}&quality=high&captions=off&paused`;
  report(name, await measure(`${origin}/${query}&e2e-bench=${name}`));
}
await browser.close();
server.close().closeAllConnections();
