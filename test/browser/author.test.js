import { readFileSync } from 'node:fs';
import { loadAsset, loadRecipe } from 'spall';
import { toMeshData } from 'spall/three';
import { Group } from 'three';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { createScene } from '../support/scene.js';
import { openStage } from '../support/stage.js';
import { ring } from './pages/glb.js';

const browser = useBrowser();

test('a dropped model is tuned and hit, and both exports load again as what the page showed', async () => {
  const { page, advance, clickAt, drop, message, press, render, stateOf } = await openStage(browser, 'author');
  const type = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Tab');
  };
  const exported = async (button) => {
    const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const name = '<b>"ring".glb';
  const glb = await page.evaluate("import('/test/browser/pages/glb.js').then((module) => module.ringGlb(1))");
  await drop(name, glb);
  expect(await message()).toMatch(/^<b>"ring"\.glb: \d+ pieces/);

  await type('Pieces', '12');
  await page.getByLabel('Pattern').selectOption('splinters');
  await page.getByLabel('Substance').selectOption('wood');
  await type('Density, kg/m³', '450');
  await type('Pieces', '-3');
  expect(await message()).toMatch(/^Not changed: .*pieces/);
  expect(await page.getByLabel('Pieces').inputValue()).toBe('12');

  await press('Pick anchors');
  await clickAt([0, 1.2, 0.19]);
  const shown = await page.evaluate(() => stage.level.destruction.get('model').bonds());
  const held = shown.filter(({ b }) => b === null).map(({ a }) => a);
  expect(held).toHaveLength(1);

  await press('Hit');
  await type('Energy, J', '50000');
  await clickAt([0.5, 0.7, 0.19]);
  await advance(2);
  expect((await stateOf('model')).bodies).toBeGreaterThan(1);
  await page.getByLabel('Pull apart').fill('0.5');
  await render();

  const [file, recipe] = [await exported('Export asset'), await exported('Export recipe')];
  expect([file.name, recipe.name]).toEqual([expect.stringMatching(/ring.\.spall$/), expect.stringMatching(/\.json$/)]);
  expect(JSON.parse(recipe.bytes).root.substance).toEqual({ base: 'wood', density: 450 });
  const scene = createScene();
  const mesh = toMeshData(new Group().add(ring(1))).mesh;
  const assets = [loadAsset(file.bytes), loadRecipe(recipe.bytes, { meshes: { [name]: mesh } })];
  expect(assets[1].hash).toBe(assets[0].hash);
  for (const [at, asset] of assets.entries()) {
    const spawned = scene.destruction.spawn(asset, { position: [0, 0, 5 * at] });
    scene.destruction.step();
    expect(spawned.bonds().map(({ a, b }) => [a, b])).toEqual(shown.map(({ a, b }) => [a, b]));
  }
});
