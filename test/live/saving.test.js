import { readFileSync } from 'node:fs';
import { loadAsset } from 'spall';
import { expect, test } from 'vitest';
import { seal } from '../files/support/seal.js';
import { isClosed, sum } from '../support/measure.js';
import { createNetwork } from '../support/network.js';
import { seeded } from '../support/random.js';
import { createScene, RAPIER } from '../support/scene.js';
import { buildRange, chunksOf, DENSITY, STANDING, shootRange, shot, WALL, wallAsset } from './range.js';

const outline = (entity) => chunksOf(entity).map(({ id, volume }) => `${id} ${volume.toExponential(5)}`);

test('after 200 hits on one wall, every chunk is closed, the mass adds up, a save restores it, and a client agrees', () => {
  const scene = { gravity: 0, settings: { 'debris.maxBodies': 30, 'live.pieces': 8 } };
  const setup = ({ destruction }) => destruction.spawn(wallAsset(), { ...STANDING, id: 'wall' });
  const net = createNetwork({ setup, scene, clients: 1 });
  const { destruction, made: wall } = net.server;
  const crumbled = net.server.record('crumble');
  const random = seeded(7);
  for (let hit = 0; hit < 200; hit++) {
    const [x, y] = [WALL[0] * (random() - 0.5), WALL[1] * random()];
    destruction.impact(shot(x, y, { radius: 0.1 + 0.15 * random(), energy: 300 * 20 ** random() }));
    net.run(1);
  }
  net.run(60);
  const chunks = chunksOf(wall);
  expect(destruction.stats().counters.fracture.cuts).toBeGreaterThan(120);
  expect(chunks.flatMap(({ meshes }) => meshes).every(isClosed)).toBe(true);
  expect(chunks.every(({ islands }) => islands.size === 1)).toBe(true);
  const mass = DENSITY * sum(chunks.map(({ volume }) => volume)) + sum(crumbled.map((event) => event.mass));
  expect(mass / (DENSITY * WALL[0] * WALL[1] * WALL[2])).toBeCloseTo(1, 4);

  const copy = createScene(RAPIER, scene);
  const restored = setup(copy);
  expect(copy.destruction.restore(destruction.save())).toEqual({ accepted: true });
  copy.run(1);
  expect(copy.destruction.hash()).toBe(destruction.hash());
  expect(outline(restored)).toEqual(outline(wall));

  const late = net.join();
  net.run(90);
  expect(net.errors).toEqual([]);
  for (const client of [net.clients[0], late]) {
    expect(client.destruction.hash()).toBe(destruction.hash());
    expect(outline(client.made)).toEqual(outline(wall));
  }

  for (const one of [destruction, copy.destruction]) {
    one.get('wall').retireDebris();
    one.step();
    one.impact(shot(0, 0.3, { radius: 1, target: one.get('wall') }));
    one.step();
  }
  expect(restored.asset.leaves.length).toBe(wall.asset.leaves.length);
});

function played() {
  const scene = createScene();
  const entities = buildRange(scene.destruction);
  shootRange(scene.destruction, entities);
  return { ...scene, entities };
}

test('the stored save opens with the chunks that it was written with', () => {
  const [save, facts] = ['range-1.save', 'range-1.txt'].map((name) => new URL(`stored/${name}`, import.meta.url));
  const describe = (destruction, entities) => [destruction.hash(), ...entities.flatMap(outline), ''].join('\n');
  const { destruction, run } = createScene();
  // Only a stored asset keeps its hash from one release to the next.
  const stored = (name) => [name, loadAsset(readFileSync(new URL(`stored/${name}.spall`, import.meta.url)))];
  const entities = buildRange(destruction, Object.fromEntries(['wall', 'boulder', 'block'].map(stored)));
  expect(destruction.restore(readFileSync(save))).toEqual({ accepted: true });
  run(1);
  expect(describe(destruction, entities)).toBe(readFileSync(facts, 'utf8'));
});

test('a client that has cuts which the server has not is set right', () => {
  const setup = ({ destruction }) => destruction.spawn(wallAsset(), { ...STANDING, id: 'wall' });
  const net = createNetwork({ setup, clients: 0 });
  net.server.destruction.impact(shot(1, 1.5));
  const scene = Object.assign(createScene(), { peer: 'stray' });
  scene.made = setup(scene);
  scene.destruction.impact(shot(-1, 1));
  scene.run(1);
  net.join({ scene });
  net.run(90);
  expect(net.errors).toEqual([]);
  expect(outline(scene.made)).toEqual(outline(net.server.made));
});

test('a damaged checkpoint with cuts is refused or opens, and never crashes', () => {
  const checkpoint = played().entities[0].checkpoint();
  const { destruction, run } = createScene();
  const [random, asset] = [seeded(3), wallAsset()];
  let refused = 0;
  for (let round = 0; round < 400; round++) {
    const bytes = Buffer.from(checkpoint);
    for (let flips = 1 + 3 * random(); flips >= 1; flips--) bytes[Math.floor(24 + 1500 * random())] = 256 * random();
    const wall = destruction.spawn(asset, STANDING);
    run(1);
    if (!wall.restore(seal(bytes)).accepted) refused++;
    run(1);
    wall.dispose();
  }
  expect(refused).toBeGreaterThan(100);
  expect(refused).toBeLessThan(400);
});
