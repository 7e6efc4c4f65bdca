import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('in the yard, things fall when their supports go, the graph follows, and a save brings it all back', async () => {
  const { page, advance, clickAt, message, press, render, stateOf } = await openStage(browser, 'yard');
  const hash = () => page.evaluate(() => stage.level.destruction.hash());
  const stands = async (id, part) => {
    const { parts } = await stateOf(id);
    const handles = part ? [parts[part]] : Object.values(parts);
    return page.evaluate((all) => all.every((handle) => stage.level.world.getRigidBody(handle).isFixed()), handles);
  };
  const drawnBonds = async () => {
    await render();
    return page.evaluate(() => stage.scene.getObjectByName('show support').geometry.drawRange.count / 2);
  };

  await page.getByLabel('Support graph').check();
  await advance(30);
  const [freshHash, freshBonds] = [await hash(), await drawnBonds()];
  for (const id of ['wall', 'gate', 'left-drum-3', 'lintel']) expect(await stands(id)).toBe(true);

  for (const isHeld of [true, false]) {
    await press('Cut a hinge');
    await advance(2);
    expect(await stands('gate', 'leaf')).toBe(isHeld);
  }

  await press('Hammer');
  await clickAt([-2.75, 2.4, -0.3]);
  await advance(2);
  expect(await stands('wall')).toBe(false);
  expect(await stands('wall', 'brick-19-0')).toBe(true);

  await press('Cannon');
  for (const [x, isHeld] of [
    [2.75, true],
    [4.35, false],
  ]) {
    await clickAt([x, 0.9, -0.2]);
    await advance(40);
    expect(await stands('lintel')).toBe(isHeld);
  }
  await advance(300);
  expect(await drawnBonds()).toBeLessThan(freshBonds);

  await press('Save');
  for (let steps = 0; steps < 300 && !(await message()).startsWith('Saved'); steps++) await advance(1);
  const [savedHash, savedBonds] = [await hash(), await drawnBonds()];
  await press('Reset');
  await advance(1);
  expect(await hash()).toBe(freshHash);
  await press('Load');
  expect([await message(), await hash(), await drawnBonds()]).toEqual(['Loaded.', savedHash, savedBonds]);
});
