import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

/** Runs in the page. WebGL's draws are counted and not run, since software would take minutes over them. */
function playMinute() {
  const { level, renderer } = stage;
  const gl = renderer.getContext();
  const names = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
  const [calls, broken] = [[], {}];
  for (const name of names) gl[name] = () => calls[calls.length - 1]++;
  level.destruction.on('break', ({ entity, parts }) => {
    const [kind] = /^[a-z]+[-/]|^hoarding/.test(entity.id) ? entity.id.split(/[-/]/) : [entity.kind];
    broken[kind] = (broken[kind] ?? 0) + parts.length;
  });
  for (let step = 0; step < 3600; step += 20) {
    stage.advance(20);
    calls.push(0);
    stage.render();
  }
  // The first frame also draws the sky into the textures that light the scene.
  return { most: Math.max(...calls.slice(1)), least: Math.min(...calls), broken };
}

test('the city wrecks itself for a minute in under 150 draw calls, and then a visitor can', async () => {
  const { page, advance, clickAt, press } = await openStage(browser, 'index');
  const [buildings, chunks] = await page.evaluate(() => [city.buildings.length, city.chunks]);
  expect(buildings).toBeGreaterThanOrEqual(20);
  expect(chunks).toBeGreaterThanOrEqual(50_000);

  const { most, least, broken } = await page.evaluate(playMinute);
  expect(most).toBeLessThan(150);
  expect(least).toBeGreaterThan(30);
  expect(broken.tower).toBeGreaterThan(1000);
  expect(Object.keys(broken)).toEqual(expect.arrayContaining(['mill', 'chimney', 'letter', 'hoarding', 'glass']));

  for (const [weapon, point, steps] of [
    ['Wrecking ball', [14, 9, -28.2], 200],
    ['Cannon', [-14, 7, -28.2], 60],
    ['Charge', [42, 9, 11.8], 2],
  ]) {
    await press(weapon);
    await page.evaluate((point) => {
      stage.camera.position.set(point[0], point[1] + 9, point[2] + 12);
      stage.camera.lookAt(...point);
      stage.camera.updateMatrixWorld();
      window.hurt = 0;
      const { destruction } = stage.level;
      window.stopHearing?.();
      window.stopHearing = destruction.on('break', ({ position }) => {
        if (Math.hypot(position.x - point[0], position.y - point[1], position.z - point[2]) < 6) hurt++;
      });
    }, point);
    await clickAt(point);
    await advance(steps);
    expect(await page.evaluate(() => hurt), weapon).toBeGreaterThan(0);
  }
});
