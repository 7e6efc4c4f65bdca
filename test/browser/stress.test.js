import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('the bridge gives under the truck, the arch needs its keystone, and the tower falls toward the cut', async () => {
  const { page, advance, press } = await openStage(browser, 'stress');
  /** The center of what has come loose, and how many chunks that is. */
  const looseOf = (id) =>
    page.evaluate((id) => {
      const { destruction, world } = stage.level;
      const bodies = Object.values(destruction.get(id).state().parts).map((handle) => world.getRigidBody(handle));
      const centers = bodies.filter((body) => body.isDynamic()).map((body) => body.worldCom());
      const mean = (axis) => centers.reduce((sum, center) => sum + center[axis], 0) / centers.length;
      return { count: centers.length, x: mean('x'), y: mean('y') };
    }, id);
  await advance(60);
  for (const id of ['bridge', 'arch', 'tower']) expect((await looseOf(id)).count).toBe(0);

  await press('Send the truck');
  await press('Knock out the keystone');
  await advance(240);
  expect((await looseOf('bridge')).y).toBeLessThan(1.5);
  expect((await looseOf('arch')).y).toBeLessThan(3);
  await press('Cut the columns');
  await advance(130);
  expect((await looseOf('tower')).x).toBeGreaterThan(6);
});
