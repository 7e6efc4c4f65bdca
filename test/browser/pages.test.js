import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('the patterns page cuts each pattern, and its slider pulls the pieces apart', async () => {
  const { page, press, render } = await openStage(browser, 'patterns');
  const sizes = () =>
    page.evaluate(() =>
      stage.level.children
        .filter((child) => child.isMesh)
        .map((mesh) => {
          const point = mesh.position.clone();
          const { count } = mesh.geometry.attributes.position;
          const heights = Array.from({ length: count }, (_, vertex) => mesh.getVertexPosition(vertex, point).y);
          return Math.max(...heights) - Math.min(...heights);
        }),
    );
  const sizesAt = async (spread) => {
    await page.getByLabel('Pull apart').fill(spread);
    await render();
    return sizes();
  };

  const [whole, apart] = [await sizesAt('0'), await sizesAt('1')];
  expect(whole).toHaveLength(8);
  for (const [index, height] of whole.entries()) expect(apart[index]).toBeGreaterThan(1.2 * height);

  await press('Another seed');
  expect(await sizesAt('1')).not.toEqual(apart);
  expect(await page.locator('.label').count()).toBe(8);
});

test('the wall stands until a click brings it down, in at most 15 lines', async () => {
  const source = readFileSync(new URL('../../examples/wall.ts', import.meta.url), 'utf8');
  expect(source.trimEnd().split('\n').length).toBeLessThanOrEqual(15);

  const { page, advance, clickAt, render } = await openStage(browser, 'wall');
  await page.evaluate("import('/examples/stage/game.ts').then((game) => { window.world = game.world; })");
  /** From above, at the middle of the wall. */
  const height = () =>
    page.evaluate(
      () => 9 - world.castRay({ origin: { x: 0, y: 9, z: 0 }, dir: { x: 0, y: -1, z: 0 } }, 20, true).timeOfImpact,
    );
  await advance(60);
  await render();
  expect(await height()).toBeCloseTo(2.5, 2);

  await clickAt([0, 1, 0]);
  await advance(150);
  await render();
  expect(await height()).toBeLessThan(1.25);
});

test('the vase page runs until its vase has broken', async () => {
  const page = await browser.open();
  // three.js tells this hook of each scene that is made.
  await page.addInitScript(() => {
    window.__THREE_DEVTOOLS__ = new EventTarget();
    __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
      if (detail.isScene) window.scene ??= detail;
    });
  });
  await page.goto(new URL('/examples/vase.html', page.url()).href);
  await page.waitForFunction(() => window.scene?.getObjectByName('DestructionView')?.children.length === 2);
});
