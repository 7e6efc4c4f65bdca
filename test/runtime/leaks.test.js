import { createDestruction, fracture } from 'spall';
import { expect, test } from 'vitest';
import { createScene, RAPIER } from '../support/scene.js';
import { torus } from '../support/shapes.js';

// In a file of its own, so that no other test's spare memory can hide a leak.
test("a thousand rounds of fracture, spawn, break and dispose leave no body behind and the module's memory flat", () => {
  const { world, destruction } = createScene(RAPIER, { gravity: 0 });
  const mesh = torus();
  const sizes = [];
  for (let round = 0; round < 1000; round++) {
    const own = round % 4 === 0 ? createDestruction({ rapier: RAPIER, world }) : destruction;
    const asset = fracture(mesh, { pieces: 10, seed: round % 50 });
    const entity = own.spawn(asset, { substance: 'ceramic' });
    own.step();
    own.impact({ position: [0, 0, 0], radius: 2, energy: 1e6, impulse: 5 });
    own.step();
    expect(entity.state().bodies).toBe(asset.leaves.length);
    for (const thing of round % 2 ? [asset, entity] : [entity, asset]) thing.dispose();
    if (own === destruction) own.step();
    else own.dispose();
    sizes.push(destruction.stats().memoryBytes);
  }
  expect([world.bodies.len(), world.colliders.len()]).toEqual([0, 0]);
  expect(destruction.stats()).toMatchObject({
    entities: 0,
    bodies: 0,
    colliders: 0,
    counters: { structure: { chunks: 0, bonds: 0, islands: 0 } },
  });
  expect(sizes.at(-1)).toBe(sizes[100]);
});
