import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packSave, unpackSave } from '../../ts/kernel/saving.ts';
import { seeded } from '../support/random.js';
import { RAPIER, vector } from '../support/scene.js';
import { areOverlapping, createWorkshop, hitDoor, isSolidAt, PARTS } from './workshop.js';

const STORED = new URL('./stored/parts-v1.save', import.meta.url);
const STATES = ['torn', 'swinging', 'loose', 'torn', 'latched', 'torn', 'latched'];
const statesOf = (car) => car.parts.map((part) => part.state);

function wreck() {
  const shop = createWorkshop(RAPIER);
  const built = shop.build({ id: 'car' });
  built.mirror.tear();
  shop.run(1);
  shop.bodyOf(built.mirror).setLinvel({ x: 0, y: 0, z: 3 }, true);
  shop.run(10);
  hitDoor(built.car, 20);
  built.right.damage(0.5);
  built.hood.damage(0.1);
  built.trunk.tear();
  shop.run(1);
  shop.world.removeRigidBody(shop.bodyOf(built.trunk));
  shop.run(40);
  return { ...shop, ...built };
}

test.each([0, 1])(
  'a save brings back each part’s state, shape and place in one step (deferFrames %d)',
  (deferFrames) => {
    const first = wreck();
    const save = first.destruction.save();
    if (process.env.STORE) writeFileSync(STORED, save);
    first.run(1);
    const { build, run, destruction, bodyOf, record } = createWorkshop(RAPIER, {
      settings: { 'collision.deferFrames': deferFrames },
    });
    const { car, chassis, left, right, trunk, mirror, wheel } = build({ id: 'car' });
    wheel.tear();
    run(2);
    const events = record('part');
    expect(destruction.restore(save)).toEqual({ accepted: true });
    run(1);
    expect([statesOf(car), statesOf(first.car), events]).toEqual([STATES, STATES, []]);
    expect(destruction.hash()).toBe(first.destruction.hash());
    expect(right.angle).toBeCloseTo(first.right.angle, 1);
    expect(vector(bodyOf(mirror).worldCom()).distanceTo(first.bodyOf(first.mirror).worldCom())).toBeLessThan(1e-3);
    expect(bodyOf(left).collider(0).volume()).toBe(first.bodyOf(first.left).collider(0).volume());
    expect([trunk.body, isSolidAt(chassis, [-1.7, 0.68, 0]), areOverlapping(bodyOf(left), chassis)]).toEqual([
      undefined,
      false,
      false,
    ]);
  },
);

test('a stored save of version 1 opens', () => {
  const { build, run, destruction } = createWorkshop(RAPIER);
  const { car, hood } = build({ id: 'car' });
  expect(destruction.restore(new Uint8Array(readFileSync(STORED)))).toEqual({ accepted: true });
  run(1);
  expect([statesOf(car), hood.health <= 0.75]).toEqual([STATES, true]);
});

test('a save of other parts is refused, and changes nothing', () => {
  const save = wreck().destruction.save();
  const { build, run, destruction } = createWorkshop(RAPIER);
  build({ id: 'car', parts: PARTS.slice(0, 3) });
  const before = destruction.hash();
  expect(destruction.restore(save).reason).toMatch(/"car": The parts were saved with other names/);
  run(1);
  expect(destruction.hash()).toBe(before);
});

test('damaged bytes are refused or make a sound car, and never throw', () => {
  const { destruction, run, chassis } = wreck();
  const entries = unpackSave(destruction.save());
  const random = seeded(7);
  let refused = 0;
  for (let round = 0; round < 150; round++) {
    const spoiled = entries.map((entry) => {
      if (entry.feature !== 'parts') return entry;
      const bytes = entry.bytes.slice(0, round % 10 ? undefined : Math.floor(random() * entry.bytes.length));
      for (let count = 0; count < 2; count++) bytes[Math.floor(random() ** 3 * bytes.length)] = 256 * random();
      return { ...entry, bytes };
    });
    if (!destruction.restore(packSave(spoiled)).accepted) refused++;
    run(1);
    expect(Number.isFinite(chassis.translation().x)).toBe(true);
  }
  expect(refused).toBeGreaterThan(30);
  expect(refused).toBeLessThan(150);
});
