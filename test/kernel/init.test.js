import { readFileSync } from 'node:fs';
import { createDestruction, fracture, init, slice } from 'spall';
import { expect, test } from 'vitest';
import { box } from '../support/shapes.js';

// One test, since a module is loaded only once.
test('calls before init are refused, a failed load can be tried again, and a second load is free', async () => {
  const notReady = expect.objectContaining({ code: 'init/not-ready' });
  expect(() => fracture(box())).toThrow(notReady);
  expect(() => slice(box(), { normal: [0, 1, 0], point: [0, 0, 0] })).toThrow(notReady);
  const { default: rapier } = await import('@dimforge/rapier3d-compat');
  await rapier.init();
  expect(() => createDestruction({ rapier, world: new rapier.World({ x: 0, y: 0, z: 0 }) })).toThrow(notReady);

  await expect(init({ wams: 1 })).rejects.toMatchObject({ code: 'options/unknown' });
  await expect(init({ wasm: new Uint8Array(8) })).rejects.toMatchObject({ code: 'init/failed' });
  await expect(init({ wasm: 'no-such-file.wasm' })).rejects.toMatchObject({ code: 'init/failed' });

  const file = new URL('../../wasm/spall_bg.wasm', import.meta.url);
  await Promise.all([init({ wasm: file }), init({ wasm: readFileSync(file) })]);
  const asset = fracture(box());
  await init();
  expect(asset.leaves[0].mesh.indices.length).toBeGreaterThan(0);
});
