import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failure, RAPIER } from '../support/scene.js';
import { createGarage, deepest, FRONT, frontDent, LEFT } from './garage.js';

function wreck() {
  const garage = createGarage(RAPIER);
  const { car } = garage.car({ id: 'sedan' });
  garage.punch(car, 12);
  garage.punch(car, 7, { position: LEFT, direction: [0, 0, -1] });
  return { ...garage, car };
}

test('a save brings back the dents, the scratches and the hash, and later hits go on alike', () => {
  const before = wreck();
  const after = createGarage(RAPIER);
  const { car } = after.car({ id: 'sedan' });
  after.punch(car, 20, { position: [-2.2, 0, 0], direction: [1, 0, 0] });
  expect(after.destruction.restore(before.destruction.save())).toEqual({ accepted: true });
  after.run(1);
  expect(after.destruction.hash()).toBe(before.destruction.hash());
  expect(car.displacementAt(FRONT)).toEqual(before.car.displacementAt(FRONT));
  expect(car.scratchAt(LEFT)).toBe(before.car.scratchAt(LEFT));

  before.punch(before.car, 9);
  after.punch(car, 9);
  expect(after.destruction.hash()).toBe(before.destruction.hash());
});

test('the stored save of format 1 opens', () => {
  const garage = createGarage(RAPIER);
  const { car } = garage.car({ id: 'sedan' });
  const stored = readFileSync(new URL('./stored/dented-v1.save', import.meta.url));
  expect(garage.destruction.restore(stored)).toEqual({ accepted: true });
  garage.run(1);
  expect(frontDent(car)).toBeCloseTo(0.26846, 4);
  expect(car.scratchAt(FRONT)).toBeCloseTo(0.53857, 4);
  expect(garage.destruction.save()).toEqual(new Uint8Array(stored));
});

test('a body with no ID is not saved, and one with a hit queued stops a save', () => {
  const { destruction, car, punch } = wreck();
  const save = destruction.save();
  car.hit({ position: FRONT, direction: [-1, 0, 0], deltaV: 5 });
  expect(failure(() => destruction.save())).toMatch(/^save\/commands-queued: "sedan"/);
  expect(destruction.restore(save).reason).toMatch(/"sedan" has commands queued/);
  punch(car, 1);

  const other = createGarage(RAPIER);
  const empty = other.destruction.save();
  other.punch(other.car().car, 10);
  expect(other.destruction.save()).toEqual(empty);
});

test.each([
  [{ id: 'coupe' }, /dents of "sedan"/],
  [{ profile: { resolution: [12, 8, 8] } }, /"sedan".*another lattice resolution/],
  [{ profile: { box: { min: [-2, -1, -1], max: [2, 1, 1] } } }, /"sedan".*another lattice box/],
])('a save is refused by %j', (options, reason) => {
  const garage = createGarage(RAPIER);
  const { car } = garage.car({ id: 'sedan', ...options });
  expect(garage.destruction.restore(wreck().destruction.save())).toEqual({
    accepted: false,
    reason: expect.stringMatching(reason),
  });
  garage.run(1);
  expect(deepest(car)).toBe(0);
});

test('a restore is whole or not at all', () => {
  const garage = createGarage(RAPIER);
  const cars = ['a', 'b'].map((id, at) => garage.car({ id, position: [0, 2 * at, 0] }).car);
  garage.punch(cars[0], 10);
  const save = garage.destruction.save();
  cars[0].repair();
  garage.run(1);
  expect(garage.destruction.restore(save).accepted).toBe(true);
  cars[1].dispose();
  garage.run(1);
  expect(deepest(cars[0])).toBe(0);
});
