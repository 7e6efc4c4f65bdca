import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { RAPIER, RAPIERS, vector } from '../support/scene.js';
import { areOverlapping, collidersOf, createWorkshop, hitDoor, isSolidAt, PARTS } from './workshop.js';

const IN_DOOR = [0.25, 0, 0.85];

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each([1, 2, 3, 4])('dented parts leave with no overlap and no speed but the car’s own (seed %d)', (seed) => {
    const random = seeded(seed);
    const { build, run, bodyOf, world } = createWorkshop(rapier, { settings: { 'collision.deferFrames': seed % 2 } });
    const { car, chassis } = build({
      parts: PARTS.filter(({ parent }) => !parent).map((part) => ({ ...part, strength: 1e6 })),
    });
    for (let count = 0; count < 4; count++) {
      const side = count % 2 ? 1 : -1;
      const hit = { deltaV: 5 + 8 * random(), radius: 0.1 + 0.5 * random() };
      car.hit({ position: [2 * random() - 1, 0, 0.9 * side], direction: [0, 0, -side], ...hit });
    }
    car.hit({ position: [2.2, 0.3, 0], direction: [-1, 0, 0], deltaV: 14 });
    run(2);
    chassis.setLinvel({ x: 7, y: 0, z: 2 }, true);
    for (const part of car.parts.toReversed()) {
      part.tear();
      run(2);
      expect([part.state, areOverlapping(bodyOf(part), chassis), world.impulseJoints.len()]).toEqual([
        'torn',
        false,
        0,
      ]);
    }
    run(10);
    for (const part of car.parts)
      expect(vector(bodyOf(part).linvel()).distanceTo({ x: 7, y: 0, z: 2 })).toBeLessThan(1e-3);
  });

  test('with collision.deform off there is no cut and no hull, and a part still comes off without a shove', () => {
    const { build, run, bodyOf, stats, world } = createWorkshop(rapier, { settings: { 'collision.deform': false } });
    const deep = { name: 'deep', box: { min: [-1, -0.2, -0.2], max: [-0.5, 0.2, 0.2] } };
    const { car, chassis, left, deep: inner } = build({ parts: [PARTS[0], deep] });
    hitDoor(car, 30);
    inner.tear();
    run(10);
    expect([left.state, inner.state, chassis.numColliders(), isSolidAt(chassis, IN_DOOR)]).toEqual([
      'torn',
      'torn',
      1,
      true,
    ]);
    expect(stats(car)).toMatchObject({ hullsBuilt: 0, builds: 0 });
    expect(bodyOf(left).collider(0).volume()).toBeCloseTo(1.1 * 0.7 * 0.12, 4);
    for (const part of [left, inner]) expect(vector(bodyOf(part).linvel()).length()).toBeLessThan(1e-3);

    // Once it is out of the car, it collides with it like anything else.
    bodyOf(inner).setLinvel({ x: 0, y: 0, z: -4 }, true);
    run(40);
    expect(world.impulseJoints.len()).toBe(0);
    bodyOf(inner).setLinvel({ x: 0, y: 0, z: 4 }, true);
    run(60);
    expect(bodyOf(inner).worldCom().z).toBeLessThan(-0.9);
  });

  test('a part that would start inside something waits until that has gone', () => {
    const { build, run, body, stats, world } = createWorkshop(rapier);
    const { car, mirror, right } = build({ type: 'fixed' });
    const posts = [
      [0.65, 0, 1],
      [0.2, 0, -0.95],
    ].map((at) => body('fixed', rapier.ColliderDesc.cylinder(2, 0.08), at));
    run(1);
    mirror.tear();
    right.damage(0.5);
    run(30);
    for (const part of [mirror, right])
      expect(part).toMatchObject({ state: 'loose', waitingFor: 'room', body: undefined });
    expect(stats(car)).toMatchObject({ partsHeld: 2, builds: 1 });
    for (const post of posts) world.removeRigidBody(post);
    run(8);
    expect([mirror.state, right.state, stats(car).partsHeld]).toEqual(['torn', 'swinging', 0]);
  });
});

test('the cut and the hull go through the deferred build whatever the interval, and the part is held till then', () => {
  const settings = { 'collision.deferFrames': 1, 'collision.rebuildInterval': 1000 };
  const { build, run, stats } = createWorkshop(RAPIER, { settings });
  const { car, chassis, left } = build();
  car.hit({ position: [-2.2, -0.5, -0.5], direction: [1, 0, 0], deltaV: 5 });
  run(2);
  left.tear();
  run(1);
  expect([left.state, left.waitingFor, isSolidAt(chassis, IN_DOOR)]).toEqual(['loose', 'build', true]);
  expect(stats(car)).toMatchObject({ partsHeld: 1, hullsBuilt: 0, builds: 1 });
  run(1);
  expect([left.state, isSolidAt(chassis, IN_DOOR), isSolidAt(chassis, [0.25, 0, 0.7])]).toEqual(['torn', false, true]);
  expect(stats(car)).toMatchObject({ partsHeld: 0, hullsBuilt: 1, builds: 2 });
  expect(chassis.mass()).toBeCloseTo(1200, 1);
});

