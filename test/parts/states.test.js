import { addParts } from 'spall/vehicle';
import { describe, expect, test } from 'vitest';
import { failure, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { box, createWorkshop, hitDoor, PARTS } from './workshop.js';

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('hits take a door from latched to loose, swinging and torn, and spare the far parts', () => {
    const { build, run, record, world, destruction } = createWorkshop(rapier);
    const { car, left, right, trunk } = build({ parts: PARTS.slice(0, 5) });
    const events = record('part');
    const seen = [];
    while (left.state !== 'torn' && seen.length < 20) {
      hitDoor(car, 4);
      run(1);
      seen.push([left.state, world.impulseJoints.len()].join());
    }
    expect([...new Set(seen)]).toEqual(['latched,0', 'loose,0', 'swinging,1', 'torn,0']);
    const ofDoor = events.filter(({ part }) => part === 'left');
    expect(ofDoor.map(({ entity, state }) => entity === car && state)).toEqual(['loose', 'swinging', 'torn']);
    expect([right.health, trunk.health]).toEqual([1, 1]);
    expect(destruction.pick(world.getRigidBody(left.body).collider(0))).toEqual({ entity: car, part: 'left' });
  });

  test('a crash into a wall damages the parts at that end', () => {
    const { build, run, wall } = createWorkshop(rapier);
    const { hood, bumper, trunk } = build({ velocity: [14, 0, 0] });
    wall();
    run(20);
    expect([hood.state, bumper.health < 0.5, trunk.health]).toEqual(['swinging', true, 1]);
  });

  test('a door swings outward from its front edge, and keeps to its limits when the car is thrown about', () => {
    const { build, run, bodyOf } = createWorkshop(rapier);
    const { chassis, left } = build();
    left.damage(0.6);
    run(120);
    expect(bodyOf(left).worldCom().z - chassis.translation().z).toBeGreaterThan(1.05);
    expect(left.angle).toBeCloseTo(0.6, 0);
    const angles = [];
    for (let step = 0; step < 240; step++) {
      chassis.applyImpulse({ x: step % 120 < 60 ? -400 : 400, y: 0, z: 0 }, true);
      run(1);
      angles.push(left.angle);
    }
    expect(Math.min(...angles)).toBeCloseTo(0, 1);
    expect(Math.max(...angles)).toBeCloseTo(1.15, 1);
    expect(left.state).toBe('swinging');
  });

  test('an open door that runs into a post is torn off', () => {
    const { build, run, body, bodyOf } = createWorkshop(rapier);
    const { chassis, left } = build();
    left.damage(0.5);
    run(90);
    body('fixed', rapier.ColliderDesc.cuboid(0.3, 1, 0.3), [-4, 0, 1.5]);
    for (const one of [chassis, bodyOf(left)]) one.setLinvel({ x: -9, y: 0, z: 0 }, true);
    run(40);
    expect(left.state).toBe('torn');
    expect(chassis.linvel().x).toBeLessThan(-6);
  });
});

test('a hood and a trunk lift, and a bumper sags', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER, { gravity: -9.81 });
  const { hood, trunk, bumper } = build({ position: [0, 0.7, 0] });
  for (const part of [hood, trunk, bumper]) part.damage(0.5);
  run(180);
  const [front, back, low] = [hood, trunk, bumper].map((part) => bodyOf(part).worldCom().y - 0.7);
  expect(Math.min(front, back)).toBeGreaterThan(0.67 + 0.05);
  expect(low).toBeLessThan(-0.325 - 0.1);
});

test('a listed hinge, mass and strength are used', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const hinge = { position: [0.25, 0.3, 0.9], axis: [-1, 0, 0], limits: [0, 0.4] };
  const { car, chassis, left, right } = build({
    parts: [
      { ...PARTS[0], hinge, mass: 7, strength: 2 },
      { ...PARTS[0], name: 'right', hinge: false },
    ],
  });
  hitDoor(car, 4);
  run(1);
  expect(1 - right.health).toBeCloseTo(2 * (1 - left.health), 5);
  for (const part of [left, right]) part.damage(0.5);
  run(1);
  expect([left.state, right.state, bodyOf(left).mass(), left.limits]).toEqual([
    'swinging',
    'loose',
    expect.closeTo(7),
    [0, 0.4],
  ]);
  run(120);
  expect(bodyOf(left).rotation().x - chassis.rotation().x).toBeLessThan(-0.05);
});

test('a hinge goes with its car when the game moves that, and with a dent in its frame', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { car, chassis, left } = build({ parts: [{ ...PARTS[0], strength: 100 }] });
  left.damage(0.5);
  run(200);
  car.hit({ position: [0.8, 0, 0.9], direction: [0, 0, -1], deltaV: 9 });
  const before = bodyOf(left).translation().z;
  run(1);
  expect(bodyOf(left).translation().z - before).toBeCloseTo(car.displacementAt([0.8, -0.05, 0.9]).z, 1);
  chassis.setTranslation({ x: 100, y: 0, z: 0 }, true);
  run(2);
  expect(bodyOf(left).translation().x).toBeCloseTo(100, 0);
  expect(vector(chassis.linvel()).length()).toBeLessThan(0.05);
});

