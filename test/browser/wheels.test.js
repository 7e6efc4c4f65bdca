import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const call = (...args) => browser.call('/test/browser/pages/wheels.js', ...args);
const [RADIUS, WIDTH, PIXEL] = [0.35, 0.24, 0.004];
const EDGE = (2 * Math.PI * RADIUS) / 48;

test.each(['basic', 'ShaderMaterial'])(
  'a tire lies flat on the ground and bulges, with a %s material',
  async (name) => {
    const { deflection, bottom, top, patch, widths } = await call('outline', name);
    expect(Math.abs(bottom)).toBeLessThan(PIXEL);
    expect(Math.abs(top - (2 * RADIUS - deflection))).toBeLessThan(1.5 * PIXEL);
    // The chord of a circle that is cut off by the deflection, less what the mesh's edges round off.
    const chord = 2 * Math.sqrt(RADIUS ** 2 - (RADIUS - deflection) ** 2);
    expect(patch).toBeGreaterThan(chord - 2 * EDGE);
    expect(patch / chord).toBeLessThan(1.1);
    expect(widths[0]).toBeGreaterThan(WIDTH + 0.02);
    expect(widths[1]).toBeLessThan(WIDTH + PIXEL);
  },
);

test('a tire wraps around a curb that it would sink 9 cm into', async () => {
  const { intoCurb } = await call('outline', 'basic', { x: 0.13, height: 0.14 });
  expect(intoCurb).toBeGreaterThan(-PIXEL);
  expect(intoCurb).toBeLessThan(0.015);
});

test("dirt is drawn in its surface's color behind the wheel, with no slot, and a wash leaves no trace", async () => {
  const { behind, ahead, above, tire, ...rest } = await call('dirt');
  expect(behind).toBeGreaterThan(0.8);
  expect(tire).toBeGreaterThan(0.9);
  expect(Math.max(ahead, above)).toBeLessThan(0.05);
  expect(rest).toEqual({ left: 0, slots: 0, textures: [0, 1, 0] });
});

test("each kind of three.js's materials draws dirty, on a panel and on a tire", async () => {
  for (const red of await call('materials')) expect(red).toBeGreaterThan(500);
});
