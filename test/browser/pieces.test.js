import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const call = (...args) => browser.call('/test/browser/pages/pieces.js', ...args);

function expectPiecesToMatchTheWhole({ bodies, wasHidden, changed, wrong }) {
  expect(bodies).toBe(20);
  expect(wasHidden).toBe(true);
  expect(changed).toBeGreaterThan(1000);
  expect(wrong).toBeLessThan(0.02 * changed);
}

test.each(['texture', 'onBeforeCompile', 'ShaderMaterial'])("moved pieces keep the user's %s", async (name) => {
  expectPiecesToMatchTheWhole(await call('surface', name));
});

test.each(['DirectionalLight', 'PointLight'])('the shadows of pieces move with them under a %s', async (name) => {
  expectPiecesToMatchTheWhole(await call('shadow', name));
});

test('dispose frees the geometries and textures that the view put on the GPU', async () => {
  const { start, rounds, end } = await call('gpuMemory');
  for (const { broken, cleared } of rounds) {
    expect(broken.geometries).toBeGreaterThan(start.geometries);
    expect(broken.textures).toBeGreaterThan(start.textures);
    expect(cleared).toEqual({ geometries: start.geometries, textures: rounds[0].cleared.textures });
  }
  expect(end).toEqual(start);
});

test('as pieces come and go, the GPU is told of every change, and the same few buffers serve', async () => {
  const { wrong, emptyFrames, geometries } = await call('churn', 100);
  expect(wrong).toBe(0);
  expect(emptyFrames).toBeGreaterThanOrEqual(5);
  expect(geometries).toBeLessThan(10);
});
