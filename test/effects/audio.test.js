import { expect, test } from 'vitest';
import { SUBSTANCES } from '../../ts/settings/substances.ts';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const NAMES = Object.keys(SUBSTANCES);

// One page serves all the tests.
let measures;
function measure() {
  measures ??= browser.call('/test/effects/pages/audio.js', 'measure', NAMES);
  return measures;
}

test.each(['hit', 'break', 'crumble'])('each substance has a %s of its own', async (event) => {
  const sounds = (await measure()).sounds[event];
  for (const [index, first] of NAMES.entries()) {
    const { peak, spectrum } = sounds[first];
    expect(peak).toBeGreaterThan(0.1);
    expect(peak).toBeLessThan(0.9);
    for (const second of NAMES.slice(0, index)) {
      const moved = spectrum.reduce((sum, share, band) => sum + Math.abs(share - sounds[second].spectrum[band]) / 2, 0);
      expect.soft(moved, `The share of energy in other octaves, ${first} against ${second}`).toBeGreaterThan(0.15);
    }
  }
});

test('a storm at the ear does not clip, even with no cap on the sounds of a step', async () => {
  for (const { peak, nearLimit } of (await measure()).storms) {
    expect(peak).toBeGreaterThan(0.4);
    expect(peak).toBeLessThan(0.98);
    expect(nearLimit).toBeLessThan(0.001);
  }
});

test("a game's own sound comes from where it happens, and a loop ends when it is not renewed", async () => {
  const { near, far, quiet, right, turnedAround, loop } = (await measure()).levels;
  expect(near[0]).toBeCloseTo(near[1]);
  expect(far[0] / near[0]).toBeCloseTo(5 / 50, 1);
  expect(quiet[0] / near[0]).toBeCloseTo(0.5, 1);
  expect(right[1]).toBeGreaterThan(10 * right[0]);
  expect(turnedAround[0]).toBeGreaterThan(10 * turnedAround[1]);
  expect(loop[0]).toBeGreaterThan(0.03);
  expect(loop[1]).toBe(0);
});
