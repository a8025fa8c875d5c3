// The canvas, the frame cap, and every way of using the controls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, HOLE, fakeDisplay, openTab, until } from "./harness.js";

const CRUISE = "?seed=00000001&at=10";

test("the cap holds on fast displays while the mouse moves, at one travel speed", async (t) => {
  const tab = await openTab(t, "webgl2", { site: "e2e", init: [fakeDisplay] });
  await tab.visit(`${CRUISE}&paused`);
  // Pausing by hand ends the hold on a given moment.
  await tab.press("Space", "Space");
  const paces = [];
  for (const [hertz, nth] of [[240, 4], [144, 3], [120, 2], [75, 2], [60, 1], [59.94, 1]]) {
    const { gaps, pace } = await tab.page.evaluate((hertz) => {
      const canvas = document.querySelector("canvas");
      const frames = () => JSON.parse(sessionStorage["e2e-counts"]).frames;
      const key = (key, code) => dispatchEvent(new KeyboardEvent("keydown", { key, code }));
      const at = () => {
        document.dispatchEvent(new Event("visibilitychange"));
        window.refresh(0);
        return Number(new URLSearchParams(JSON.parse(sessionStorage.yonder).snapshot).get("at"));
      };
      const refreshesToNextFrame = () => {
        const before = frames();
        let count = 0;
        for (; frames() === before; count++) {
          canvas.dispatchEvent(new PointerEvent("pointermove", { isPrimary: true, clientX: count, clientY: 9 }));
          window.refresh(1000 / hertz);
        }
        return count;
      };
      // Paused, on a canvas with no size, the pacer learns the display without drawing.
      canvas.style.width = "0";
      for (let i = 0; i < 100; i++) window.refresh(1000 / hertz);
      canvas.style.width = "";
      const from = at();
      key(" ", "Space");
      const gaps = Array.from({ length: 6 }, refreshesToNextFrame);
      const pace = (at() - from) / (gaps.reduce((sum, gap) => sum + gap) / hertz);
      key(" ", "Space");
      refreshesToNextFrame();
      return { gaps, pace };
    }, hertz);
    assert.deepEqual(gaps, Array(6).fill(nth), `${hertz} Hz`);
    paces.push(pace);
  }
  assert(paces[0] > 0 && paces.every((pace) => Math.abs(pace / paces[0] - 1) < 1e-3), String(paces));
});

for (const backend of BACKENDS) {
  test(`${backend}: the canvas follows size, rotation and pixel ratio, up to 2`, async (t) => {
    const tab = await openTab(t, backend, { viewport: null });
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const emulate = (width, height, deviceScaleFactor) =>
      devtools.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
    await emulate(320, 180, 1);
    await tab.visit(`${HOLE}&paused`);
    for (const [width, height, ratio, size] of [
      [200, 120, 1.5, "300,180"],
      [120, 200, 3, "240,400"],
      [300, 170, 1, "300,170"],
    ]) {
      await emulate(width, height, ratio);
      const measure = () => tab.page.locator("canvas").evaluate((canvas) => `${canvas.width},${canvas.height}`);
      await until(`the canvas is ${size}`, async () => (await measure()) === size);
    }
    await tab.showsHole();
  });

  test(`${backend}: the overlay, help and fullscreen answer to keys`, async (t) => {
    const tab = await openTab(t, backend, { viewport: { width: 400, height: 300 } });
    await tab.visit(`${CRUISE}&paused&overlay`);
    const [overlay, help] = [[280, 22, 90, 60], [45, 55, 25, 80]];
    await until("the overlay shows", () => tab.isCovered(overlay));
    await until("it has text", async () => (await tab.share(([red]) => red > 150, overlay)) > 0.02);
    await tab.press("p", "Control+p");
    await until("P hides it", async () => !(await tab.isCovered(overlay)));
    await tab.press("?");
    await until("? shows help", () => tab.isCovered(help));
    await tab.press("Escape");
    await until("Esc closes it", async () => !(await tab.isCovered(help)));

    const isFullscreen = () => tab.page.evaluate(() => Boolean(document.fullscreenElement));
    await tab.press("f");
    await until("F enters fullscreen", isFullscreen);
    await tab.press("f");
    await until("F leaves it", async () => !(await isFullscreen()));
  });
}

const PHONE = { site: "e2e", viewport: { width: 360, height: 320 }, hasTouch: true, isMobile: true };

