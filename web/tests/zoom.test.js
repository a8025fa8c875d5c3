// Leaving the voyage: the wheel and pinches, the data that is fetched, and the chirp.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, HOLE, openTab, server, until } from "./harness.js";

const NOON = "&paused&captions=off&utc=2026-06-01T20:00";

const depth = async (tab) => Number((await tab.saved()).depth);
const reaches = (tab, wanted) => until(`the depth is ${wanted}`, async () => (await depth(tab)) === wanted);
const fetched = (tab) => tab.requests.flatMap((url) => url.match(/zoom-([a-z-]+)-\w+\./)?.[1] ?? []).sort();

/** What tells each stop from the others, and the least share of the frame that it takes up. */
const SIGNS = [
  [([red, , blue]) => red > 170 && red > blue + 15, 0.002],
  [([red, , blue]) => blue > 30 && blue > red + 12, 0.0005],
  [([red, , blue]) => blue > 80 && blue > red + 30, 0.04],
  [([red, green, blue]) => green > 50 && green > red && green > blue + 20, 0.08],
  [([red, , blue]) => red > 110 && red > blue + 25, 0.15],
];

for (const backend of BACKENDS) {
  test(`${backend}: the wheel leaves the voyage, and every stop is drawn from data fetched only then`, async (t) => {
    const tab = await openTab(t, backend, { viewport: { width: 192, height: 108 } });
    await tab.visit(`${HOLE}${NOON}&motion=reduced`);
    await tab.showsHole();
    assert.deepEqual(fetched(tab), []);
    for (const stop of [4, 3, 2, 1, 0]) {
      await tab.page.mouse.move(9, 9);
      await tab.page.mouse.wheel(0, 120);
      await reaches(tab, stop);
      await tab.idle();
      const [isSign, share] = SIGNS[stop];
      await until(`stop ${stop} shows`, async () => (await tab.share(isSign)) > share);
      if (stop === 4) assert.deepEqual(fetched(tab), ["ephemeris"]);
    }
    assert.equal(await tab.copy(), `${tab.base}${HOLE}&depth=0&utc=2026-06-01T20:00:00Z`);
    assert.equal((await tab.spoken()).filter((line) => line.startsWith("Zoom")).at(-1), "Zoom: Milky Way.");
  });
}

function listen() {
  window.sounds = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.sounds.push(this.buffer.duration);
    start.call(this);
  };
}

test("failed data holds the camera and can be retried; pinches, the date field and the chirp work", async (t) => {
  const settings = { site: "e2e", init: listen, hasTouch: true, expectedErrors: /Failed to load resource/ };
  const tab = await openTab(t, "webgl2", settings);
  server.intercept = (request, response) => request.url.includes("zoom-") && (response.writeHead(503).end(), true);
  await tab.visit(`${HOLE}${NOON}&depth=earth`);
  await until("it says why", async () => (await tab.spoken()).some((line) => line.includes("could not be loaded")));
  await tab.showsHole();
  assert.equal(await depth(tab), 2, "a reload would still go there");

  server.intercept = undefined;
  const devtools = await tab.page.context().newCDPSession(tab.page);
  for (const [type, reach] of [["touchStart", 80], ["touchMove", 62], ["touchMove", 48], ["touchEnd", 0]]) {
    const touchPoints = reach ? [-1, 1].map((side) => ({ x: 160 + side * reach, y: 20 })) : [];
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await reaches(tab, 4);

  await tab.press("d");
  const field = tab.page.getByLabel("The date of the sky");
  await field.fill("2051-01-01");
  await tab.press("Enter");
  await tab.page.getByText("1950 to 2050").waitFor();
  await field.clear();
  await tab.press(..."1999-12-31 23:59", "Enter");
  assert.equal(await tab.copy(), `${tab.base}${HOLE}&depth=4&utc=1999-12-31T23:59:00Z`);

  const sounds = () => tab.page.evaluate(() => window.sounds.map(Math.round));
  assert.deepEqual(await sounds(), []);
  await tab.press("g");
  await tab.press("m");
  await tab.press("g");
  assert.deepEqual(await sounds(), [6]);
});
