// Yonder in another page's iframe, and with no controls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOLE, openTab, server, until } from "./harness.js";

/** Opens a long page with Yonder at its top, and returns Yonder's frame. */
async function embed(tab, query, attributes = "") {
  const frame = `<iframe ${attributes} src="./${query}" style="border: 0; width: 240px; height: 135px"></iframe>`;
  const page = `<link rel="icon" href="data:,"><body style="margin: 0; height: 9000px; background: #000">${frame}`;
  server.intercept = (request, response) => {
    // A sandboxed frame has no origin, so even its own files are another's.
    response.setHeader("access-control-allow-origin", "*");
    return request.url === "/host" && response.writeHead(200, { "content-type": "text/html" }).end(page);
  };
  await tab.page.goto(`${tab.base}host`);
  const yonder = tab.page.frames()[1];
  await yonder.waitForSelector("#status", { state: "hidden" });
  return yonder;
}

/** Turns the wheel over the frame, and says whether the host page scrolled. */
async function scrollsHost(tab) {
  await tab.page.mouse.move(60, 30);
  await tab.page.mouse.wheel(0, 20);
  await tab.refreshes(30);
  return tab.page.evaluate(() => [scrollY > 0, scrollTo(0, 0)][0]);
}

const seedOf = (frame) => frame.evaluate(() => new URLSearchParams(location.search).get("seed"));

test("in an iframe the wheel and keys are the host's until a click", async (t) => {
  const tab = await openTab(t, "webgl2");
  const yonder = await embed(tab, `${HOLE}&paused`);
  assert(await scrollsHost(tab));
  await tab.press("Tab", "n");
  assert.equal(await seedOf(yonder), "00000001");

  await tab.page.mouse.click(60, 10);
  await tab.press("n", "ArrowDown");
  assert(!(await scrollsHost(tab)) && (await seedOf(yonder)) !== "00000001");
  await tab.page.mouse.click(300, 170);
  assert(await scrollsHost(tab));
});

test("it flies on where storage, the clipboard and fullscreen are all blocked", async (t) => {
  const tab = await openTab(t, "webgl2", { expectedErrors: /permissions policy/i });
  const yonder = await embed(tab, `${HOLE}&paused`, 'sandbox="allow-scripts"');
  await tab.page.mouse.click(60, 10);
  await tab.press("f", "m", "c");
  await until("the link is shown", async () => (await yonder.locator("#link").inputValue()) === tab.base + HOLE);
  await tab.press("Escape", "ArrowRight");
  await yonder.getByText("Ahead: Elirnia").waitFor({ state: "attached" });
});

test("with controls off there is no bar and no input", async (t) => {
  const tab = await openTab(t, "webgl2");
  const yonder = await embed(tab, `${HOLE}&paused&controls=off`);
  await tab.showsHole();
  await tab.page.mouse.click(60, 10);
  await tab.press("n", "?");
  assert(await scrollsHost(tab));
  assert(!(await tab.isCovered([60, 40, 120, 70])) && (await seedOf(yonder)) === "00000001");
});

test("a sign with controls off shows no cursor", async (t) => {
  const tab = await openTab(t, "webgl2", { site: "e2e" });
  await tab.visit("?paused&controls=off");
  await tab.refreshes(3);
  assert.equal(await tab.page.locator("canvas").evaluate((canvas) => canvas.style.cursor), "none");
});