test("on a phone a tap shows the controls, which fit and have 44 px targets", async (t) => {
  const tab = await openTab(t, "webgl2", PHONE);
  await tab.visit(`${CRUISE}&paused`);
  const bar = [40, 220, 280, 70];
  const tap = async (x, y) => {
    await tab.page.touchscreen.tap(x, y);
    await tab.refreshes(3);
  };
  const isPaused = (wanted) => until(`paused is ${wanted}`, async () => (await tab.saved()).paused === String(wanted));
  const showControls = () => until("the controls show", async () => (await tap(180, 60), tab.isCovered(bar)));

  await showControls();
  const [x, y] = await tab.find("Pause or fly on");
  await tab.resting();
  assert(!(await tab.isCovered(bar)), "they hide");
  await tap(x, y);
  await until("a tap shows them", () => tab.isCovered(bar));
  for (const left of [0, 356]) assert(!(await tab.isCovered([left, 220, 4, 70])), "the bar is inside the screen");
  await isPaused(true);

  for (const [corner, wanted] of [[-21, false], [21, true]]) {
    await showControls();
    await tap(180, 60);
    await tap(x + corner, y + corner);
    await isPaused(wanted);
  }
  await showControls();
  await tap(180, 60);
  await tap(...(await tab.find("Fullscreen")));
  await until("the button enters fullscreen", () => tab.page.evaluate(() => Boolean(document.fullscreenElement)));
});

test("a second finger calls off a press", async (t) => {
  const tab = await openTab(t, "webgl2", PHONE);
  await tab.visit(`${CRUISE}&paused`);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await tab.press("x");
  const [x, y] = await tab.find("New trip");
  const onNewTrip = { id: 0, x, y };
  const seedAfter = async (...touches) => {
    await until("the controls show", async () => (await tab.press("x"), tab.isCovered([40, 220, 280, 70])));
    await tab.press("x");
    for (const touchPoints of touches) await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tab.refreshes(4);
    return new URLSearchParams(await tab.address()).get("seed");
  };
  assert.equal(await seedAfter([onNewTrip], [onNewTrip, { id: 1, x: 200, y: 80 }]), "00000001");
  assert.notEqual(await seedAfter([onNewTrip]), "00000001");
});

test("where there is no fullscreen, its button is gone", async (t) => {
  const init = () => Object.defineProperty(document, "fullscreenEnabled", { value: false });
  const tab = await openTab(t, "webgl2", { ...PHONE, init });
  await tab.visit(`${CRUISE}&paused`);
  await until("the controls show", async () => (await tab.press("f"), tab.isCovered([40, 220, 280, 70])));
  await tab.press("f");
  const controls = await tab.controls();
  assert(!("Fullscreen" in controls));
  await tab.page.touchscreen.tap(...controls.Help);
  await until("help, the last button, opens", () => tab.isCovered([150, 50, 120, 30]));
  assert.equal(await tab.page.evaluate(() => document.fullscreenElement), null);
});

test("reduced motion is followed live, and a link cannot override it", async (t) => {
  const tab = await openTab(t, "webgl2", { site: "e2e", viewport: { width: 480, height: 270 } });
  await tab.visit(`${CRUISE}&paused&motion=full&quality=high`);
  const lit = () => tab.share(([red]) => red > 4, [330, 0, 150, 140]);
  let last;
  const streaked = await until("it has faded in", async () => {
    await tab.refreshes(4);
    return last === (last = await lit()) && last;
  });
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
  await until("the streaks go", async () => (await lit()) < 0.5 * streaked);
  await tab.page.emulateMedia({ reducedMotion: "no-preference" });
  await until("they come back", async () => (await lit()) === streaked);
});

test("on WebGL2 the page times frames for the overlay where the browser can", async (t) => {
  // The flags that bring WebGPU also bring the timer extension.
  const init = () => {
    Object.defineProperty(navigator, "gpu", { value: undefined });
    const { getQueryParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getQueryParameter = function (query, name) {
      const answer = getQueryParameter.call(this, query, name);
      if (name === this.QUERY_RESULT) window.nanoseconds = answer;
      return answer;
    };
  };
  const tab = await openTab(t, "webgpu", { site: "e2e", init });
  await tab.visit(`${CRUISE}&paused&overlay`);
  assert.equal(await tab.backend(), "webgl2");
  await until("a frame has been timed", () => tab.page.evaluate(() => window.nanoseconds > 0));
});
