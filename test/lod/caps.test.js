import { expect, test } from 'vitest';
import { CALM, createYard, cubes } from '../structures/yard.js';
import { RAPIER } from '../support/scene.js';

/** Bars of two to five cubes, apart and in the air, that have just been cut from their posts. */
function dropBars(settings, options) {
  const yard = createYard(RAPIER, { settings });
  const bars = [2, 3, 4, 5].map((length) => {
    const cells = Array.from({ length }, (_, at) => [`bar${at}`, [at + 1, 0]]);
    const asset = cubes({ post: [0, 0], ...Object.fromEntries(cells) });
    return yard.place(asset, { position: [0, 12, 4 * length], anchor: { parts: ['post'] }, ...options });
  });
  for (const bar of bars) bar.damagePart('post', 1e9);
  yard.run(2);
  return { ...yard, bars };
}

test.each([
  [0, [2, 3, 4, 5]],
  [2, [0, 0, 4, 5]],
])('with lod.maxMoving at %i, the heaviest pieces stay', (cap, lengths) => {
  const { bars, loose } = dropBars({ 'lod.maxMoving': cap }, CALM);
  expect(bars.map((bar) => loose(bar).filter((part) => part !== 'post').length)).toEqual(lengths);
});

test.each([
  [0, [0, 1, 2, 3]],
  [160, [0, 1, 2, 3]],
  [1, [3]],
])('with contacts.rubblePairs at %i, the hardest landings are read', (cap, landed) => {
  const { bars, record, run } = dropBars({ 'contacts.rubblePairs': cap });
  const contacts = record('contact');
  for (let step = 0; step < 200 && contacts.length === 0; step++) run(1);
  expect([...new Set(contacts.map(({ entity }) => bars.indexOf(entity)))].sort()).toEqual(landed);
});

test("a body of the game's is read whatever the cap on rubble", () => {
  const { ball, bars, record, run } = dropBars({ 'contacts.rubblePairs': 1 }, CALM);
  const contacts = record('contact');
  for (const length of [2, 3, 4, 5]) ball({ position: [1.5, 12.5, 4 * length + 1], velocity: [0, 0, -20] });
  run(4);
  expect([...new Set(contacts.map(({ entity }) => bars.indexOf(entity)))].sort()).toEqual([0, 1, 2, 3]);
});
