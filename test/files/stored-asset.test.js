// What a release wrote must open in every later one. Never write these files again; add one for each new version.
// The block is a cube of 1 m: two bricks, and on them a box that was cut in two, twice.
import { readFileSync } from 'node:fs';
import { loadAsset } from 'spall';
import { expect, test } from 'vitest';
import { isClosed, sum, volumeOf } from '../support/measure.js';
import { createScene, RAPIER } from '../support/scene.js';
import { contentsOf } from './support/contents.js';

const read = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url));
const block = () => loadAsset(read('block-v1.spall'));

test('a version-1 asset has all that it had when it was written', () => {
  const asset = block();
  // JSON has no -0, so both sides go through it.
  expect(JSON.parse(JSON.stringify(contentsOf(asset)))).toMatchObject(JSON.parse(read('block-v1.contents.json')));
  expect(asset.leaves.every(({ mesh }) => isClosed(mesh))).toBe(true);
  expect(sum(asset.leaves.map(({ mesh }) => volumeOf(mesh)))).toBeCloseTo(1, 5);
  expect([asset.repairs.holesFilled, asset.hitPoints.threshold]).toEqual([1, 50]);
});

test('a version-1 asset spawns with its densities, anchors and bond health', () => {
  const { destruction, run, bodiesOf, massOf } = createScene(RAPIER, { gravity: 0 });
  const loose = destruction.spawn(block(), { body: 'dynamic', position: [5, 0, 0] });
  const held = destruction.spawn(block());
  run(1);
  expect(massOf(loose)).toBeCloseTo(0.5 * 100 + 0.5 * 300, 2);
  const standsAfter = (damage) => {
    for (const brick of ['base/brick-0-0', 'base/brick-0-1']) held.damagePart(brick, damage);
    run(1);
    return bodiesOf(held).some((body) => body.isFixed());
  };
  expect([standsAfter(6.9), standsAfter(0.2)]).toEqual([true, false]);
});