test('a worker builds the same cut and hull as the main thread', async () => {
  const shapes = [];
  for (const deferFrames of [0, 1]) {
    const { build, run, bodyOf, stats } = createWorkshop(RAPIER, {
      settings: { 'collision.deferFrames': deferFrames },
    });
    const { car, chassis, left } = build({ type: 'fixed' });
    for (let tries = 0; tries < 100; tries++) {
      const { waits } = stats(car);
      car.repair();
      run(1);
      hitDoor(car, 20);
      run(1);
      await new Promise((resolve) => setTimeout(resolve, 100 * deferFrames));
      run(1);
      if (stats(car).waits === waits) break;
      expect(tries).toBeLessThan(99);
    }
    shapes.push(
      [chassis, bodyOf(left)]
        .flatMap(collidersOf)
        .map((one) => one.vertices().join())
        .sort(),
    );
  }
  expect(shapes[1]).toEqual(shapes[0]);
});

test('a torn part has the hull of its dented shape', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { car, left } = build();
  hitDoor(car, 20);
  run(1);
  const hull = bodyOf(left).collider(0);
  const inner = vector(car.displacementAt([0.25, 0, 0.79])).add({ x: 0.25, y: 0, z: 0.79 });
  expect(inner.z).toBeLessThan(0.6);
  expect(vector(hull.projectPoint(inner, true).point).distanceTo(inner)).toBeLessThan(0.015);
  expect(hull.containsPoint({ x: 0.25, y: 0, z: 0.85 })).toBe(false);
});

test.each([1, 3, 96])('collision.maxBlocks at %d holds with parts cut out', (cap) => {
  const { build, run, bodyOf } = createWorkshop(RAPIER, { settings: { 'collision.maxBlocks': cap } });
  const { car, chassis, left, hood } = build();
  hitDoor(car, 20);
  hood.tear();
  run(2);
  expect(collidersOf(chassis).length).toBeLessThanOrEqual(cap);
  for (const part of [left, hood]) expect(areOverlapping(bodyOf(part), chassis)).toBe(false);
});

test('torn parts are debris: the oldest crumbles under the cap, and stays torn', () => {
  const { build, run, record, world, destruction } = createWorkshop(RAPIER, { settings: { 'debris.maxBodies': 1 } });
  const { chassis, left, right } = build();
  const crumbled = record('crumble');
  left.tear();
  run(1);
  right.tear();
  run(1);
  expect(crumbled).toMatchObject([{ parts: ['left'], mass: 24, cause: 'budget' }]);
  expect([left.state, left.body, world.bodies.len(), isSolidAt(chassis, IN_DOOR)]).toEqual([
    'torn',
    undefined,
    2,
    false,
  ]);
  expect(destruction.stats().counters.debris.bodies).toBe(1);
});

test('reattach puts one part back, and repair all', () => {
  const { build, run, world, destruction } = createWorkshop(RAPIER);
  const { car, chassis, left, right, hood } = build();
  const whole = destruction.hash();
  left.tear();
  right.tear();
  hood.damage(0.6);
  run(3);
  expect(destruction.hash()).not.toBe(whole);
  left.reattach();
  run(1);
  expect([left.state, left.health, right.state, world.bodies.len()]).toEqual(['latched', 1, 'torn', 3]);
  expect([isSolidAt(chassis, IN_DOOR), isSolidAt(chassis, [0.25, 0, -0.85])]).toEqual([true, false]);
  left.tear();
  car.repair();
  run(1);
  expect(car.parts.filter((part) => part.state !== 'latched')).toEqual([]);
  expect([world.bodies.len(), world.impulseJoints.len(), chassis.numColliders()]).toEqual([1, 0, 1]);
  expect([destruction.hash(), destruction.stats().counters.debris.bodies]).toEqual([whole, 0]);
});

test('the game may remove a part’s body or the car’s, and a disposal leaves nothing behind', () => {
  const { build, run, world, bodyOf, destruction } = createWorkshop(RAPIER);
  const [one, two] = [build(), build({ position: [0, 0, 20] })];
  for (const { left, right, hood } of [one, two]) {
    left.damage(0.5);
    right.damage(0.5);
    hood.tear();
  }
  run(2);
  world.removeRigidBody(bodyOf(one.left));
  run(1);
  expect([one.left.state, one.left.body]).toEqual(['torn', undefined]);
  world.removeRigidBody(one.chassis);
  two.car.dispose();
  run(2);
  expect([world.bodies.len(), world.colliders.len(), world.impulseJoints.len()]).toEqual([1, 1, 0]);
  expect(destruction.stats().counters).toMatchObject({ debris: { bodies: 0 }, collision: { hinges: 0 } });
});
