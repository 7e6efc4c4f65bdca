import { fracture, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { MeshBasicMaterial, PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { createScene, RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { chunksOf, whole } from './range.js';

test.each([1, 2, 3, 4, 5, 6])('random hits, blades and calls keep chunks whole and saves exact (seed %i)', (seed) => {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const settings = { 'live.pieces': 8, 'live.budget': pick([0, 200]), 'debris.maxBodies': 25, 'debris.lifetime': 0.5 };
  const block = box(1, 1, 1, [0, 0.5, 0]);
  const assets = [
    whole(block),
    fracture(block, { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 0] }] }),
    masonry({ rows: 2, columns: 2, size: [1, 1, 1] }),
  ];
  const plans = [
    [0, 0, 0],
    [0, 1, 0],
    [1, 0, 0],
    [-1.5, 0, 0],
  ].map((position, at) => [
    pick(assets),
    { id: `block ${at}`, position, live: at !== 2, stress: random() < 0.5, body: at < 3 ? 'fixed' : 'dynamic' },
  ]);
  const build = ({ destruction }) => plans.map(([asset, options]) => destruction.spawn(asset, options));
  const scene = createScene(RAPIER, { settings });
  const { destruction } = scene;
  const [entities, view, camera] = [build(scene), new DestructionView(destruction), new PerspectiveCamera()];
  for (const entity of entities) view.bind(entity, new MeshBasicMaterial());
  const point = () => [3 * random() - 1.7, 2 * random(), random() - 0.5];
  const calls = [
    () => destruction.impact({ position: point(), radius: 0.5, energy: 1e4 * random() + 1, impulse: 100 }),
    () => destruction.impact({ position: point(), hitPoints: 30 }),
    (entity) => entity.cut({ sweep: [point(), point(), point()] }),
    (entity) => chunksOf(entity).length > 0 && entity.damagePart(pick(chunksOf(entity)).id, 0.6),
    (entity) => entity.retireDebris(),
  ];
  for (let step = 0; step < 40; step++) {
    for (let count = 3 * random(); count >= 1; count--) pick(calls)(pick(entities));
    scene.run(1);
    view.update(camera);
  }
  while (entities.some((entity) => entity.state().status === 'queued')) scene.run(1);
  expect(destruction.stats().counters.fracture.cuts).toBeGreaterThan(3);
  for (const entity of entities) expect(chunksOf(entity).filter(({ islands }) => islands.size > 1)).toEqual([]);

  const copy = createScene(RAPIER, { settings: { ...settings, 'stress.wearRate': 0, 'debris.maxBodies': 500 } });
  const restored = build(copy);
  expect(copy.destruction.restore(destruction.save())).toEqual({ accepted: true });
  copy.run(1);
  const ids = (entity) => Object.keys(entity.state().parts).sort();
  expect(restored.map(ids)).toEqual(entities.map(ids));
  expect(copy.destruction.hash()).toBe(destruction.hash());
  view.dispose();
});
