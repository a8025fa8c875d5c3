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

for (const backend of BACKENDS) {
  const others = BACKENDS.filter((other) => other !== backend);
  const names = readdirSync(site).filter((name) => !others.some((other) => name.startsWith(other)));
  const files = names.map((name) => readFileSync(join(site, name)));
  const raw = files.reduce((sum, file) => sum + file.length, 0);
  const gzipped = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`${backend}: ${megabytes(gzipped)} gzipped, ${megabytes(raw)} as it is`);
  if (gzipped > BUDGET_BYTES) {
    console.error(`${backend} is over the budget of ${megabytes(BUDGET_BYTES)}`);
    process.exitCode = 1;
  }
}