test.each([
  [10, 'torn'],
  [20, 'swinging'],
])('with parts.joltSpeed at %d, a crash at the other end leaves a damaged trunk %s', (speed, state) => {
  const { build, run, wall } = createWorkshop(RAPIER, { settings: { 'parts.joltSpeed': speed } });
  const { trunk, left } = build({ position: [-8, 0, 0], velocity: [12, 0, 0] });
  wall();
  trunk.damage(0.5);
  run(60);
  expect([trunk.state, left.state]).toEqual([state, 'latched']);
});

test('parts.maxHinges caps the hinges: the rest stay loose until one is free, and may still tear', () => {
  const { build, run, world, destruction } = createWorkshop(RAPIER, { settings: { 'parts.maxHinges': 2 } });
  const { left, right, hood, trunk } = build();
  const all = [left, right, hood, trunk];
  for (const part of all) part.damage(0.5);
  run(3);
  expect(all.map((part) => part.waitingFor ?? part.state)).toEqual(['swinging', 'swinging', 'hinge', 'hinge']);
  expect([world.impulseJoints.len(), hood.state]).toEqual([2, 'loose']);
  trunk.tear();
  left.tear();
  run(8);
  expect(all.map((part) => part.state)).toEqual(['torn', 'swinging', 'swinging', 'torn']);
  destruction.settings.set('parts.maxHinges', 0);
  run(2);
  expect([right.state, hood.state, world.impulseJoints.len()]).toEqual(['loose', 'loose', 0]);
});

test('a mirror leaves by itself, or goes with its door', () => {
  const { build, run, world } = createWorkshop(RAPIER);
  const [one, two] = [build(), build({ position: [0, 0, 20] })];
  one.mirror.tear();
  two.left.tear();
  run(1);
  expect([one.mirror.state, one.left.state, two.mirror.state]).toEqual(['torn', 'latched', 'latched']);
  world.removeRigidBody(world.getRigidBody(two.left.body));
  run(2);
  expect(two.mirror.tear()).toMatchObject({ accepted: false });
});

test('a torn mirror that lingers does not hold up its door', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { mirror, left } = build();
  mirror.tear();
  run(1);
  bodyOf(mirror).setTranslation({ x: -0.3, y: -0.2, z: -0.1 }, true);
  run(1);
  left.damage(0.5);
  run(2);
  expect(left.state).toBe('swinging');
  expect(vector(bodyOf(mirror).linvel()).length()).toBeLessThan(0.1);
});

test("a car's own parts never dent it", () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { car, left } = build({ parts: [{ ...PARTS[0], mass: 600 }] });
  left.tear();
  run(1);
  bodyOf(left).setTranslation({ x: -1.5, y: 0, z: 1 }, true);
  bodyOf(left).setLinvel({ x: 0, y: 0, z: -15 }, true);
  run(20);
  expect(bodyOf(left).linvel().z).toBeGreaterThan(-8);
  expect(car.displacementAt([-1.25, 0, 0.9])).toEqual({ x: 0, y: 0, z: 0 });
});

test('a flat sheet is made thick enough to fall', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { lid } = build({ parts: [{ name: 'lid', points: [0, 0.7, 0, 1, 0.7, 0, 0, 0.7, 0.5] }] });
  lid.tear();
  run(1);
  expect(bodyOf(lid).collider(0).volume()).toBeCloseTo(0.25 * 0.008 * 4.4, 4);
});

test.each([
  [[{ name: 'a' }], /parts\[0\] needs either a box or points/],
  [[{ ...PARTS[0], kind: 'dor' }], /Did you mean "door"/],
  [[PARTS[0], PARTS[0]], /Two parts are named "left"/],
  [[PARTS[1], PARTS[5]], /parts\[1\].parent cannot be "left"/],
  [[{ ...PARTS[6], hinge: {} }], /cannot have a hinge/],
  [[{ ...PARTS[0], hinge: { limits: [0.2, 1] } }], /limits\[0\] must be/],
  [[{ name: 'a', points: [0, 0, 0, 1, 1, 1, 0, Number.NaN, 0] }], /points\[7\] must be/],
  [[{ name: 'a', box: box([0, 0, 0], [1, 1, 1]), mas: 1 }], /Did you mean "mass"/],
])('bad parts are refused by name, and leave the car as it was: %#', (parts, message) => {
  const { car } = createWorkshop(RAPIER).car();
  expect(failure(() => addParts(car, parts))).toMatch(message);
  expect(addParts(car, PARTS)).toHaveLength(PARTS.length);
});
