// From the black page to the first picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, GIANT, SITE, openTab, server, until } from "./rig.js";

test("both backends download only their own bundle and replay the same encounters", async (t) => {
  const pictures = [];
  for (const backend of BACKENDS) {
    await t.test(backend, async (t) => {
      const tab = await openTab(t, backend);
      await tab.visit(`${GIANT}&paused`);
      await tab.showsGiant();
      assert.equal(await tab.backend(), backend);
      const files = tab.requests.map((url) => url.slice(tab.base.length).replace(/-\w+|\?.*/, ""));
      assert.deepEqual(files.sort(), ["", "loader.js", `${backend}.js`, `${backend}.wasm`]);

      // One planet for each recipe. At this size the picture stops changing well before the bake ends.
      for (let leg = 2; leg <= 4; leg++) {
        let last = "";
        await until("the picture settles", async () => {
          await tab.refreshes(6);
          const [before, pixels] = [last, await tab.pixels()];
          last = String(pixels);
          return last === before && pixels.filter(([red]) => red > 50).length > 500;
        });
        pictures.push(await tab.pixels());
        await tab.press("ArrowRight");
      }
      // As `yonder log --seed 1 --at 2` lists them.
      assert.deepEqual(await tab.spoken(), [
        "Ahead: Tethara, azure gas giant.",
        "Ahead: Tesor, icy dwarf.",
        "Ahead: Shesae, ringed exotic world.",
        "Ahead: Mezatos, volcanic world.",
      ]);
    });
  }
  for (let leg = 0; leg < 3; leg++) {
    const [a, b] = [pictures[leg].flat(), pictures[leg + 3].flat()];
    assert(a.filter((value, i) => Math.abs(value - b[i]) > 6).length < 0.005 * a.length, `picture ${leg}`);
  }
});

test("the black page shows the real progress of the download", async (t) => {
  const tab = await openTab(t, "webgl2");
  let sendRest;
  server.intercept = (request, response) => {
    if (!request.url.endsWith(".wasm")) return false;
    const wasm = readFileSync(join(SITE, request.url));
    response.write(wasm.subarray(0, wasm.length * 0.4));
    sendRest = () => response.end(wasm.subarray(wasm.length * 0.4));
    return true;
  };
  await tab.page.goto(tab.base);
  const progress = () => tab.page.getByRole("progressbar").evaluate((bar) => bar.value);
  await until("the bar stands at 40%", async () => (await progress()).toFixed(2) === "0.40");
  assert((await tab.share((pixel) => Math.max(...pixel) === 0)) > 0.95);
  sendRest();
  await tab.flying();
});

test("a failed download says so, and a retry works", async (t) => {
  const tab = await openTab(t, "webgl2", { expectedErrors: /Failed to load resource/ });
  const faults = [
    [/loader/, (response) => response.writeHead(404).end()],
    [/webgl2.*js/, (response) => response.writeHead(503).end()],
    [/wasm/, (response) => response.end("<h1>Please log in to this network</h1>")],
    [/wasm/, (response) => response.write("\0asm", () => response.destroy())],
  ];
  for (const [file, fault] of faults) {
    server.intercept = (request, response) => file.test(request.url) && (fault(response), true);
    await tab.page.goto(tab.base + GIANT);
    await tab.page.getByRole("alert").getByText("could not be downloaded").waitFor();
  }
  server.intercept = undefined;
  await tab.page.getByRole("button", { name: "Try again" }).press("Enter");
  await tab.showsGiant();
});

test("with neither backend it says so and downloads no bundle", async (t) => {
  const tab = await openTab(t, "none");
  await tab.page.goto(tab.base);
  await tab.page.getByRole("alert").getByText("neither WebGPU nor WebGL 2").waitFor();
  assert(await tab.page.getByRole("button", { name: "Try again" }).isVisible());
  assert.equal(tab.requests.length, 2);
});
