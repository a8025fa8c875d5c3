// The frame cap's arithmetic, on simulated displays.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../src/pacer.js";

/** The refreshes, by number, on which frames are drawn once the pacer has settled. */
function drawn(pacer, hertz, { from = 0, roundTo = 0.1 } = {}) {
  const numbers = Array.from({ length: 1200 }, (_, number) => number);
  const time = (number) => Math.round((from + (1000 * number) / hertz) / roundTo) * roundTo;
  return numbers.filter((number) => pacer.step(time(number)) !== undefined && number > 200);
}

const gaps = (numbers) => [...new Set(numbers.slice(1).map((number, i) => number - numbers[i]))];

test("no display makes it pass the cap by more than 3%, and frames are evenly spaced", () => {
  for (const hertz of [30, 50, 59.94, 60, 62, 75, 90, 100, 119.88, 120, 144, 165, 240, 360, 500]) {
    for (const cap of [10, 24, 30, 60, 120, 240]) {
      for (const roundTo of [0.1, 1]) {
        const spacings = gaps(drawn(new Pacer(cap), hertz, { roundTo }));
        const label = `${hertz} Hz, cap ${cap}: every ${spacings}`;
        assert(spacings.length === 1 && hertz / spacings[0] <= 1.03 * cap, label);
        assert(hertz / (spacings[0] - 1) > cap, `${label}, and the next faster pace would have done`);
      }
    }
  }
});

test("the governor is told the real interval, but a slow GPU does not pass for a slow display", () => {
  const rates = [30, 50, 60, 75, 90, 100, 144].map((hertz) => {
    const pacer = new Pacer(60);
    drawn(pacer, hertz);
    return Math.round(2 / pacer.interval) / 2;
  });
  assert.deepEqual(rates, [48, 50, 60, 37.5, 45, 50, 48]);
});

test("callbacks that come late do not pass for a faster display", () => {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const sometimes = (share, milliseconds) => () => (random() < share ? milliseconds : 0);
  for (const [hertz, lateness] of [[60, sometimes(0.05, 12)], [60, sometimes(0.1, 10)], [120, () => 5 * random()]]) {
    const pacer = new Pacer(60);
    const times = Array.from({ length: 60 * hertz }, (_, number) => (1000 * number) / hertz + lateness());
    const rate = times.filter((time) => pacer.step(time) !== undefined).length / 60;
    assert(rate > 57 && rate < 61.8, `${rate} at ${hertz} Hz`);
  }
});

test("a window moved to another display follows its rate", () => {
  const pacer = new Pacer(60);
  assert.deepEqual(gaps(drawn(pacer, 240)), [4]);
  assert.deepEqual(gaps(drawn(pacer, 60, { from: 5000 })), [1]);
  assert.deepEqual(gaps(drawn(pacer, 120, { from: 25_000 })), [2]);
});

test("steps add up to the time that has passed, and a restart covers none", () => {
  const pacer = new Pacer(60);
  const steps = [0, 7, 14, 21, 28, 90, 97, 104, 111].map((time) => pacer.step(time) ?? 0);
  assert.equal(steps.reduce((sum, step) => sum + step).toFixed(3), "0.111");
  pacer.restart();
  assert.equal(pacer.step(60_000), 0);
});
