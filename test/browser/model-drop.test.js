import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { ASSETS } from '../support/shared-assets.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

async function expectModelToBreak({ page, advance, render, stateOf, message }, name) {
  expect(await message()).toContain(`${name}: ready`);
  await advance(1);
  expect((await stateOf('model')).bodies).toBe(1);
  await page.evaluate(() => stage.level.destruction.impact({ position: [0, 0.5, 0], radius: 3, energy: 1e6 }));
  await advance(1);
  expect((await stateOf('model')).bodies).toBeGreaterThan(10);
  await render();
}

test('a dropped GLB breaks, and a bad file is refused in plain text', async () => {
  const playground = await openStage(browser, 'gallery');
  const { page, drop, message, stateOf } = playground;
  const ring = await page.evaluate("import('/test/browser/pages/glb.js').then((module) => module.ringGlb())");
  const needsMore = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] };
  Object.assign(needsMore, {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'scene.bin', byteLength: 36 }],
  });

  for (const [name, bytes, reason] of [
    ['<b>notes</b>.glb', 'Not a model.', 'It is not a GLB file.'],
    ['empty.gltf', '{"asset":{"version":"2.0"}}', 'It has no mesh.'],
    ['split.gltf', JSON.stringify(needsMore), 'It needs another file, "scene.bin".'],
    ['cut-off.glb', ring.slice(0, 2000), 'It is cut off.'],
  ]) {
    await drop(name, bytes);
    expect(await message()).toContain(`Could not open ${name}: ${reason}`);
    expect(await stateOf('porcelain')).toBeDefined();
  }

  await drop('<i>ring</i>.glb', ring);
  await expectModelToBreak(playground, '<i>ring</i>.glb');
  await playground.press('Reset');
  await playground.advance(1);
  expect((await stateOf('model')).bodies).toBe(1);
});

test.skipIf(!ASSETS)('dropped Draco and meshopt models break', async () => {
  const playground = await openStage(browser, 'gallery');
  for (const name of ['rock-draco.glb', 'well-meshopt.glb']) {
    await playground.drop(name, readFileSync(join(ASSETS, 'meshes', name)));
    await expectModelToBreak(playground, name);
  }
});
