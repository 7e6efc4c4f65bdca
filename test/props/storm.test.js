import { feedback } from 'spall';
import { DestructionView } from 'spall/three';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { createScene, RAPIER } from '../support/scene.js';
import { STORM_SETTINGS, storm } from './storm.js';

// In a file of its own, so that no other test's spare memory can hide a leak.
test('in a storm of 10,000 breaks each cap is reached and none is passed, and nothing is left of it', () => {
  const { destruction, world } = createScene(RAPIER, { settings: STORM_SETTINGS });
  const [view, camera] = [new DestructionView(destruction), new PerspectiveCamera()];
  feedback(destruction);
  const frame = () => {
    destruction.step();
    view.update(camera);
  };
  const remains = () => {
    const { entities, bodies, colliders, memoryBytes, counters } = destruction.stats();
    const { destructibles, islands, chunks, bonds } = counters.structure;
    const spall = { entities, bodies, colliders, destructibles, islands, chunks, bonds, ...counters.view };
    return { spall, memoryBytes, rapier: [world.bodies.len(), world.colliders.len()], drawn: view.children.length };
  };
  // The module's memory never shrinks, so a squall first takes it to the size that a storm works in.
  storm({ destruction, world, view, frame }, 1500, 1);
  const before = remains();
  expect(before).toMatchObject({ rapier: [0, 1], drawn: 0 });
  expect(new Set(Object.values(before.spall))).toEqual(new Set([0]));

  const { count, peaks } = storm({ destruction, world, view, frame }, 10_000, 2);
  expect(count).toBeGreaterThanOrEqual(10_000);
  expect(peaks).toEqual(Object.fromEntries(Object.keys(peaks).map((cap) => [cap, 1])));
  expect(remains()).toEqual(before);
});
