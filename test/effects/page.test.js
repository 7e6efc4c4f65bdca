import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('on the glass page, cracks, shards, crumbs and dust are drawn, and their GPU buffers go when they do', async () => {
  const { page, advance, clickAt, press, render } = await openStage(browser, 'glass');
  const buffers = () => page.evaluate(() => stage.renderer.info.memory.geometries);
  /** How many pixels change when the view's meshes of that name are hidden. */
  const pixelsOf = (name) =>
    page.evaluate((name) => {
      const gl = stage.renderer.getContext();
      const [shown, hidden] = [true, false].map((visible) => {
        for (const mesh of stage.level.view.children) if (mesh.name === name) mesh.visible = visible;
        stage.render();
        const pixels = new Uint32Array(gl.drawingBufferWidth * gl.drawingBufferHeight);
        gl.readPixels(
          0,
          0,
          gl.drawingBufferWidth,
          gl.drawingBufferHeight,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          new Uint8Array(pixels.buffer),
        );
        return pixels;
      });
      return shown.filter((pixel, at) => pixel !== hidden[at]).length;
    }, name);
  await render();
  const before = await buffers();

  await clickAt([1.2, 1.3, 0]);
  await clickAt([-0.6, 1.3, 0]);
  await advance(6);
  await render();
  for (const name of ['cracks', 'shards', 'particles']) expect(await pixelsOf(name), name).toBeGreaterThan(30);
  await press('Repair glass');
  await advance(320);
  await render();
  expect(await buffers()).toBe(before);

  await page.getByText('Charge').click();
  await clickAt([3.1, 1.2, 0.1]);
  await advance(20);
  await render();
  expect(await pixelsOf('dust')).toBeGreaterThan(100);
  expect(await page.evaluate(() => stage.level.destruction.stats().counters.feedback.soundsStarted)).toBeGreaterThan(3);
});
