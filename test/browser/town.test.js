import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';
import { chunk, file, material, model } from '../voxel-files/write-vox.js';

const browser = useBrowser();

test('in the town one can walk, hammer, cut, bomb, drive, and drop a file', async () => {
  const { page, advance, press, render, drop, message, stat } = await openStage(browser, 'town');
  const countOf = (id) =>
    page.evaluate(
      (id) =>
        stage.level.destruction
          .get(id)
          .pieces()
          .reduce((sum, { count }) => sum + count, 0),
      id,
    );
  const hold = async (key, steps) => {
    await page.keyboard.down(key);
    await advance(steps);
    await page.keyboard.up(key);
  };
  /** Returns how many voxels the shape lost. */
  const use = async (key, id, feet, target, steps) => {
    const before = await countOf(id);
    await page.keyboard.press(key);
    await page.evaluate(
      ([feet, target]) => {
        town.player.standAt(town.player.eye.clone().fromArray(feet));
        town.player.lookAt(town.player.eye.clone().fromArray(target));
        town.tools.press();
        town.tools.isHeld = false;
      },
      [feet, target],
    );
    await advance(steps);
    return before - (await countOf(id));
  };

  await hold('KeyW', 30);
  expect(await page.evaluate(() => town.player.eye.x)).toBeGreaterThan(-15.2);
  expect(await use('Digit1', 'shop-0', [-10, 0.5, -6], [-8, 1.2, -8], 30)).toBeGreaterThan(5);
  expect(await use('Digit2', 'billboard-0', [23, 0.5, 4.6], [27.1, 1.5, 4.6], 5)).toBeGreaterThan(2);
  expect(await use('Digit3', 'inn-0', [6, 0.5, -3], [6, 0.5, -7], 100)).toBeGreaterThan(200);
  await press('Truck');
  await hold('KeyW', 60);
  expect(await page.evaluate(() => town.truck.body.linvel().x)).toBeGreaterThan(4);

  const wall = Array.from({ length: 900 }, (_, at) => [at % 30, 0, Math.floor(at / 30), 1]);
  const magenta = chunk('RGBA', Buffer.alloc(1024, Buffer.from([255, 0, 255, 255])));
  const bytes = file([model([30, 1, 30], wall), magenta, material(1, { _type: '_emit', _emit: '1' })]);
  await drop('<b>wall.vox', bytes);
  expect(await message()).toBe('<b>wall.vox: 900 voxels, ready to break.');
  await drop('half.vox', bytes.subarray(0, 500));
  expect(await message()).toMatch(/^Could not open half.vox: .* cut off/);
  await advance(2);
  await render();
  expect(await stat('Draw calls')).toBeLessThan(40);
  const [red, green, blue] = await page.evaluate(() => {
    stage.render();
    const [gl, pixel] = [stage.renderer.getContext(), new Uint8Array(4)];
    gl.readPixels(gl.drawingBufferWidth >> 1, gl.drawingBufferHeight >> 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  });
  expect(Math.min(red, blue) - green).toBeGreaterThan(100);
});
