import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('a click shatters a vase, whose pieces draw in one call for each material, and a reset mends it', async () => {
  const { page, advance, clickAt, press, render, stateOf, stat } = await openStage(browser, 'gallery');
  await render();
  const [calls, bodies] = [await stat('Draw calls'), await stat('Bodies')];
  await advance(60);
  await render();
  expect(await stat('Bodies')).toBe(bodies);

  await clickAt([0, 0.8, 0.35]);
  await advance(16);
  await render();
  expect((await stateOf('porcelain')).bodies).toBeGreaterThan(20);
  expect(await page.evaluate(() => stage.level.view.children.length)).toBe(3);
  // The ball, the cut faces and the chips are new. Each draws in the shadow's pass, the pass that ice refracts, and the main one.
  expect(await stat('Draw calls')).toBe(calls + 3 * 3);

  await page.keyboard.press('Backquote');
  await press('Reset');
  expect(await page.locator('spall-devtools').count()).toBe(1);
  await page.keyboard.press('Backquote');
  expect(await page.locator('spall-devtools').count()).toBe(0);
  await advance(1);
  await render();
  expect([await stat('Draw calls'), await stat('Bodies')]).toEqual([calls, bodies]);
});
