import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const call = (...args) => browser.call('/test/browser/pages/dents.js', ...args);

test.each([
  ['onBeforeCompile', { lengthAxis: 'x' }],
  ['onBeforeCompile', { lengthAxis: 'z', isInstanced: true }],
  ['ShaderMaterial', { lengthAxis: 'z' }],
])("the shader and displacementAt agree within 2 mm, through the user's %s, with %j", async (probe, options) => {
  const { error, deepest } = await call('agreement', probe, options);
  expect(deepest).toBeGreaterThan(0.2);
  expect(error).toBeLessThan(0.002);
});

test.each([
  ['normals', 'nested'],
  ['normals', 'rigged'],
  ['shadow', 'DirectionalLight'],
  ['shadow', 'PointLight'],
])('a dented car and its dented mesh have the same %s (%s)', async (...args) => {
  const { changed, wrong, left } = await call(...args);
  expect(changed).toBeGreaterThan(150);
  expect(wrong).toBeLessThan(0.03 * changed);
  expect(left).toBe(0);
});

test('scratches show in the paint, and only where they are', async () => {
  const { scratched, elsewhere } = await call('scratches');
  expect(scratched).toBeGreaterThan(30);
  expect(elsewhere).toBe(0);
});

test("each kind of three.js's materials draws dented", async () => {
  for (const lit of await call('materials')) expect(lit).toBeGreaterThan(2000);
});

test('only changed slots reach the GPU, and dispose frees all that was put there', async () => {
  const { sent, start, dented, end } = await call('traffic');
  expect(sent).toEqual([3 * 16 * 8 * 8, 0, 16 * 8 * 8]);
  expect(dented.textures).toBe(start.textures + 1);
  expect(end).toEqual(start);
});
