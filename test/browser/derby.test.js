import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { ASSETS } from '../support/shared-assets.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

async function openDerby() {
  const derby = await openStage(browser, 'derby');
  const { page, advance } = derby;
  await page.getByLabel('Rivals').uncheck();
  return {
    ...derby,
    dentAt: (point) => page.evaluate((point) => stage.level.destruction.get('player').displacementAt(point), point),
    slots: () => page.evaluate(() => stage.level.destruction.stats().counters.dents.slots),
    async drive(key, steps) {
      await page.keyboard.down(key);
      await advance(steps);
      await page.keyboard.up(key);
    },
  };
}

test('driving into a rival dents both cars, the overlays draw, and a repair undoes it', async () => {
  const { page, drive, dentAt, slots, render, press, advance } = await openDerby();
  await drive('ArrowUp', 60);
  await render();
  expect(await slots()).toBe(0);
  await drive('ArrowUp', 100);
  await advance(60);
  await page.getByLabel('Lattice').check();
  await page.getByLabel('Blocks').check();
  await render();
  expect((await dentAt([2.2, 0.6, 0.4])).x).toBeLessThan(-0.1);
  expect(await slots()).toBe(2);
  const ends = (name) =>
    page.evaluate((name) => stage.scene.getObjectByName(`show ${name}`).geometry.drawRange.count, name);
  expect(await ends('lattices')).toBeGreaterThanOrEqual(5 * (16 * 8 * 8 - 14 * 6 * 6));
  expect(await ends('blocks')).toBeGreaterThan(5 * 2 * 24);

  await press('Repair');
  await advance(1);
  await render();
  expect(await dentAt([2.2, 0.6, 0.4])).toEqual({ x: 0, y: 0, z: 0 });
  expect(await slots()).toBe(1);
});

test('the press crushes a car that is parked under it', async () => {
  const { page, advance, dentAt } = await openDerby();
  await page.evaluate(() => stage.level.world.bodies.getAll()[0].setTranslation({ x: -8, y: 0, z: -9.5 }, true));
  await advance(300);
  expect((await dentAt([-0.2, 1.38, 0])).y).toBeLessThan(-0.1);
});

test.skipIf(!ASSETS)("a dropped GLB is the player's car", async () => {
  const { drop, message, drive, dentAt, render, slots } = await openDerby();
  await drop('car.glb', readFileSync(join(ASSETS, 'vehicles', 'four-door-car.glb')));
  expect(await message()).toBe('car.glb: ready to drive.');
  await drive('KeyW', 160);
  await render();
  expect((await dentAt([2.2, 0.8, 0.4])).x).toBeLessThan(-0.1);
  expect(await slots()).toBe(2);
});

test('the mud soils a car, the trough and the button wash it, and the pole takes its parts', async () => {
  const { page, advance, press } = await openDerby();
  const read = (name) => page.evaluate(`stage.level.destruction.get('player').${name}`);
  async function launch(x, z, speed, steps) {
    const put = ([x, z, speed]) => {
      const [body] = stage.level.world.bodies.getAll();
      body.setTranslation({ x, y: 0, z }, true);
      body.setRotation({ x: 0, y: 0, z: 0, w: 1 }, true);
      body.setLinvel({ x: speed, y: 0, z: 0 }, true);
    };
    await page.evaluate(put, [x, z, speed]);
    await advance(steps);
  }
  await launch(-3, 2, 10, 50);
  const muddy = await read('dirtAt()');
  expect(muddy).toBeGreaterThan(0.05);
  await launch(-9.5, 10.6, 8, 30);
  expect(await read('wheels.state(2).surface')).toBe('water');
  expect(await read('dirtAt()')).toBeLessThan(0.8 * muddy);
  await launch(-9.52, -3.2, 0, 20);
  await page.evaluate(() => stage.level.draw(stage.camera, 1));
  expect(await read('wheels.state(0).deflection')).toBeGreaterThan(1.5 * (await read('wheels.state(2).deflection')));
  await press('Wash');
  await advance(1);
  expect(await read('dirtAt()')).toBe(0);

  await launch(3.9, -5.25, 20, 60);
  expect(await read("parts.filter(({ state }) => state !== 'latched').length")).toBeGreaterThan(1);
});
