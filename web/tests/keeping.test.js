// What a browser keeps: settings and pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BACKENDS, HOLE, openTab, until } from "./harness.js";

const PANEL_SIZED = { site: "e2e", viewport: { width: 380, height: 420 } };

const stored = (tab) => tab.page.evaluate(() => ({ ...localStorage }));

test("only what is chosen in the panel is kept, and a link beats it", async (t) => {
  const tab = await openTab(t, "webgl2", PANEL_SIZED);
  await tab.visit("?seed=1&paused&quality=low&speed=fast&motion=reduced");
  await tab.press("i", "e");
  await tab.click("Speed: Slow");
  await tab.click("Frame cap: 30");
  await until("both apply", async () => (await tab.saved()).fps === "30");
  assert.deepEqual(await stored(tab), { "yonder.speed": "slow", "yonder.fps": "30" });

  await tab.page.evaluate(() => Object.assign(localStorage, { "yonder.sound": "false", "yonder.only": "moons" }));
  await tab.visit("?seed=2&paused&fps=24&sound=on");
  const saved = await until("the new trip runs", async () => (await tab.saved()).seed === "00000002" && tab.saved());
  assert.deepEqual([saved.speed, saved.fps, saved.sound, saved.captions], ["slow", "24", "false", "true"]);
  await until("the bad value is mentioned", async () => /saved settings, only/.test(await tab.spoken()));
});

test("the address drops what is chosen otherwise, and a reload takes what another tab saved", async (t) => {
  // The hooks change the address, so this takes place on the production site, which does not list its controls.
  const guide = await openTab(t, "webgl2", PANEL_SIZED);
  await guide.visit("?paused&quality=low");
  await guide.press("e");
  const slow = await guide.find("Speed: Slow");
  await guide.page.close();

  const tab = await openTab(t, "webgl2", { viewport: PANEL_SIZED.viewport });
  await tab.visit("?seed=1&paused&quality=low&speed=fast");
  await tab.press("i", "e");
  await until("the panel shows", () => tab.isCovered([slow[0], slow[1] - 21, 40, 4]));
  await tab.click(slow);
  await until("speed goes", async () => (await tab.address()) === "?seed=00000001&paused&quality=low");

  await tab.page.evaluate(() => Object.assign(localStorage, { "yonder.fps": "30", "yonder.speed": "normal" }));
  await tab.page.reload();
  await tab.flying();
  const { fps, speed, captions } = await tab.saved();
  assert.deepEqual([fps, speed, captions], ["30", "normal", "false"]);
});

test("a link opened in the same tab undoes neither a mute nor reduced motion", async (t) => {
  const tab = await openTab(t, "webgl2", { site: "e2e" });
  const choices = async () => ((saved) => [saved.seed, saved.sound, saved.motion, saved.captions])(await tab.saved());
  await tab.visit("?seed=1&paused&sound=off");
  await tab.visit("?seed=2&paused");
  assert.deepEqual(await choices(), ["00000002", "true", "auto", "true"], "a link's own mute goes with it");
  await tab.press("m", "r", "i");
  await tab.visit("?seed=3&paused&sound=on&motion=full");
  assert.deepEqual(await choices(), ["00000003", "false", "reduced", "true"]);
});

test("every setting that the first release stored still applies", async (t) => {
  const kept = JSON.parse(readFileSync("../tests/data/0.1.0/local-storage.json"));
  const tab = await openTab(t, "webgl2", { site: "e2e" });
  await tab.page.addInitScript((kept) => Object.assign(localStorage, kept), kept);
  await tab.visit("?paused");
  const running = await tab.saved();
  for (const [key, value] of Object.entries(kept)) assert.equal(running[key.replace("yonder.", "")], value, key);
});

function refuseStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("off", "SecurityError");
    },
  });
}

test("without storage a setting lasts for the visit, and the page says so once", async (t) => {
  const tab = await openTab(t, "webgl2", { ...PANEL_SIZED, init: refuseStorage });
  await tab.visit("?seed=1&paused&quality=low");
  await tab.press("e");
  for (const [control, speed] of [["Speed: Slow", "slow"], ["Speed: Fast", "fast"]]) {
    await tab.click(control);
    await until(`it is ${speed}`, async () => (await tab.refreshes(1), (await tab.saved()).speed === speed));
  }
  assert.equal((await tab.spoken()).filter((line) => line.includes("last only until")).length, 1);
});

for (const backend of BACKENDS) {
  test(`${backend}: S downloads the view without controls, with its link`, async (t) => {
    const tab = await openTab(t, backend, { site: "e2e", viewport: { width: 202, height: 120 } });
    await tab.visit(`${HOLE}&paused&quality=high`);
    await tab.showsHole();
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("s")]);
    assert.equal(download.suggestedFilename(), "yonder-00000001-10.5.png");
    assert.doesNotMatch(String(await tab.spoken()), /saved/i, "the page cannot know that");
    const file = readFileSync(await download.path());
    assert(file.includes(`Comment\0${tab.base}${HOLE}`));
    const { width, height, data } = PNG.sync.read(file);
    const pixels = Array.from({ length: width * height }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
    assert.deepEqual([width, height], [202, 120]);
    assert(pixels.filter(([red, , blue]) => red > 120 && red > blue + 30).length > 200);
    assert(pixels.filter(([red, green, blue]) => red + green + blue === 0).length > 4000, "no bar covers the sky");
  });
}
