// Fails if a site holds any of the hooks that the `e2e` Cargo feature adds.
// Usage: node check-production.js SITE

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const HOOKS = ["e2e-kind", "e2e-cruise", "e2e-counts", "e2e-coarse", "e2e-bench", "e2e-controls", "e2e-leak"];

const site = process.argv[2];
for (const name of readdirSync(site)) {
  const content = readFileSync(join(site, name));
  for (const hook of HOOKS.filter((each) => content.includes(each))) {
    console.error(`${name} holds the test hook ${hook}`);
    process.exitCode = 1;
  }
}
