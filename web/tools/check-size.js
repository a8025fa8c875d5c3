// Prints what a visitor on each backend downloads, and fails if that is over the budget.
// Usage: node check-size.js SITE

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const BUDGET_BYTES = 8_000_000;
const BACKENDS = ["webgpu", "webgl2"];

const site = process.argv[2];
/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/**
 * Prints the size of the files that `isCounted` picks, and returns it.
 * @param {string} title
 * @param {(name: string) => boolean} isCounted
 */
function report(title, isCounted) {
  const files = readdirSync(site).filter(isCounted).map((name) => readFileSync(join(site, name)));
  const raw = files.reduce((sum, file) => sum + file.length, 0);
  const gzipped = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`${title}: ${megabytes(gzipped)} gzipped, ${megabytes(raw)} as it is`);
  return gzipped;
}

for (const backend of BACKENDS) {
  const others = ["zoom", ...BACKENDS.filter((other) => other !== backend)];
  const gzipped = report(backend, (name) => !others.some((other) => name.startsWith(other)));
  if (gzipped > BUDGET_BYTES) {
    console.error(`${backend} is over the budget of ${megabytes(BUDGET_BYTES)}`);
    process.exitCode = 1;
  }
}
report("the zoom's data, fetched as it is needed", (name) => name.startsWith("zoom"));
