// The budget for the collisions of rubble, and a listener that must change nothing.
import { glassPane } from 'spall';
import { deformable } from 'spall/vehicle';
import { expect, test } from 'vitest';
import { deepest } from '../dents/garage.js';
import { range } from '../support/random.js';
import { RAPIER } from '../support/scene.js';
import { brick, createYard, FLAT, groupsOf, healthOf, wall } from './yard.js';

/** With no cap given, it has the default. */
const yardWith = (cap) => createYard(RAPIER, { settings: cap === undefined ? {} : { 'contacts.rubblePairs': cap } });

function dropSlab({ destruction, run }, asset, height) {
  const slab = destruction.spawn(asset, { position: [0, height, 0], rotation: FLAT, anchor: { parts: [brick(0, 0)] } });
  run(1);
  slab.damagePart(brick(0, 0), 1e9);
  run(1);
  return slab;
}

test.each([3, 4, 6])('a lone slab that falls %i m breaks under the default as it does with no cap', (height) => {
  const [free, usual] = [0, undefined].map((cap) => {
    const yard = yardWith(cap);
    const slab = dropSlab(yard, wall(6, 8), height);
    yard.run(80);
    return groupsOf(slab).length;
  });
  expect(free).toBeGreaterThan(10);
  expect(usual).toBe(free);
});

test('a slab that spends all of the cap on scenery still dents the car beside that', () => {
  const [free, capped] = [0, 4].map((cap) => {
    const yard = yardWith(cap);
    const { world } = yard;
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.7, 2.2));
    world.createCollider(RAPIER.ColliderDesc.cuboid(2.2, 0.7, 0.9).setMass(1200), body);
    const car = deformable(yard.destruction, { body });
    for (const at of range(16))
      world.createCollider(RAPIER.ColliderDesc.cuboid(0.25, 0.7, 0.6).setTranslation(at / 2 - 3.75, 0.7, 0.6));
    const slab = dropSlab(yard, wall(12, 16), 2.5);
    const whole = healthOf(slab);
    // The step that cracks it is the one that dents the car.
    for (let step = 0; step < 60 && healthOf(slab) === whole; step++) yard.run(1);
    return deepest(car);
  });
  expect(free).toBeGreaterThan(0.1);
  expect(capped).toBeCloseTo(free, 2);
});

/** Twelve walls of 48 bricks that come loose and land together. */
function dropWalls(cap, isHeard) {
  const { destruction, record, run } = yardWith(cap);
  if (isHeard) record('contact');
  const asset = wall(6, 8);
  const walls = Array.from({ length: 12 }, (_, at) =>
    destruction.spawn(asset, { position: [0, 10, 0.5 * at], anchor: { parts: ['brick-5-0'] } }),
  );
  run(1);
  for (const one of walls) one.damagePart('brick-5-0', 1e9);
  run(1);
  const whole = healthOf(walls[0]);
  const pairsRead = () => destruction.stats().counters.contacts.pairsRead;
  const reads = Array.from({ length: 200 }, () => {
    const before = pairsRead();
    run(1);
    return pairsRead() - before;
  });
  return { most: Math.max(...reads), hash: destruction.hash(), cracked: walls.filter((one) => healthOf(one) < whole) };
}

test('the cap on rubble bounds the pairs that a collapse reads, and what lands first still cracks', () => {
  const [free, capped] = [0, 64].map((cap) => dropWalls(cap, false));
  expect(free.most).toBeGreaterThan(200);
  expect(capped.most).toBeLessThan(80);
  expect(capped.cracked).toHaveLength(12);
});

test.each([0, 24, 160])('with contacts.rubblePairs at %i, a listener for contacts changes nothing', (cap) => {
  expect(dropWalls(cap, true).hash).toBe(dropWalls(cap, false).hash);
});

test('a listener changes nothing where a brick hits a pane and its frame, on one body', () => {
  const [heard, unheard] = [true, false].map((isHeard) => {
    const { world, destruction, bodyOf, place, record, run } = createYard(RAPIER, { gravity: 0 });
    if (isHeard) record('contact');
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
    world.createCollider(RAPIER.ColliderDesc.cuboid(1, 1, 0.01).setTranslation(1, 0, 0), body);
    const pane = glassPane(destruction, { size: [2, 2], thickness: 0.02, position: [-1, 0, 0], body });
    bodyOf(place(wall(1, 1), { position: [0.15, 0, 2] }), brick(0, 0)).setLinvel({ x: 0, y: 0, z: -6 }, true);
    run(40);
    expect(pane.state).not.toBe('intact');
    return destruction.hash();
  });
  expect(heard).toBe(unheard);
});

test('the hardest jolt has three of its collisions found under the least cap', () => {
  const yard = yardWith(1);
  const posts = range(5).map((at) =>
    yard.world.createCollider(RAPIER.ColliderDesc.cuboid(0.1, 0.5, 2).setTranslation(0.8 * at - 1.6, 0.5, 0)),
  );
  const contacts = yard.record('contact');
  dropSlab(yard, wall(6, 8), 2);
  for (let step = 0; step < 60 && contacts.length === 0; step++) yard.run(1);
  expect(posts.filter(({ handle }) => contacts.some(({ otherCollider }) => otherCollider === handle))).toHaveLength(3);
});
