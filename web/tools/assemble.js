// Turns wasm-bindgen's output into a static site.
// Usage: node assemble.js BINDINGS SITE, where BINDINGS has a folder for each backend.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";

const [bindings, site] = process.argv.slice(2);
const web = join(import.meta.dirname, "..");

/**
 * Writes a file named after its content, so that a new deployment cannot mix with a cached one.
 * @param {string} stem
 * @param {string} extension
 * @param {string | Buffer} content
 */
function publish(stem, extension, content) {
  const name = `${stem}-${createHash("sha256").update(content).digest("hex").slice(0, 12)}.${extension}`;
  writeFileSync(join(site, name), content);
  return name;
}

/**
 * @param {Backend} backend
 * @returns {BundleFiles}
 */
function publishBundle(backend) {
  const wasm = readFileSync(join(bindings, backend, "yonder_bg.wasm"));
  // The glue keeps its instance in variables of its own. Inside a function it can be run again,
  // and a failed instance can be collected.
  const script = readFileSync(join(bindings, backend, "yonder.js"), "utf8");
  const glue = transformSync(`export function makeGlue() {\n${script}\nreturn wasm_bindgen;\n}`, { minify: true });
  return { glue: publish(backend, "js", glue.code), wasm: publish(backend, "wasm", wasm), bytes: wasm.length };
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
const bundles = { webgpu: publishBundle("webgpu"), webgl2: publishBundle("webgl2") };
const assets = join(web, "../assets/zoom");
const data = readdirSync(assets).filter((name) => /\.(bin|jpg)$/.test(name)).map((name) => {
  const [stem, extension] = name.split(".");
  return [name, publish(`zoom-${stem}`, extension, readFileSync(join(assets, name)))];
});
const [loader] = buildSync({
  entryPoints: [join(web, "src/main.js")],
  define: { BUNDLES: JSON.stringify(bundles), DATA: JSON.stringify(Object.fromEntries(data)) },
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
}).outputFiles;
const page = readFileSync(join(web, "index.html"), "utf8");
// The loader is part of the page, since nothing could retry its own download.
writeFileSync(join(site, "index.html"), page.replace("LOADER", () => loader.text));
